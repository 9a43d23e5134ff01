/** What a troupe saves. */
import type { MixerState } from './mixer.js';

/** Arrays with the same number of entries for each copy. */
export type TroupeArrays = MixerState &
  Readonly<Record<'positions' | 'facings' | 'scales', Float32Array>>;

export interface TroupeState {
  readonly count: number;
  /** The clips that the numbers in the arrays stand for. */
  readonly names: readonly string[];
  /** Hashes of the options that the arrays started from. Nothing, if they are taken to be today's. */
  readonly origins?: Readonly<Record<'play' | 'vary', string>>;
  readonly arrays: TroupeArrays;
}
