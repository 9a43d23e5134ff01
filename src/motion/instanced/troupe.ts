import * as v from 'valibot';
import { AstirError } from '../../core/error.js';
import { KERNEL_CHOICES, type KernelChoice, type KernelName } from '../../core/kernel.js';
import { checkLimit, limitOverrides, type Limits } from '../../core/options/limits.js';
import { fract, lerp, RADIANS_PER_DEGREE } from '../../core/math/scalar.js';
import { parseOptions } from '../../core/options/parse.js';
import { Random, type Seed } from '../../core/math/random.js';
import {
  list,
  named,
  number,
  object,
  oneOf,
  simulationEntries,
  text,
  whole,
} from '../../core/options/schema.js';
import { Simulation } from '../../core/sim/simulation.js';
import { invalidSave } from '../../core/sim/snapshot.js';
import { unknownName } from '../../core/options/suggest.js';
import type { Channel } from '../../core/sim/system.js';
import { findClip, modelSchema, type Model } from '../model.js';
import { DEFAULT_FADE } from '../options.js';
import type { Poses } from '../poses.js';
import { Rig } from '../rig.js';
import { fingerprintOf } from '../setup.js';
import { Mixer, type MixerState } from './mixer.js';
import { BatchSampler } from './batch-sampler.js';

/** A clip, or two with their weights. */
export type TroupeMove = string | { readonly blend: Readonly<Record<string, number>> };

export interface TroupeOptions {
  readonly model: Model;
  readonly count: number;
  /** The clips that it can play. Each is resampled once, so name those you need. Default: all. */
  readonly clips?: readonly string[];
  /** Default: the first clip. */
  readonly play?: TroupeMove;
  /** How much the pace of copies differs, either way. Default 0.08. */
  readonly vary?: number;
  /** Default `auto`. */
  readonly kernel?: KernelChoice;
  readonly limits?: Partial<Limits>;
  /** Default 1. */
  readonly seed?: Seed;
  /** Default 60. */
  readonly stepsPerSecond?: number;
}

export interface TroupePlayOptions {
  /** One copy. Default: all. */
  readonly index?: number;
  /** Seconds. Default 0.25. */
  readonly fade?: number;
}

const blendSchema = v.pipe(
  named(number(0)),
  v.check(
    (parts) => Object.keys(parts).length <= 2 && Object.values(parts).some(Boolean),
    'one or two clips, with some weight',
  ),
);
const moveSchema = v.union(
  [text(), object({ blend: blendSchema })],
  'the name of a clip, or { blend }',
);
const schema = object({
  model: modelSchema(),
  count: whole(),
  clips: v.optional(list(text())),
  play: v.optional(moveSchema),
  vary: v.optional(number(0, 0.9), 0.08),
  kernel: v.optional(oneOf(KERNEL_CHOICES), 'auto'),
  limits: v.optional(limitOverrides()),
  ...simulationEntries(),
});

type State = MixerState &
  Pick<Troupe, 'positions' | 'facings' | 'scales'> & {
    readonly fingerprint: string;
    /** Radians from the model's +z to the side that `facings` point. Default 0. */
    readonly front?: number;
  };

/**
 * Many copies of one model, each looping a clip or a blend of two, in place. Write to its arrays to
 * move them about.
 */
export class Troupe extends Simulation {
  readonly model: Model;
  readonly count: number;
  /** x, y, z for each copy. At first they stand in a square. */
  readonly positions: Float32Array;
  /** Degrees about +y, from +z toward +x. */
  readonly facings: Float32Array;
  readonly scales: Float32Array;
  /** Times the pace of each copy's clips. */
  readonly rates: Float64Array;
  readonly #names: readonly string[];
  readonly #front: number;
  readonly #mixer: Mixer;
  readonly #poser: BatchSampler;
  readonly #playSchema: v.GenericSchema<TroupePlayOptions, TroupePlayOptions & { fade: number }>;

  /** @internal */
  constructor(given: TroupeOptions) {
    const { model, count, limits, ...options } = parseOptions(schema, given);
    super('troupe', options.stepsPerSecond);
    const rig = Rig.of(model);
    checkLimit('agents', count, 'copies', limits, { path: ['count'] });
    checkLimit('elements', count * rig.joints, 'joints in all copies', limits, { path: ['count'] });
    const clips =
      options.clips?.map((name, at) => findClip(model, name, { path: ['clips', at] })) ??
      model.clips;
    if (!clips.length)
      throw new AstirError('invalid-option', 'found none, expected a clip to play', {
        path: ['clips'],
      });
    this.model = model;
    this.count = count;
    this.#front = rig.anatomy.front;
    this.positions = new Float32Array(count * 3);
    this.facings = new Float32Array(count);
    this.scales = new Float32Array(count).fill(1);
    this.#names = clips.map(({ name }) => name);
    this.#playSchema = object({
      index: v.optional(whole(0, count - 1)),
      fade: v.optional(number(0), DEFAULT_FADE),
    });
    this.#mixer = new Mixer(
      clips.map((clip) => ({ seconds: clip.seconds, strides: rig.locomotion(clip).strides })),
      count,
    );
    this.#poser = new BatchSampler(rig, clips, count, options.kernel, limits);
    this.rates = this.#mixer.state.rates;
    const [side, gap] = [Math.ceil(Math.sqrt(count)), rig.anatomy.size * 0.8];
    const random = new Random(options.seed, 'pace');
    for (let copy = 0; copy < count; copy++) {
      this.positions[copy * 3] = ((copy % side) - (side - 1) / 2) * gap;
      this.positions[copy * 3 + 2] = (Math.floor(copy / side) - (side - 1) / 2) * gap;
      this.#mixer.state.phases.fill(random.next(), copy * 2, copy * 2 + 2);
      this.rates[copy] = 1 + random.between(-options.vary, options.vary);
    }
    this.play(options.play ?? this.#names[0]);
  }

  /** The one that is running. */
  get kernel(): KernelName {
    return this.#poser.kernel;
  }

  /** A copy that is part way between two other clips finishes that first, so it never jumps. */
  play(move: TroupeMove, options: TroupePlayOptions = {}): void {
    this.checkLive();
    const { index, fade } = parseOptions(this.#playSchema, options);
    const checked = parseOptions(moveSchema, move);
    const parts = Object.entries(typeof checked === 'string' ? { [checked]: 1 } : checked.blend);
    const [first, second = first] = parts.map(([name]) => {
      if (!this.#names.includes(name)) throw unknownName('clip', name, this.#names);
      return this.#names.indexOf(name);
    });
    const weight = parts.length > 1 ? parts[1][1] / (parts[0][1] + parts[1][1]) : 0;
    for (let copy = index ?? 0; copy < (index === undefined ? this.count : index + 1); copy++) {
      this.#mixer.ask(copy, first, second, weight, this.steps ? fade : 0);
    }
  }

  /** Works out every joint of every copy, for the time on display. The buffer is reused. */
  poses(): Poses {
    this.checkLive();
    const { clips, phases, laps, weights, lastWeights } = this.#mixer.state;
    const poser = this.#poser;
    const [ago, fraction] = [this.time - this.displayTime, this.fractionAt(this.displayTime)];
    for (let copy = 0; copy < this.count; copy++) {
      for (let slot = 0, at = copy * 2; slot < 2; slot++, at++) {
        poser.setClip(copy, slot, clips[at], fract(phases[at] - laps[at] * ago) || 0);
      }
      const weight = lerp(lastWeights[copy], weights[copy], fraction);
      poser.setPlace(
        copy,
        weight,
        this.positions,
        this.facings[copy] * RADIANS_PER_DEGREE - this.#front,
        this.scales[copy],
      );
    }
    poser.run();
    const { joints, parents } = this.model.skeleton;
    return { joints, parents, matrices: poser.matrices };
  }

  channels(): readonly Channel[] {
    const { clips, phases, weights } = this.#mixer.state;
    const leading = (copy: number): number => copy * 2 + Math.round(weights[copy]);
    return [
      { name: 'clip', read: (copy) => this.#names[clips[leading(copy)]] },
      { name: 'phase', unit: 'turns', coherent: true, read: (copy) => phases[leading(copy)] },
    ];
  }

  protected update(seconds: number): void {
    this.#mixer.update(seconds);
  }

  protected capture(): unknown {
    return this.#front ? { ...this.#state(), front: this.#front } : this.#state();
  }

  protected apply(saved: unknown): void {
    const { fingerprint, ...arrays } = this.#state();
    const state = saved as State;
    if (state.fingerprint !== fingerprint)
      throw invalidSave('the save is of another skeleton, other clips or another count');
    for (const key of Object.keys(arrays) as (keyof typeof arrays)[]) arrays[key].set(state[key]);
    const turn = (this.#front - (state.front ?? 0)) / RADIANS_PER_DEGREE;
    for (let copy = 0; turn && copy < this.count; copy++) this.facings[copy] += turn;
  }

  #state(): Omit<State, 'front'> {
    const { positions, facings, scales } = this;
    const fingerprint = JSON.stringify([fingerprintOf(this.model), this.count, this.#names]);
    return { ...this.#mixer.state, positions, facings, scales, fingerprint };
  }
}

/** Animates thousands of copies of a model, straight into the matrices of a bone texture. */
export function createTroupe(options: TroupeOptions): Troupe {
  return new Troupe(options);
}
