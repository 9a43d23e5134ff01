import * as v from 'valibot';
import { AstirError, quote } from '../../../core/error.js';
import { flag, positive, text } from '../../../core/options/schema.js';
import type { Idle } from '../../../idle/idle.js';
import { lookUp } from '../../../idle/names.js';
import { loadPacks } from '../../../sprite/atlas.js';
import { isPixelArt, playingFrames } from '../../../sprite/playing.js';
import { SpriteSheet, type SheetFrame } from '../../../sprite/sheet.js';
import { isElement } from '../elements.js';
import { fetchJson } from '../fetch-files.js';
import { parsePageOptions } from './options.js';
import { PageIdle, type Presenter } from './page-idle.js';
import { paintCanvas, paintSvg, type Artwork } from './painters.js';
import { listTargets } from './targets.js';
import type { SpriteOptions } from './types.js';

async function sheetOf(source: unknown): Promise<SpriteSheet> {
  if (source instanceof SpriteSheet) return source;
  if (typeof source === 'string' || source instanceof URL) {
    return loadPacks(String(source), fetchJson);
  }
  throw new AstirError('invalid-option', `found ${quote(source)}, expected a sheet or its address`);
}

async function loadImage(src: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src });
  await image.decode().catch(() => {
    throw new AstirError('missing-file', 'the image is missing or damaged', { file: src });
  });
  return image;
}

/** The smallest box about the anchor that holds every untrimmed frame. */
function boxOf(frames: readonly SheetFrame[]): Artwork['box'] {
  const furthest = (reach: (frame: SheetFrame) => number): number =>
    frames.reduce((most, frame) => Math.max(most, reach(frame)), -Infinity);
  const left = furthest(({ anchorX }) => anchorX);
  const top = furthest(({ anchorY }) => anchorY);
  const right = furthest(({ anchorX, fullWidth }) => fullWidth - anchorX);
  const bottom = furthest(({ anchorY, fullHeight }) => fullHeight - anchorY);
  return [-left, -top, Math.ceil(left + right), Math.ceil(top + bottom)];
}

function presentSprite(
  host: Element,
  sheet: SpriteSheet,
  artwork: Artwork,
  first: SheetFrame,
): Presenter {
  const isSvg = host.namespaceURI?.endsWith('svg');
  const painter = (isSvg ? paintSvg : paintCanvas)(host, artwork);
  let shown: SheetFrame[] | undefined;
  return {
    element: isSvg ? host : painter.surface,
    show(idle, index): void {
      const frames = idle.layers.flatMap((layer, place) => {
        const pose = idle.pose(layer, index);
        if (pose) return sheet.frameAt(pose.clip, pose.time);
        return place ? [] : first;
      });
      if (!shown) host.append(painter.surface);
      else if (frames.length === shown.length && frames.every((one, at) => one === shown?.[at])) {
        return;
      }
      painter.paint((shown = frames));
    },
    remove: (): void => painter.surface.remove(),
  };
}

/**
 * Draws a sprite sheet inside HTML or SVG elements, and makes each of them idle. The sheet's tags
 * are the clips; with nothing else to play, the first one loops. It runs until disposed.
 *
 * @example
 * const cat = await sprite('#cat', 'cat.json', { loop: 'swish', interval: [2, 4] });
 * button.onclick = () => cat.interrupt('startle');
 */
export async function sprite(
  target: string | Element | Iterable<Element>,
  source: string | URL | SpriteSheet,
  options: SpriteOptions = {},
): Promise<Idle> {
  const { scale, smooth, image, ...rest } = parsePageOptions(options, {
    scale: v.optional(positive(1000)),
    smooth: v.optional(flag()),
    image: v.optional(text()),
  });
  const hosts = listTargets(target, isElement, 'a selector or elements');
  const sheet = await sheetOf(source);
  const drawn = Object.fromEntries(sheet.clips);
  for (const name in rest.clips) lookUp('clip', drawn, name, ['clips', name]);
  if (image !== undefined && sheet.images.length > 1) {
    const reason = `the sheet has ${sheet.images.length} images, so one cannot stand for them`;
    throw new AstirError('invalid-option', reason, { path: ['image'] });
  }
  const loading = sheet.images.map(async (path) => [path, await loadImage(image ?? path)] as const);
  const plays = rest.loop ?? rest.rest ?? rest.breaks ?? rest.preset;
  const behaviour = plays === undefined ? { ...rest, loop: sheet.clip().name } : rest;
  const frames = playingFrames(sheet, [
    behaviour.loop,
    behaviour.rest,
    ...Object.values(behaviour),
  ]);
  const artwork = {
    images: new Map(await Promise.all(loading)),
    box: boxOf(frames),
    resolution: sheet.resolution,
    scale,
    smooth: smooth ?? !isPixelArt(sheet, frames),
  };
  const lengths = new Map([...sheet.clips].map(([name, { seconds }]) => [name, seconds]));
  const presenters = hosts.map((host) => presentSprite(host, sheet, artwork, frames[0]));
  return new PageIdle(behaviour, presenters, lengths).begin();
}
