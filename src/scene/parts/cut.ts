/**
 * Cuts an SVG into the parts that actors select, and the still layers between them. The picture's
 * actor draws them all in the file's own order, so whatever was in front of a part stays there.
 */
import type { Element } from 'domhandler';
import type { Figures, SpriteFrame, SpritesDrawable } from '../../core/draw/drawing.js';
import { AstirError, messageOf, quote } from '../../core/error.js';
import type { Files } from '../../core/io/files.js';
import { decodeText } from '../../core/io/text.js';
import type { Point } from '../../core/options/schema.js';
import { unknownName } from '../../core/options/suggest.js';
import type { Actor } from '../actor.js';
import type { Artwork } from '../artwork.js';
import type { BlockContext } from '../block.js';
import type { ActorDescription, PartOrigin, SceneDescription } from '../description.js';
import { measureLayer, measurePart } from './part.js';
import type { Spot } from './outline.js';
import { leavesOf, readSvg, select, writePiece, type Svg, type ViewBox } from './svg.js';

/** A scene whose parts have been found. */
export interface Cut {
  /** In which each actor of parts has its count and places. */
  readonly description: SceneDescription;
  /** The scene's files, and a picture for each piece. */
  readonly files: Files;
  artworkOf(id: string, actors: ReadonlyMap<string, Actor>): Artwork | undefined;
}

interface Part {
  readonly actor: string;
  readonly index: number;
  readonly anchor: Spot;
  readonly view: ViewBox;
}

/** Leaves that are painted one after another and move as one. */
interface Piece {
  readonly leaves: Element[];
  readonly part: Part | undefined;
}

type Loading = Pick<BlockContext, 'files' | 'resolve'>;

function invalid(id: string, key: string, reason: string): AstirError {
  return new AstirError('invalid-option', reason, { path: ['actors', id, 'parts', key] });
}

/** What grows stands on its foot, and what sways or hangs is held at its top. */
function originOf({ parts, ambient }: ActorDescription): PartOrigin {
  const { bend, drift, sway } = Object(ambient) as Record<string, { anchor?: string } | undefined>;
  const anchor = bend && (bend.anchor ?? (drift ? 'none' : 'foot'));
  return (
    parts?.origin ?? (anchor === 'foot' ? 'bottom' : anchor === 'hook' || sway ? 'top' : 'center')
  );
}

/** Claims the leaves of each element that an actor selects. One inside another goes with it. */
function claimParts(
  svg: Svg,
  id: string,
  actor: ActorDescription,
  owners: Map<Element, Part>,
): Part[] {
  const selector = actor.parts?.select ?? '';
  let found: Element[];
  try {
    found = select(svg.root, selector);
  } catch (error) {
    throw invalid(
      id,
      'select',
      `found ${quote(selector)}, expected a CSS selector: ${messageOf(error)}`,
    );
  }
  const drawn = new Set(svg.leaves);
  const parts: Part[] = [];
  for (const element of found) {
    const leaves = leavesOf(element).filter((leaf) => drawn.has(leaf));
    const rival = leaves.map((leaf) => owners.get(leaf)).find(Boolean)?.actor;
    if (rival !== undefined && rival !== id)
      throw invalid(
        id,
        'select',
        `${quote(selector)} takes shapes that ${quote(rival)} already moves`,
      );
    const measured = leaves.length && !rival && measurePart(svg, element, originOf(actor));
    if (!measured) continue;
    const part = { actor: id, index: parts.length, ...measured };
    for (const leaf of leaves) owners.set(leaf, part);
    parts.push(part);
  }
  if (parts.length) return parts;
  throw invalid(id, 'select', `${quote(selector)} matches nothing that the picture draws`);
}

function piecesOf(svg: Svg, owners: ReadonlyMap<Element, Part>): Piece[] {
  const pieces: Piece[] = [];
  for (const leaf of svg.leaves) {
    const [last, part] = [pieces.at(-1), owners.get(leaf)];
    if (last && last.part === part) last.leaves.push(leaf);
    else pieces.push({ leaves: [leaf], part });
  }
  return pieces;
}

/** The picture that `parts.of` names. */
function pictureOf({ actors }: SceneDescription, id: string): Picture {
  const { parts, ...own } = actors[id];
  const name = parts?.of ?? '';
  const path = ['actors', id, 'parts', 'of'];
  if (!Object.hasOwn(actors, name)) throw unknownName('actor', name, Object.keys(actors), { path });
  const clash = ['count', 'place', 'look', 'sprite', 'image'].find((key) => own[key] !== undefined);
  if (clash) throw invalid(id, 'of', `found both parts and ${clash}, which the picture decides`);
  const { image, place = { at: [0, 0] }, count = 1 } = actors[name];
  const picture = typeof image === 'string' ? { src: image } : image;
  if (!picture || !/\.svg(\?|$)/i.test(picture.src) || count !== 1 || place.at?.length !== 2)
    throw invalid(
      id,
      'of',
      `found ${quote(name)}, expected an actor with one SVG image at a 2D place`,
    );
  const { src, scale = 1, smooth = true, origin = [0, 0] } = picture;
  return { src, scale, smooth, origin, at: place.at };
}

interface Picture {
  readonly src: string;
  readonly scale: number;
  readonly smooth: boolean;
  readonly origin: Point;
  readonly at: Point;
}

/** Parts go wherever their picture does. */
function carried(figures: Figures, picture: Figures, home: Point): Figures {
  for (let index = 0; index < figures.count; index++) {
    for (const axis of [0, 1])
      figures.position[3 * index + axis] += picture.position[axis] - home[axis];
    figures.opacity[index] *= picture.opacity[0];
    figures.brightness[index] *= picture.brightness[0];
  }
  return figures;
}

function drawPieces(
  { scale, smooth, at }: Picture,
  pieces: readonly (readonly [SpriteFrame, Part | undefined])[],
  actors: ReadonlyMap<string, Actor>,
): Artwork['draw'] {
  return (picture, time) => {
    const arranged = new Map<string, Figures>();
    return pieces.map(([frame, part]): SpritesDrawable => {
      if (!part) return { kind: 'sprites', figures: picture, layers: [[frame]], scale, smooth };
      const figures =
        arranged.get(part.actor) ??
        carried((actors.get(part.actor) as Actor).arrange(time), picture, at);
      arranged.set(part.actor, figures);
      const layer: SpriteFrame[] = [];
      layer[part.index] = frame;
      return { kind: 'sprites', figures, layers: [layer], order: [part.index], scale, smooth };
    });
  };
}

export async function cutPictures(
  scene: SceneDescription,
  { files, resolve }: Loading,
): Promise<Cut> {
  const ids = Object.keys(scene.actors).filter((id) => scene.actors[id].parts);
  const actors = { ...scene.actors };
  const written = new Map<string, () => string>();
  const artworks = new Map<string, (actors: ReadonlyMap<string, Actor>) => Artwork>();
  const blank = { images: [], clips: new Map<string, number>(), reach: 0, draw: () => [] };
  for (const name of new Set(ids.map((id) => scene.actors[id].parts?.of ?? ''))) {
    const takers = ids.filter((id) => scene.actors[id].parts?.of === name);
    const [picture] = takers.map((id) => pictureOf(scene, id));
    const file = resolve(picture.src);
    const svg = readSvg(decodeText(await files.read(file)), file);
    const pixelOf = (spot: Spot | ViewBox, axis: number): number =>
      (spot[axis] - svg.view[axis]) * svg.density;
    const owners = new Map<Element, Part>();
    for (const id of takers) {
      const points = claimParts(svg, id, scene.actors[id], owners).map(({ anchor }): Point => {
        const [x, y] = [0, 1].map(
          (axis) =>
            picture.at[axis] + (pixelOf(anchor, axis) - picture.origin[axis]) * picture.scale,
        );
        return [x, y];
      });
      actors[id] = { ...actors[id], count: points.length, place: { points } };
      artworks.set(id, () => blank);
    }
    const pieces = piecesOf(svg, owners).map(({ leaves, part }, at) => {
      const [image, view] = [`${file}/${name}-${at}.svg`, part?.view ?? measureLayer(svg, leaves)];
      written.set(image, () => writePiece(svg, leaves, view));
      const [left, top] = [0, 1].map(
        (axis) => pixelOf(view, axis) - (part ? pixelOf(part.anchor, axis) : picture.origin[axis]),
      );
      return [{ image, x: 0, y: 0, width: 0, height: 0, rotated: false, left, top }, part] as const;
    });
    const images = pieces.map(([{ image }]) => image);
    artworks.set(name, (all) => ({ ...blank, images, draw: drawPieces(picture, pieces, all) }));
  }
  return {
    description: { ...scene, actors },
    artworkOf: (id, all) => artworks.get(id)?.(all),
    files: {
      addressOf: (path) => (written.has(path) ? undefined : files.addressOf?.(path)),
      async read(path): Promise<Uint8Array> {
        const write = written.get(path);
        return write ? new TextEncoder().encode(write()) : files.read(path);
      },
    },
  };
}
