import type { IdleBehaviour } from '../../../idle/types.js';
import { isPixelArt, playingFrames } from '../../../sprite/playing.js';
import type { SheetFrame } from '../../../sprite/sheet.js';
import type { PlayerAdapter } from '../idle/adapter.js';
import type { SpriteOptions } from '../idle/types.js';
import type { LoadedArtwork } from './artwork.js';
import { paintCanvas } from './paint-canvas.js';
import { paintSvg } from './paint-svg.js';
import type { Drawing } from './painter.js';

/** The smallest box about the anchor that holds every untrimmed frame. */
function boxOf(frames: readonly SheetFrame[]): Drawing['box'] {
  const furthest = (reach: (frame: SheetFrame) => number): number =>
    frames.reduce((most, frame) => Math.max(most, reach(frame)), -Infinity);
  const left = furthest(({ anchorX }) => anchorX);
  const top = furthest(({ anchorY }) => anchorY);
  const right = furthest(({ anchorX, fullWidth }) => fullWidth - anchorX);
  const bottom = furthest(({ anchorY, fullHeight }) => fullHeight - anchorY);
  return [-left, -top, Math.ceil(left + right), Math.ceil(top + bottom)];
}

/** Paints only when a frame changes. `first` is shown until the body has a clip. */
function adapterIn(
  host: Element,
  { sheet, clips }: LoadedArtwork,
  drawing: Drawing,
  first: SheetFrame,
): PlayerAdapter {
  const isSvg = host.namespaceURI?.endsWith('svg');
  const painter = (isSvg ? paintSvg : paintCanvas)(host, drawing);
  let shown: SheetFrame[] | undefined;
  return {
    clips,
    element: isSvg ? host : painter.surface,
    size: [drawing.box[2] / drawing.resolution, drawing.box[3] / drawing.resolution],
    show({ layers }): void {
      const frames = layers.flatMap((pose, place) => {
        if (pose) return sheet.frameAt(pose.clip, pose.time);
        return place ? [] : first;
      });
      if (!shown) host.append(painter.surface);
      else if (frames.length === shown.length && frames.every((one, at) => one === shown?.[at])) {
        return;
      }
      painter.paint((shown = frames));
    },
    release: (): void => painter.surface.remove(),
  };
}

/** An adapter for each element, sized for the clips that the rules name. */
export function drawInside(
  hosts: readonly Element[],
  artwork: LoadedArtwork,
  rules: IdleBehaviour,
  { scale, smooth }: Pick<SpriteOptions, 'scale' | 'smooth'>,
): PlayerAdapter[] {
  const { sheet, pictures } = artwork;
  const frames = playingFrames(sheet, [
    rules.loop,
    rules.rest,
    ...Object.values<unknown>({ ...rules }),
  ]);
  const drawing = {
    ...{ pictures, scale, box: boxOf(frames), resolution: sheet.resolution },
    smooth: smooth ?? !isPixelArt(sheet, frames),
  };
  return hosts.map((host) => adapterIn(host, artwork, drawing, frames[0]));
}
