import { fract, lerp } from '../../core/math/scalar.js';
import type { Clip } from '../clips/clip.js';
import { scaled } from '../../core/math/vec3.js';
import { Path, STILL } from '../clips/root-motion.js';
import { findSeam, shareOfSeam, type Seam } from '../clips/seam.js';
import type { Strides } from '../clips/strides.js';
import { footfallsOf, type Footfalls } from '../locomotion/footfalls.js';
import type { Gait } from '../locomotion/gait.js';
import type { Rig } from '../rig.js';
import type { Frames, Sampler, Slot } from '../sampler/sampler.js';
import {
  MAX_LAPS,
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
  readonly #seam: Seam | undefined;
  readonly #cycles: number;
  readonly hasMarks: boolean;
  #frames: Frames | undefined;
  #found: { readonly path: Path | undefined } | undefined;
  #footfalls: Footfalls | undefined;
  #looped: ClipNode | undefined;
  #speed: number | undefined;

  constructor(sampler: Sampler, use: ClipUse, strides?: Strides, seam?: Seam) {
    this.#sampler = sampler;
    this.#rig = sampler.rig;
    this.#use = use;
    this.hasMarks = use.marks.length > 0;
    this.#strides = strides;
    this.#seam = seam;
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
    const sampler = this.#sampler;
    const frames = (this.#frames ??= sampler.load(clip, inPlace));
    const unwrapped = this.#timeAt(withinLap(phase / this.#cycles));
    const time = unwrapped > clip.seconds ? unwrapped - clip.seconds : unwrapped;
    const seam = this.#seam;
    const share = seam ? shareOfSeam(seam, time, phase) : 0;
    if (!seam || share === 0) return sampler.sample(pose, frames, time);
    const other = sampler.borrow(pose);
    sampler.sample(pose, frames, time);
    sampler.sample(other, frames, Math.min(clip.seconds, time + seam.offset));
    sampler.mix(pose, other, share);
    sampler.release(other);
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
    const { travel } = passage;
    const path = travel && this.#path;
    const start = from.phase / this.#cycles;
    const end = to.phase / this.#cycles;
    if ((!path && !marks.length) || !(start < end)) return;
    for (let lap = Math.floor(start); lap < end && lap < start + MAX_LAPS - 1; lap++) {
      const begun = Math.max(start, lap);
      const done = Math.min(end, lap + 1);
      const first = this.#timeAt(begun - lap);
      const last = this.#timeAt(done - lap);
      // A stride may run over the clip's end and on from its start.
      for (let round = 0; round < (last > clip.seconds ? 2 : 1); round++) {
        const past = round * clip.seconds;
        const early = Math.max(0, first - past);
        const late = Math.min(clip.seconds, last - past);
        if (early >= late) continue;
        if (path) path.addBetween(early, late, weight, travel);
        for (let at = 0; heard && at < marks.length; at++) {
          const { name, time } = marks[at];
          if (time < early || (time >= late && late < clip.seconds)) continue;
          const laps = lerp(begun, done, (time + past - first) / (last - first));
          passage.mark(name, lerp(from.clock, to.clock, (laps - start) / (end - start)));
        }
      }
    }
  }

  readGait(gait: Gait, phase: number, rate: number, _: Params, weight: number): void {
    const { clip } = this.#use;
    const footfalls = (this.#footfalls ??= this.#findFootfalls());
    if (this.#strides || footfalls.kind !== 'walks')
      return gait.add(footfalls, phase, rate, weight);
    const strides = this.#rig.locomotion(clip).strides?.seconds ?? clip.seconds;
    gait.add(footfalls, this.strideAt(phase) ?? 0, (rate * clip.seconds) / strides, weight);
  }

  looped(): MoveNode | undefined {
    const { clip, inPlace } = this.#use;
    if (!inPlace || !this.#rig.legs.length) return undefined;
    if (this.#looped === undefined) {
      const { strides, loops } = this.#rig.locomotion(clip);
      const seam = findSeam(this.#rig, clip);
      const whole = loops ? undefined : strides;
      this.#looped = seam ? new ClipNode(this.#sampler, this.#use, whole, seam) : this;
    }
    return this.#looped;
  }

  inStep(): MoveNode | undefined {
    const { clip, inPlace } = this.#use;
    const { strides, loops } = this.#rig.locomotion(clip);
    const seam = strides && inPlace && !loops ? findSeam(this.#rig, clip) : undefined;
    return strides && new ClipNode(this.#sampler, this.#use, strides, seam);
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

  /** A clip whose travel is left in its poses goes where it likes. */
  #findFootfalls(): Footfalls {
    const { clip, inPlace, travel } = this.#use;
    const found = footfallsOf(this.#rig, clip);
    const { strides, carrier } = this.#rig.locomotion(clip);
    if (!inPlace && carrier >= 0) return { ...found, kind: 'free' };
    if (travel === undefined || !strides) return found;
    return { ...found, stride: scaled(this.#rig.anatomy.forward, travel * strides.seconds) };
  }

  #timeAt(lap: number): number {
    return this.#strides?.timeAt(lap * this.#cycles) ?? lap * this.#use.clip.seconds;
  }
}
