import { rotate } from '../geometry/quaternion.js';
import { scaled, type Vector } from '../geometry/vector.js';
import type { Anatomy, Limb } from '../skeleton/anatomy.js';
import type { Posture } from '../skeleton/posture.js';
import { solveTwoBone } from './two-bone.js';

/** Where a limb's middle joint goes as it bends, at rest: knees forward, elbows back. */
export function restBend({ forward }: Anatomy, { kind }: Limb): Vector {
  return scaled(forward, kind === 'leg' ? 1 : -1);
}

export function bendOf(anatomy: Anatomy, posture: Posture, limb: Limb): Vector {
  return rotate(posture.turnFrom(anatomy.rest, limb.upper), restBend(anatomy, limb));
}

/** Moves a hand or foot to a point, and keeps the way that it faces. */
export function moveEnd(anatomy: Anatomy, posture: Posture, limb: Limb, target: Vector): void {
  const { upper, middle, end } = limb;
  const facing = posture.rotation(end);
  solveTwoBone(posture, {
    upper,
    middle,
    tip: posture.position(end),
    target,
    bend: bendOf(anatomy, posture, limb),
  });
  posture.orient(end, facing);
}
