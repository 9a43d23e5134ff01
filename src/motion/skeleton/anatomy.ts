import { cross, distance, nearestAxis, subtract, UP, type Vector } from '../geometry/vector.js';
import { Posture } from './posture.js';
import { SIDES } from './roles.js';
import { isWithin, type Skeleton } from './skeleton.js';

/** An arm or a leg. */
export interface Limb {
  readonly kind: 'arm' | 'leg';
  readonly upper: number;
  readonly middle: number;
  readonly end: number;
}

/** What the rest pose says of a body. Directions are axes of model space. */
export interface Anatomy {
  readonly rest: Posture;
  readonly left: Vector;
  readonly forward: Vector;
  /** The longest side of the box round its joints. */
  readonly size: number;
  readonly limbs: readonly Limb[];
}

const LIMB_PARTS = {
  arm: ['UpperArm', 'LowerArm', 'Hand'],
  leg: ['UpperLeg', 'LowerLeg', 'Foot'],
} as const;

function findLimbs({ roles, parents }: Skeleton): Limb[] {
  return (['arm', 'leg'] as const).flatMap((kind) =>
    SIDES.flatMap((side) => {
      const [upper, middle, end] = LIMB_PARTS[kind].map((part) => roles.get(side + part) ?? -1);
      const whole = upper >= 0 && upper < middle && middle < end;
      return whole && isWithin(parents, end, middle) && isWithin(parents, middle, upper)
        ? [{ kind, upper, middle, end }]
        : [];
    }),
  );
}

function findLeft({ roles }: Skeleton, rest: Posture): Vector {
  for (const part of ['UpperLeg', 'UpperArm', 'Eye']) {
    const [left, right] = SIDES.map((side) => roles.get(side + part));
    if (left === undefined || right === undefined) continue;
    const [x, , z] = subtract(rest.position(left), rest.position(right));
    return nearestAxis([x, 0, z]);
  }
  return [1, 0, 0];
}

function measure(rest: Posture): number {
  const points = Array.from(rest.parents, (_, joint) => rest.position(joint));
  const sides = [0, 1, 2].map(
    (axis) =>
      points.reduce((most, point) => Math.max(most, point[axis]), -Infinity) -
      points.reduce((least, point) => Math.min(least, point[axis]), Infinity),
  );
  return Math.max(0, ...sides) || 1;
}

export function anatomyOf(skeleton: Skeleton): Anatomy {
  const rest = new Posture(skeleton);
  const left = findLeft(skeleton, rest);
  return { rest, left, forward: cross(left, UP), size: measure(rest), limbs: findLimbs(skeleton) };
}

export function limbLength(posture: Posture, { upper, middle, end }: Limb): number {
  const bend = posture.position(middle);
  return distance(posture.position(upper), bend) + distance(bend, posture.position(end));
}
