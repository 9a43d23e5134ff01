import type { Figures, SpriteFrame, SpritesDrawable } from '../core/draw/drawing.js';
import { AstirError } from '../core/error.js';
import { hashUnit } from '../core/math/hash.js';
import { mapValues } from '../core/records.js';
import { Directions } from '../sprite/directions.js';
import { createGridSheet } from '../sprite/grid.js';
import { loadSpriteSheet } from '../sprite/load.js';
import { isPixelArt, playingFrames, sizeOf } from '../sprite/playing.js';
import type { SpriteSheet } from '../sprite/sheet.js';
import { isByClip, type Paths, type SpriteSource } from '../sprite/source.js';
import type { BlockContext } from './block.js';
import type { ActorDescription, SpriteDescription } from './description.js';

/** An actor's sprite sheet or still picture. */
export interface Artwork {
  readonly images: readonly string[];
  readonly sheet?: SpriteSheet;
  /** Seconds of each clip. */
  readonly clips: ReadonlyMap<string, number>;
  /** World units that it may reach from its anchor, or 0 if only a host can tell. */
  readonly reach: number;
  draw(figures: Figures, time: number): SpritesDrawable[];
}

type Loading = Pick<BlockContext, 'files' | 'limits' | 'resolve' | 'stage'>;

/** By the names that blocks use, the sides of each clip: `walk` for `hero_walk_left` and the rest. */
function directedNames({ sets }: Directions): Map<string, string> {
  const bases = [...sets.keys()];
  const lastWords = bases.map((base) => [base.slice(base.lastIndexOf('_') + 1), base] as const);
  return new Map([...lastWords.reverse(), ...bases.map((base) => [base, base] as const)]);
}

/**
 * Puts the side that suits each figure's heading in place of its clip. A host mirrors a figure that
 * heads left, so the headings are left to say only that.
 */
function turned(
  figures: Figures,
  directions: Directions,
  names: ReadonlyMap<string, string>,
): Figures {
  const heading = figures.heading.slice();
  const second = figures.dimensions - 1;
  const clips = figures.clips.map((track) => {
    const times = Array.from(track.times);
    const sides = track.names.map((name, index) => {
      const [x, y] = [figures.heading[3 * index], figures.heading[3 * index + second]];
      // With no clip, it stands in the first frame of its walk.
      const base = names.get(name ?? (track.layer ? '' : 'walk'));
      const side = base && directions.find(base, x, x || y ? y : 1);
      if (!side) return name;
      if (name === undefined) times[index] = 0;
      if (!track.layer) heading[3 * index] = side.isMirrored ? -1 : 0;
      return side.name;
    });
    return { ...track, names: sides, times };
  });
  return { ...figures, heading, clips };
}

function backToFront({ count, position, dimensions }: Figures): number[] {
  const depthOf = (index: number): number => position[3 * index + dimensions - 1];
  return Array.from({ length: count }, (_, index) => index).sort((a, b) => depthOf(a) - depthOf(b));
}

function sheetLayers(
  sheet: SpriteSheet,
  rest: SpriteFrame,
  figures: Figures,
  time: number,
): SpritesDrawable['layers'] {
  const first = sheet.clip();
  // A frame trimmed to nothing is left out, since to a host no width means the whole image.
  const each = (pick: (index: number) => SpriteFrame | undefined): (SpriteFrame | undefined)[] =>
    Array.from({ length: figures.count }, (_, index) => {
      const frame = pick(index);
      return frame?.width ? frame : undefined;
    });
  const layers = figures.clips.map(({ layer, names, times }) =>
    each((index) => {
      const name = names[index];
      if (name !== undefined && sheet.clips.has(name)) return sheet.frameAt(name, times[index]);
      return layer ? undefined : rest;
    }),
  );
  if (figures.clips.some(({ layer }) => !layer)) return layers;
  // With nothing to choose a clip, the first one loops: by the wing beat or stride, if there is one,
  // and otherwise with each copy starting at a moment of its own.
  const looped = each((index) => {
    const phase = figures.phase[index];
    const start = index && hashUnit(0, index) * first.seconds;
    return sheet.frameAt(
      first.name,
      phase ? phase * first.seconds : (start + time) % first.seconds,
    );
  });
  return [looped, ...layers];
}

function mapPaths(source: SpriteSource, change: (path: string) => string): SpriteSource {
  const each = (paths: Paths): Paths =>
    typeof paths === 'string' ? change(paths) : paths.map(change);
  return isByClip(source) ? mapValues(source, each) : each(source);
}

async function loadSheet(sprite: SpriteDescription, scene: Loading): Promise<SpriteSheet> {
  const { src, grid, fps, anchor } = sprite;
  if (grid) {
    if (typeof src === 'string') return createGridSheet(scene.resolve(src), { grid, fps, anchor });
    throw new AstirError('invalid-option', 'found several files, expected one image for "grid"');
  }
  // A folder keeps the slash that marks it.
  const paths = mapPaths(src, (path) =>
    path.endsWith('/') ? `${scene.resolve(path) || '.'}/` : scene.resolve(path),
  );
  const sheet = await loadSpriteSheet(paths, scene.files, { fps, anchor, limits: scene.limits });
  if (sheet.frames[0].image !== paths) return sheet;
  const remedy = 'Add "grid" to cut it into frames, or use "image" for a still picture';
  throw new AstirError(
    'invalid-option',
    `found an image, expected a sheet or an animation. ${remedy}`,
  );
}

/**
 * The clips that the actor's blocks name decide its size and smoothing. Between clips a figure holds
 * the first frame of its loop, or else of the first clip named.
 */
export async function loadSprite(
  description: NonNullable<ActorDescription['sprite']>,
  scene: Loading,
  actor: ActorDescription,
): Promise<Artwork> {
  const isSource = typeof description === 'string' || Array.isArray(description);
  const sprite = (isSource ? { src: description } : description) as SpriteDescription;
  const sheet = await loadSheet(sprite, scene);
  const { loop, rest: restClip } = Object(actor.idle) as { loop?: unknown; rest?: unknown };
  const blocks = Object.values({ ...actor, sprite: undefined });
  const frames = playingFrames(sheet, [loop, restClip, ...blocks]);
  const [rest] = frames;
  const [width, height] = sizeOf(frames);
  const isCrisp = isPixelArt(sheet, frames);
  // Pixel art grows by a whole factor, to about a fifth of the stage.
  const drawnHeight = height / sheet.resolution || 1;
  const fitting = isCrisp && scene.stage ? Math.floor(scene.stage.height / 5 / drawnHeight) : 1;
  const scale = (sprite.scale ?? Math.max(1, fitting)) / sheet.resolution;
  const { smooth = !isCrisp } = sprite;
  const directions = new Directions(sheet.clips.keys());
  const names = directedNames(directions);
  const clips = new Map([...sheet.clips].map(([name, clip]) => [name, clip.seconds]));
  for (const [name, base] of names)
    if (!clips.has(name)) clips.set(name, sheet.clip(directions.find(base, 0, 1)?.name).seconds);
  return {
    sheet,
    images: sheet.images,
    clips,
    reach: Math.max(width, height) * scale,
    draw(given, time) {
      const figures = names.size ? turned(given, directions, names) : given;
      const layers = sheetLayers(sheet, rest, figures, time);
      // Those who walk about on the ground pass in front of one another.
      const order = actor.agent === undefined ? undefined : backToFront(figures);
      return [{ kind: 'sprites', layers, figures, scale, smooth, order }];
    },
  };
}

export function stillImage(
  description: NonNullable<ActorDescription['image']>,
  scene: Loading,
): Artwork {
  const picture = typeof description === 'string' ? { src: description } : description;
  const { src, scale = 1, smooth = true, origin = [0, 0] } = picture;
  const image = scene.resolve(src);
  const whole = { x: 0, y: 0, width: 0, height: 0, rotated: false };
  const frame: SpriteFrame = { image, ...whole, left: -origin[0], top: -origin[1] };
  return {
    images: [image],
    clips: new Map(),
    reach: 0,
    draw: (figures) => [
      {
        kind: 'sprites',
        layers: [new Array<SpriteFrame>(figures.count).fill(frame)],
        figures,
        scale,
        smooth,
      },
    ],
  };
}
