import { RADIANS_PER_DEGREE } from '../../core/math/scalar.js';
import type { TroupeArrays, TroupeState } from './state.js';

/** Its fingerprint is JSON: a hash of the skeleton, the count, and the names of the clips. */
export type TroupeStateV1 = TroupeArrays & { readonly fingerprint: string };

/** Facings were those of the model's +z, which is `front` radians from the way that the body faces. */
export function troupeFromV1(
  { fingerprint, ...arrays }: TroupeStateV1,
  front: number,
): TroupeState {
  const [, count, names] = JSON.parse(fingerprint) as [string, number, string[]];
  const facings = arrays.facings.map((facing) => facing + front / RADIANS_PER_DEGREE);
  return { count, names, arrays: { ...arrays, facings } };
}
