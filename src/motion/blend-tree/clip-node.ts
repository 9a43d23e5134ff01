import { fract, lerp } from '../../core/math/scalar.js';
import type { Clip } from '../clips/clip.js';
import { Path, STILL } from '../clips/root-motion.js';
import type { Strides } from '../clips/strides.js';
import type { Rig } from '../rig.js';
import type { Frames, Sampler, Slot } from '../sampler/sampler.js';
import {
  eachLap,
  withinLap,
  type Cursor,
  type MoveNode,
  type Params,
  type Passage,
} from './node.js';

export interface ClipUse {
  readonly clip: Clip;
  readonly marks: readonly { readonly name: string; readonly time: number }[];
  /** Whether to take its travel out of its poses. */
  readonly inPlace: boolean;
  /** Model units a second, in place of what is measured. */
  readonly travel: number | undefined;
}

/** One clip. With `strides`, a cycle is one stride, and only the clip's whole strides are played. */
export class ClipNode implements MoveNode {
  readonly #sampler: Sampler;
  readonly #rig: Rig;
  readonly #use: ClipUse;
  readonly #strides: Strides | undefined;
  readonly #cycles: number;
  readonly hasMarks: boolean;
  #frames: Frames | undefined;
  #found: { readonly path: Path | undefined } | undefined;
  #speed: number | undefined;

  constructor(sampler: Sampler, use: ClipUse, strides?: Strides) {
    this.#sampler = sampler;
    this.#rig = sampler.rig;
    this.#use = use;
    this.hasMarks = use.marks.length > 0;
    this.#strides = strides;
    this.#cycles = strides?.count ?? 1;
  }

  seconds(): number {
    return this.#strides?.seconds ?? this.#use.clip.seconds;
  }

  speed(): number {
    return (this.#speed ??= this.#path?.speed(this.#timeAt(0), this.#timeAt(1)) ?? 0);
  }

  cover(): number {
    return 1;
  }

  apply(pose: Slot, { phase }: Cursor): void {
    const { clip, inPlace } = this.#use;
    const unwrapped = this.#timeAt(withinLap(phase / this.#cycles));
    const time = unwrapped > clip.seconds ? unwrapped - clip.seconds : unwrapped;
    this.#sampler.sample(pose, (this.#frames ??= this.#sampler.load(clip, inPlace)), time);
  }

  pass(
    from: Cursor,
    to: Cursor,
    _: Params,
    passage: Passage,
    weight: number,
    heard: boolean,
  ): void {
    const { clip, marks } = this.#use;
    if (!(passage.travel && this.#path) && !marks.length) return;
    eachLap(from, to, this.#cycles, (start, end) => {
      const [first, last] = [this.#timeAt(start.phase), this.#timeAt(end.phase)];
      // A stride may run over the clip's end and on from its start.
      for (const lap of last > clip.seconds ? [0, clip.seconds] : [0]) {
        const [early, late] = [Math.max(0, first - lap), Math.min(clip.seconds, last - lap)];
        if (early >= late) continue;
        const { travel } = passage;
        if (travel)
          this.#path?.between(early, late).forEach((part, axis) => (travel[axis] += part * weight));
        for (const { name, time } of heard ? marks : []) {
          if (time < early || (time >= late && late < clip.seconds)) continue;
          passage.mark(name, lerp(start.clock, end.clock, (time + lap - first) / (last - first)));
        }
      }
    });
  }

  inStep(): MoveNode | undefined {
    const { strides } = this.#rig.locomotion(this.#use.clip);
    return strides && new ClipNode(this.#sampler, this.#use, strides);
  }

  strideAt(phase: number): number | undefined {
    if (this.#strides) return fract(phase);
    return this.#rig.locomotion(this.#use.clip).strides?.phaseAt(this.#timeAt(withinLap(phase)));
  }

  /** Found on first use, since most clips of a large library are never played. */
  get #path(): Path | undefined {
    return (this.#found ??= { path: this.#findPath() }).path;
  }

  #findPath(): Path | undefined {
    const { clip, travel } = this.#use;
    if (travel === undefined) return this.#rig.locomotion(clip).path;
    const [x, , z] = this.#rig.anatomy.forward.map((part) => part * travel * clip.seconds);
    return travel && clip.seconds ? new Path([STILL, [x, z, 0]], clip.seconds) : undefined;
  }

  #timeAt(lap: number): number {
    return this.#strides?.timeAt(lap * this.#cycles) ?? lap * this.#use.clip.seconds;
  }
}
