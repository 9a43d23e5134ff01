/** The ground that a tile takes up when its picture is larger than a cell. */
import type { Point2 } from '../../navigator.js';
import { rectangle, type Outline } from '../cover.js';
import type { Tile, TiledMap, TiledObject, Tileset } from './document.js';
import { outlineOf, placeOn } from './outline.js';
import { FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED } from './tile-data.js';

/** A tile's picture. Lengths are pixels. */
export interface Picture {
  readonly size: Point2;
  readonly offset: Point2;
  /** Whether a tile layer scales it to one cell. */
  readonly fitted: boolean;
  /** Its collision shapes, from its top left. */
  readonly shapes: readonly TiledObject[];
}

export function pictureOf(
  map: TiledMap,
  tileset: Tileset | undefined,
  tile: Tile | undefined,
  shapes: readonly TiledObject[],
): Picture {
  return {
    size: [
      tile?.width || tile?.imagewidth || tileset?.tilewidth || map.tilewidth,
      tile?.height || tile?.imageheight || tileset?.tileheight || map.tileheight,
    ],
    offset: [tileset?.tileoffset?.x ?? 0, tileset?.tileoffset?.y ?? 0],
    fitted: tileset?.tilerendersize === 'grid',
    shapes,
  };
}

/** The collision shapes, flipped as `gid` says, with the picture's box from 0 to 1. */
function shapesInBox({ size, shapes }: Picture, gid: number): Outline[] {
  return shapes.map((shape) => ({
    open: !!shape.polyline,
    corners: outlineOf(shape, 'topleft').map(([x, y]) => {
      const [a, b] = gid & TRANSPOSED ? [y / size[1], x / size[0]] : [x / size[0], y / size[1]];
      return [gid & FLIPPED_ACROSS ? 1 - a : a, gid & FLIPPED_DOWN ? 1 - b : b];
    }),
  }));
}

function moved(outlines: readonly Outline[], move: (corner: Point2) => Point2): Outline[] {
  return outlines.map((outline) => ({ ...outline, corners: outline.corners.map(move) }));
}

function square(left: number, top: number, side: number): Outline {
  return { open: false, corners: rectangle([left, top], [side, side]) };
}

/**
 * In cells, from the cell's top left, for a picture of `size` whose bottom left is `shift` pixels
 * from that of the cell. Its height is only a look: it stands on a diamond as wide as itself.
 */
function onIsometric(map: TiledMap, shapes: Outline[], size: Point2, shift: Point2): Outline[] {
  const { tilewidth, tileheight } = map;
  const project = (x: number, y: number): Point2 => {
    const [across, down] = [(x + shift[0]) / tilewidth - 0.5, y / tileheight];
    return [1 + down + across, 1 + down - across];
  };
  const side = size[0] / tilewidth;
  if (shapes.length && side > 1) {
    return moved(shapes, ([x, y]) => project(x * size[0], (y - 1) * size[1] + shift[1]));
  }
  const [x, y] = project(size[0] / 2, 0);
  return [square(x - side, y - side, side)];
}

/** In cells, from its own cell's top left. Nothing for a tile that takes just that cell. */
export function footprintOfTile(
  map: TiledMap,
  picture: Picture,
  gid: number,
): Outline[] | undefined {
  const { tilewidth, tileheight } = map;
  const { size, offset, fitted } = picture;
  const [width, height] = gid & TRANSPOSED ? [size[1], size[0]] : size;
  const isometric = map.orientation === 'isometric';
  if (fitted || (width < 1.5 * tilewidth && (isometric || height < 1.5 * tileheight))) {
    return undefined;
  }
  const shapes = shapesInBox(picture, gid);
  if (isometric) return onIsometric(map, shapes, [width, height], offset);
  // Tiled draws a tile up and to the right from its cell's bottom left.
  return moved(shapes.length ? shapes : [square(0, 0, 1)], ([x, y]) => [
    (x * width + offset[0]) / tilewidth,
    1 + ((y - 1) * height + offset[1]) / tileheight,
  ]);
}

/** In the pixels that objects are measured in. Nothing where the object's box will do. */
export function footprintOfObject(
  map: TiledMap,
  picture: Picture,
  object: TiledObject,
  alignment: string,
): Outline[] | undefined {
  const { tilewidth, tileheight } = map;
  const { x = 0, y = 0, width = 0, height = 0, gid = 0 } = object;
  const shapes = shapesInBox(picture, gid);
  const offset: Point2 = [
    (picture.offset[0] * width) / picture.size[0],
    (picture.offset[1] * height) / picture.size[1],
  ];
  const [left, top] = outlineOf({ properties: {}, width, height }, alignment)[0];
  if (map.orientation === 'isometric') {
    // The object's x and y are taken as the lowest corner of a cell.
    const shift: Point2 = [left + offset[0] + tilewidth / 2, offset[1]];
    const lift = top + height;
    return moved(onIsometric(map, shapes, [width, height], shift), ([a, b]) => [
      x + (a - 1) * tileheight + lift,
      y + (b - 1) * tileheight + lift,
    ]);
  }
  if (width <= tilewidth && height <= tileheight) return undefined;
  return moved(shapes.length ? shapes : [square(0, 0, 1)], ([a, b]) =>
    placeOn(object, [left + a * width + offset[0], top + b * height + offset[1]]),
  );
}
