import {
  loadKernel,
  WASM_PAGE_BYTES,
  type KernelChoice,
  type KernelName,
} from '../../core/kernel.js';
import { checkLimit, type Limits } from '../../core/options/limits.js';
import { cos, sin } from '../../core/math/scalar.js';
import { intervalsOf, type Clip } from '../clips/clip.js';
import {
  frameWords,
  JOB_MATRIX,
  JOB_WORDS,
  laneOf,
  layOut,
  type Layout,
} from '../kernel/layout.js';
import { binary } from '../kernel/poses.wasm.js';
import { poseTwin } from '../kernel/scalar/poses.js';
import type { Rig } from '../rig.js';
import { STRIDE } from '../skeleton/pose.js';

/** Frames a second that clips are resampled at, or more to land on each of their keys. */
const FRAME_RATE = 24;
/** A clip with cuts holds still through each frame that has one, so its frames are short. */
const CUT_FRAME_RATE = 120;
/** Exporters write what holds still as `step` keys, which differ by rounding. */
const MIN_CUT = 1e-4;

/** The times at which a `step` track changes its value. */
function cutsOf({ tracks }: Clip): number[] {
  return tracks.flatMap(({ interpolation, times, values }) => {
    if (interpolation !== 'step') return [];
    const width = values.length / times.length;
    const changes = (key: number): boolean =>
      values
        .subarray(key * width, (key + 1) * width)
        .some((value, part) => Math.abs(value - values[(key - 1) * width + part]) > MIN_CUT);
    return [...times].filter((_, key) => key > 0 && changes(key));
  });
}

/** For each interval of a clip, the fraction of it at which a cut falls, or 0. Nothing if none does. */
function placeCuts(clip: Clip, intervals: number): Float64Array | undefined {
  const cuts = cutsOf(clip);
  if (!cuts.length) return undefined;
  const places = new Float64Array(intervals);
  for (const time of cuts) {
    const place = (time / clip.seconds) * intervals;
    let frame = Math.floor(place);
    if ((clip.seconds * frame) / intervals >= time) frame--;
    places[frame] = Math.max(Number.MIN_VALUE, place - frame);
  }
  return places;
}

/** Turns two clips and a weight for each copy into matrices, with the kernel or its twin. */
export class BatchSampler {
  readonly kernel: KernelName;
  readonly matrices: Float32Array;
  readonly run: () => void;
  readonly #layout: Layout;
  readonly #words: Float32Array;
  readonly #integers: Int32Array;
  /** For each clip: the word at which its frames start, and one less than their number. */
  readonly #starts: Int32Array;
  readonly #intervals: Int32Array;
  readonly #cuts: readonly (Float64Array | undefined)[];

  constructor(
    rig: Rig,
    clips: readonly Clip[],
    count: number,
    choice: KernelChoice,
    limits?: Partial<Limits>,
  ) {
    const layout = (this.#layout = layOut(count, rig.joints));
    const intervals = (this.#intervals = Int32Array.from(clips, (clip) =>
      intervalsOf(clip, cutsOf(clip).length ? CUT_FRAME_RATE : FRAME_RATE),
    ));
    this.#cuts = clips.map((clip, index) => placeCuts(clip, intervals[index]));
    let end = layout.frames;
    this.#starts = intervals.map(
      (spans) =>
        (end += (spans + 1) * frameWords(rig.joints)) - (spans + 1) * frameWords(rig.joints),
    );
    checkLimit('fileBytes', (end - layout.frames) * 4, 'bytes of resampled clips', limits);
    const module = loadKernel(binary, choice);
    const memory =
      module && new WebAssembly.Memory({ initial: Math.ceil((end * 4) / WASM_PAGE_BYTES) });
    const buffer = memory?.buffer ?? new ArrayBuffer(end * 4);
    const [words, integers] = [
      (this.#words = new Float32Array(buffer)),
      (this.#integers = new Int32Array(buffer)),
    ];
    if (module && memory) {
      const pose = new WebAssembly.Instance(module, { env: { memory } }).exports.pose as (
        ...numbers: number[]
      ) => void;
      this.run = (): void =>
        pose(
          count,
          rig.joints,
          layout.parents * 4,
          layout.jobs * 4,
          layout.scratch * 4,
          layout.matrices * 4,
        );
    } else this.run = (): void => poseTwin(words, integers, layout);
    this.kernel = module ? 'simd' : 'plain';
    this.matrices = words.subarray(layout.matrices, layout.frames);
    integers.set(rig.skeleton.parents, layout.parents);
    clips.forEach((clip, index) => this.#resample(rig, clip, index));
  }

  /** Sets one of a copy's two clips, `slot` 0 or 1, to a phase from 0 to 1. */
  setClip(copy: number, slot: number, clip: number, phase: number): void {
    const job = this.#layout.jobs + copy * JOB_WORDS;
    const place = phase * this.#intervals[clip];
    const frame = Math.min(Math.floor(place), this.#intervals[clip] - 1);
    this.#integers[job + slot] = this.#starts[clip] + frame * frameWords(this.#layout.joints);
    const cut = this.#cuts[clip]?.[frame];
    this.#words[job + 2 + slot] = cut ? Number(place - frame >= cut) : place - frame;
  }

  /** Sets the weight of a copy's second clip, and where the copy stands. */
  setPlace(
    copy: number,
    weight: number,
    positions: Float32Array,
    yaw: number,
    scale: number,
  ): void {
    const words = this.#words;
    const job = this.#layout.jobs + copy * JOB_WORDS;
    const at = job + JOB_MATRIX;
    words[job + 4] = weight;
    words[at] = words[at + 10] = cos(yaw) * scale;
    words[at + 8] = sin(yaw) * scale;
    words[at + 2] = -words[at + 8];
    words[at + 5] = scale;
    for (let axis = 0; axis < 3; axis++) words[at + 12 + axis] = positions[copy * 3 + axis];
    words[at + 15] = 1;
  }

  #resample(rig: Rig, clip: Clip, index: number): void {
    const pose = rig.skeleton.rest.slice();
    const intervals = this.#intervals[index];
    for (let frame = 0; frame <= intervals; frame++) {
      rig.sampleInPlace(clip, (clip.seconds * frame) / intervals, pose);
      const start = this.#starts[index] + frame * frameWords(rig.joints);
      for (let at = 0; at < rig.joints * STRIDE; at++) {
        this.#words[start + laneOf(Math.floor(at / STRIDE)) + (at % STRIDE) * 4] = pose[at];
      }
    }
  }
}
