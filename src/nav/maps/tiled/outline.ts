/** The shapes of Tiled objects, and the cells that they cover. */
import { clamp, cos, hypot, RADIANS_PER_DEGREE, sin, TAU } from '../../../core/math/scalar.js';
import type { Point2 } from '../../navigator.js';
import type { TiledObject } from './document.js';

const ELLIPSE_CORNERS = 32;

export interface Outline {
  readonly corners: readonly Point2[];
  /** Whether it is a line, with no inside. */
  readonly open: boolean;
}

function localOutline(object: TiledObject, alignment: string): Point2[] {
  const { width = 0, height = 0 } = object;
  const corners = object.polygon ?? object.polyline;
  if (corners?.length) return corners.map(({ x, y }) => [x, y]);
  if (object.ellipse) {
    return Array.from({ length: ELLIPSE_CORNERS }, (_, at) => {
      const angle = (TAU * at) / ELLIPSE_CORNERS;
      return [(width * (1 + cos(angle))) / 2, (height * (1 + sin(angle))) / 2];
    });
  }
  const left = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? -width : -width / 2;
  const top = alignment.startsWith('top')
    ? 0
    : alignment.startsWith('bottom')
      ? -height
      : -height / 2;
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

/** Where a point lies that is given from an object's x and y, before its rotation. */
export function placeOn({ x = 0, y = 0, rotation = 0 }: TiledObject, [a, b]: Point2): Point2 {
  const [along, across] = [cos(rotation * RADIANS_PER_DEGREE), sin(rotation * RADIANS_PER_DEGREE)];
  return [x + a * along - b * across, y + a * across + b * along];
}

/** An object's corners in pixels. `alignment` says which part of its box is at its x and y. */
export function outlineOf(object: TiledObject, alignment: string): Point2[] {
  return localOutline(object, alignment).map((corner) => placeOn(object, corner));
}

export function boundsOf(points: readonly Point2[]): [low: Point2, high: Point2] {
  const extreme = (pick: (a: number, b: number) => number): Point2 =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
  return [extreme(Math.min), extreme(Math.max)];
}

/** How wide a shape is at its narrowest, whichever way it is turned. */
export function breadthOf(corners: readonly Point2[]): number {
  const [low, high] = boundsOf(corners);
  let least = Math.min(high[0] - low[0], high[1] - low[1]);
  // A sample of its sides will do for a shape that has very many.
  for (let at = 0; at < corners.length; at += Math.ceil(corners.length / ELLIPSE_CORNERS)) {
    const [[x0, y0], [x1, y1]] = [corners[at], corners[(at + 1) % corners.length]];
    const length = hypot(x1 - x0, y1 - y0);
    if (!length) continue;
    const [[near], [far]] = boundsOf(corners.map(([x, y]) => [x * (y1 - y0) - y * (x1 - x0), 0]));
    least = Math.min(least, (far - near) / length);
  }
  return least;
}

/** Receives the cells of one row, from the first column to the last, which may be off the map. */
export type Span = (row: number, first: number, last: number) => void;

/** The cells whose centres are inside a polygon. Its corners are in cells. */
export function coverInside(corners: readonly Point2[], rows: number, span: Span): void {
  const [low, high] = boundsOf(corners);
  for (let row = Math.max(0, Math.floor(low[1])); row < Math.min(rows, high[1]); row++) {
    const y = row + 0.5;
    const crossings = corners.flatMap(([x0, y0], at) => {
      const [x1, y1] = corners[(at + 1) % corners.length];
      return y0 <= y === y1 <= y ? [] : [x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)];
    });
    crossings.sort((a, b) => a - b);
    for (let at = 1; at < crossings.length; at += 2) {
      span(row, Math.ceil(crossings[at - 1] - 0.5), Math.ceil(crossings[at] - 0.5) - 1);
    }
  }
}

/** The cells that a line passes through, so that a thin wall has no gaps. */
export function coverLine(corners: readonly Point2[], rows: number, span: Span): void {
  corners.slice(1).forEach(([x1, y1], at) => {
    const [x0, y0] = corners[at];
    const bottom = Math.min(rows - 1, Math.max(y0, y1));
    for (let row = Math.max(0, Math.floor(Math.min(y0, y1))); row <= bottom; row++) {
      const [a, b] = [0, 1].map((edge) => {
        const along = y0 === y1 ? edge : clamp((row + edge - y0) / (y1 - y0), 0, 1);
        return Math.floor(x0 + (x1 - x0) * along);
      });
      span(row, Math.min(a, b), Math.max(a, b));
    }
  });
}
