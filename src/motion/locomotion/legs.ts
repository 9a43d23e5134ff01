import { inverse, rotate } from '../../core/math/quat.js';
import { hypot } from '../../core/math/scalar.js';
import { dot, subtract, type Vec3 } from '../../core/math/vec3.js';
import { limbLength, type Anatomy, type Limb } from '../skeleton/anatomy.js';
import type { Skeleton } from '../skeleton/skeleton.js';

/** A limb that a body stands on, as it rests, in model units. */
export interface Leg extends Limb {
  readonly length: number;
  /** The joint that the foot rolls over as its heel lifts. The ankle, if it has none below it. */
  readonly toe: number;
  readonly ankle: Vec3;
  /** From the ankle to the toe, along the ankle's own axes. */
  readonly sole: Vec3;
  /** How far the toe is ahead of the ankle, and below it. */
  readonly soleLength: number;
  readonly soleDrop: number;
  readonly isLeft: boolean;
}

/** A body's legs, and its arms too if they hang to the ground. None, for one with no hips. */
export function findLegs({ roles, parents }: Skeleton, anatomy: Anatomy): Leg[] {
  const { limbs, rest, left } = anatomy;
  const hips = roles.get('hips');
  const hind = limbs.filter(({ kind }) => kind === 'leg');
  if (hips === undefined) return [];
  const knee = Math.max(...hind.map(({ middle }) => rest.position(middle)[1]));
  return limbs
    .filter(({ kind, end }) => kind === 'leg' || rest.position(end)[1] < knee)
    .filter((limb) => limbLength(rest, limb) > 0)
    .map((limb) => {
      const { end } = limb;
      const named = ['leftToes', 'rightToes']
        .map((role) => roles.get(role) ?? -1)
        .find((joint) => parents[joint] === end);
      const toe = named ?? (parents[end + 1] === end ? end + 1 : end);
      const ankle = rest.position(end);
      const sole = subtract(rest.position(toe), ankle);
      return {
        ...limb,
        length: limbLength(rest, limb),
        toe,
        ankle,
        sole: rotate(inverse(rest.rotation(end)), sole),
        soleLength: hypot(sole[0], sole[2]),
        soleDrop: -sole[1],
        isLeft: dot(subtract(ankle, rest.position(hips)), left) > 0,
      };
    });
}

/** How much higher than at rest the lower end of a foot is, from the heights of ankle and toe. */
export function clearance(leg: Leg, ankle: number, toe: number): number {
  return Math.min(ankle, toe + leg.soleDrop) - leg.ankle[1];
}
