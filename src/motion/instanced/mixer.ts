import { fract, lerp } from '../../core/math/scalar.js';
import type { Strides } from '../clips/strides.js';
import { fadeToward } from '../playback/easing.js';

export interface TroupeClip {
  readonly seconds: number;
  readonly strides: Strides | undefined;
}

/** Two clips by number, and the weight of the second. */
export type Mix = readonly [first: number, second: number, weight: number];

/** Arrays with two entries for each copy hold one for each of its two slots. */
export interface MixerState {
  /** Two for each copy: what its slots hold, how far through each is, and how fast that changes. */
  readonly clips: Int32Array;
  readonly phases: Float64Array;
  readonly laps: Float64Array;
  /** Of the second slot, after the last step and before it. */
  readonly weights: Float64Array;
  readonly lastWeights: Float64Array;
  /** Two for each copy: the clips that it has been asked for. */
  readonly wanted: Int32Array;
  readonly wantedWeights: Float64Array;
  readonly fades: Float64Array;
  readonly rates: Float64Array;
}

/** Works each copy's two slots round to the clips that it has been asked for, never with a jump. */
export class Mixer {
  readonly state: MixerState;
  readonly #clips: readonly TroupeClip[];

  constructor(clips: readonly TroupeClip[], count: number) {
    const floats = (each: number): Float64Array => new Float64Array(count * each);
    this.#clips = clips;
    this.state = {
      clips: new Int32Array(count * 2),
      phases: floats(2),
      laps: floats(2),
      weights: floats(1),
      lastWeights: floats(1),
      wanted: new Int32Array(count * 2),
      wantedWeights: floats(1),
      fades: floats(1),
      rates: floats(1).fill(1),
    };
  }

  /** With no `fade`, the copy takes up the mix at once and keeps its phase. */
  ask(copy: number, first: number, second: number, weight: number, fade: number): void {
    const { clips, wanted, wantedWeights, fades, weights, lastWeights } = this.state;
    [wanted[copy * 2], wanted[copy * 2 + 1], wantedWeights[copy], fades[copy]] = [
      first,
      second,
      weight,
      fade,
    ];
    if (fade > 0) return;
    const changed = clips[copy * 2] !== first || clips[copy * 2 + 1] !== second;
    clips[copy * 2] = first;
    if (changed) this.#load(copy * 2 + 1, second, this.state.phases[copy * 2]);
    weights[copy] = lastWeights[copy] = weight;
  }

  /**
   * Gives the clips of the first copies their new `numbers`, of which −1 is gone. A copy that showed
   * or wanted such a clip takes up `fallback`. Returns those clips, by their old numbers.
   */
  renumber(numbers: readonly number[], copies: number, fallback: Mix): Set<number> {
    const { clips, wanted, weights } = this.state;
    const missed = new Set<number>();
    for (let copy = 0; copy < copies; copy++) {
      let isLost = false;
      for (let slot = 0, at = copy * 2; slot < 2; slot++, at++) {
        const isShown = weights[copy] !== 1 - slot;
        const gone = [wanted[at], ...(isShown ? [clips[at]] : [])].filter(
          (clip) => numbers[clip] < 0,
        );
        for (const clip of gone) missed.add(clip);
        isLost ||= gone.length > 0;
        clips[at] = Math.max(0, numbers[clips[at]]);
        wanted[at] = numbers[wanted[at]];
      }
      if (isLost) this.ask(copy, ...fallback, 0);
    }
    return missed;
  }

  update(seconds: number): void {
    const { clips, phases, laps, weights, lastWeights, fades, rates } = this.state;
    for (let copy = 0; copy < weights.length; copy++) {
      lastWeights[copy] = weights[copy];
      const weight = (weights[copy] = fadeToward(
        weights[copy],
        this.#goal(copy),
        fades[copy],
        seconds,
      ));
      const first = this.#clips[clips[copy * 2]].strides;
      const second = this.#clips[clips[copy * 2 + 1]].strides;
      const stride = first && second ? lerp(first.seconds, second.seconds, weight) : 0;
      for (let slot = copy * 2; slot < copy * 2 + 2; slot++) {
        const clip = this.#clips[clips[slot]];
        // Two walks take each stride together.
        const pace = stride && clip.strides ? clip.strides.seconds / stride : 1;
        laps[slot] = clip.seconds > 0 ? (rates[copy] * pace) / clip.seconds : 0;
        phases[slot] = fract(phases[slot] + laps[slot] * seconds) || 0;
      }
    }
  }

  /** The weight to head for. A slot takes a new clip only while it cannot be seen. */
  #goal(copy: number): number {
    const { clips, weights, wanted, wantedWeights } = this.state;
    const at = copy * 2;
    const first = wanted[at];
    const second = wanted[at + 1];
    if (clips[at] === first && clips[at + 1] === second && first !== second)
      return wantedWeights[copy];
    if (clips[at] === second && clips[at + 1] === first && first !== second)
      return 1 - wantedWeights[copy];
    const leading = weights[copy] < 0.5 ? 0 : 1;
    const leaderStays = clips[at + leading] === first || clips[at + leading] === second;
    const otherStays = clips[at + 1 - leading] === first || clips[at + 1 - leading] === second;
    const kept = leaderStays || !otherStays ? leading : 1 - leading;
    if (weights[copy] !== kept || (first === second && (leaderStays || otherStays))) return kept;
    this.#load(at + 1 - kept, clips[at + kept] === first ? second : first, 0);
    return kept;
  }

  /** A walk starts at the footfall that the other slot has reached; anything else at `phase`. */
  #load(slot: number, clip: number, phase: number): void {
    const { clips, phases } = this.state;
    const [own, other] = [this.#clips[clip], this.#clips[clips[slot ^ 1]]];
    const stride = other.strides?.phaseAt(phases[slot ^ 1] * other.seconds);
    clips[slot] = clip;
    phases[slot] =
      own.strides && stride !== undefined ? fract(own.strides.timeAt(stride) / own.seconds) : phase;
  }
}
