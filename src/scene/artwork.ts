import type { Figures, SpriteFrame, SpritesDrawable } from '../core/draw/drawing.js';
import { AstirError } from '../core/error.js';
import { extensionOf } from '../core/io/files.js';
import { hashUnit } from '../core/math/hash.js';
import { createGridSheet, loadSpriteSheet, type SpriteSheet } from '../sprite/index.js';
import { isPixelArt, playingFrames, sizeOf } from '../sprite/playing.js';
import type { BlockContext } from './block.js';
import type { ActorDescription, SpriteDescription } from './description.js';

/** An actor's sprite sheet or still picture. */
export interface Artwork {
  readonly images: readonly string[];
  /** Seconds of each clip. */
  readonly clips: ReadonlyMap<string, number>;
  /** World units that it may reach from its anchor, or 0 if only a host can tell. */
  readonly reach: number;
  draw(figures: Figures, time: number): SpritesDrawable;
}

type Loading = Pick<BlockContext, 'files' | 'resolve' | 'stage'>;

const IMAGE_EXTENSIONS = ['png', 'gif', 'jpg', 'jpeg', 'webp', 'avif', 'svg'];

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

async function loadSheet(sprite: SpriteDescription, scene: Loading): Promise<SpriteSheet> {
  const { src, grid, fps, anchor } = sprite;
  if (grid) return createGridSheet(scene.resolve(src), { grid, fps, anchor });
  if (IMAGE_EXTENSIONS.includes(extensionOf(src))) {
    const remedy = 'Add "grid" to cut it into frames, or use "image" for a still picture';
    throw new AstirError('invalid-option', `found an image, expected a sheet's JSON. ${remedy}`);
  }
  return loadSpriteSheet(scene.resolve(src), scene.files, { fps, anchor });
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
  const sprite = typeof description === 'string' ? { src: description } : description;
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
  return {
    images: sheet.images,
    clips: new Map([...sheet.clips].map(([name, clip]) => [name, clip.seconds])),
    reach: Math.max(width, height) * scale,
    draw: (figures, time) => ({
      kind: 'sprites',
      layers: sheetLayers(sheet, rest, figures, time),
      ...{ figures, scale, smooth },
    }),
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
    draw: (figures) => ({
      kind: 'sprites',
      layers: [new Array<SpriteFrame>(figures.count).fill(frame)],
      ...{ figures, scale, smooth },
    }),
  };
}
