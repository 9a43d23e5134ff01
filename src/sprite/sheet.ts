import type { SpriteFrame } from '../core/draw/drawing.js';
import { AstirError } from '../core/error.js';
import { unknownName } from '../core/options/suggest.js';
import type { Composer, Picture, PicturePlatform } from './composer.js';

/** One picture of a sheet. Lengths are pixels. */
export interface SheetFrame extends SpriteFrame {
  readonly name: string;
  /** Its place in the sheet's `frames`. */
  readonly index: number;
  /** The size before trimming. */
  readonly fullWidth: number;
  readonly fullHeight: number;
  /** From the untrimmed picture's top left corner to the anchor. */
  readonly anchorX: number;
  readonly anchorY: number;
}

export interface SpriteClip {
  readonly name: string;
  /** The whole length, with any repeats. */
  readonly seconds: number;
  /** One cycle, in playing order. A clip with repeats goes round it more than once. */
  readonly cycle: readonly { readonly frame: SheetFrame; readonly seconds: number }[];
  /** How many frames it shows in all. */
  readonly frameCount: number;
}

/** Clips can overlap, so a small file could otherwise ask for frames × clips of memory. */
export const MAX_CLIP_FRAMES = 5_000_000;

/** Seconds. A time that rounding left just short of a frame's start still shows that frame. */
const SLACK = 1e-6;

function secondsOf(steps: SpriteClip['cycle']): number {
  return steps.reduce((sum, step) => sum + step.seconds, 0);
}

export function createClip(
  name: string,
  cycle: SpriteClip['cycle'],
  frameCount: number = cycle.length,
): SpriteClip {
  const wholeCycles = Math.floor(frameCount / cycle.length);
  const rest = cycle.slice(0, frameCount % cycle.length);
  // To the nanosecond, so that three frames of 0.1 s make 0.3 s.
  const seconds = Math.round((wholeCycles * secondsOf(cycle) + secondsOf(rest)) * 1e9) / 1e9;
  return { name, seconds, cycle, frameCount };
}

/** Frames and the clips made of them. It decodes no pixels until asked to. */
export class SpriteSheet {
  readonly frames: readonly SheetFrame[];
  /** In the file's order. There is always at least one. */
  readonly clips: ReadonlyMap<string, SpriteClip>;
  /** The image files that it needs. Other frames' pictures come from {@link compose}. */
  readonly images: readonly string[];
  /** The image's pixels for each pixel of the original artwork: 2 for a `@2x` sheet. */
  readonly resolution: number;
  /** @internal */
  readonly composers: readonly Composer[];

  /** @internal */
  constructor(
    frames: readonly SheetFrame[],
    clips: readonly SpriteClip[],
    file?: string,
    resolution = 1,
    composers: readonly Composer[] = [],
  ) {
    if (!frames.length) throw new AstirError('invalid-file', 'the sheet has no frames', { file });
    this.frames = frames;
    this.resolution = resolution;
    this.composers = composers;
    const composed = new Set(composers.flatMap(({ pictures }) => pictures));
    const named = [
      ...frames.map(({ image }) => image),
      ...composers.flatMap(({ images }) => images),
    ];
    this.images = [...new Set(named)].filter((image) => !composed.has(image));
    // Aseprite lets tags share a name; the later ones become "walk 2", "walk 3".
    const byName = new Map<string, SpriteClip>();
    const uses = new Map<string, number>();
    for (const clip of clips) {
      let { name } = clip;
      while (byName.has(name)) {
        uses.set(clip.name, (uses.get(clip.name) ?? 1) + 1);
        name = `${clip.name} ${uses.get(clip.name)}`;
      }
      byName.set(name, { ...clip, name });
    }
    this.clips = byName;
  }

  /**
   * Gives every frame's picture by its `image`: those of `images`, which you load, and those that are
   * within the artwork's own files, such as a GIF's frames.
   */
  async compose(
    platform: PicturePlatform,
    images: ReadonlyMap<string, Picture> = new Map(),
  ): Promise<Map<string, Picture>> {
    const all = new Map(images);
    const making = this.composers.map(async (composer) => {
      const pictures = await composer.compose(platform, images);
      composer.pictures.forEach((name, index) => all.set(name, pictures[index]));
    });
    await Promise.all(making);
    return all;
  }

  /** The clip of this name, or by default the first. */
  clip(name?: string): SpriteClip {
    const [first] = this.clips.keys();
    const clip = this.clips.get(name ?? first);
    if (!clip) throw unknownName('clip', String(name), this.clips.keys());
    return clip;
  }

  /** The frame this many seconds into a clip. At and after the end, the last frame holds. */
  frameAt(clip: string, seconds: number): SheetFrame {
    const { cycle, frameCount, seconds: length } = this.clips.get(clip) ?? this.clip(clip);
    const time = (seconds > 0 ? seconds : 0) + SLACK;
    if (time < length) {
      let left = frameCount > cycle.length ? time % secondsOf(cycle) : time;
      for (const step of cycle) if ((left -= step.seconds) < 0) return step.frame;
    }
    return cycle[(frameCount - 1) % cycle.length].frame;
  }
}
