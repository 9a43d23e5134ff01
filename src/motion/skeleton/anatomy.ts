import { yawOf } from '../../core/math/quat.js';
import {
  cross,
  distance,
  scaled,
  snapped,
  subtract,
  unit,
  UP,
  type Vec3,
} from '../../core/math/vec3.js';
import { SCALE, STRIDE } from './pose.js';
import { ModelSpacePose } from './model-pose.js';
import { SIDES } from './roles.js';
import { isWithin, type Skeleton } from './skeleton.js';

/** An arm or a leg. */
export interface Limb {
  readonly kind: 'arm' | 'leg';
  readonly upper: number;
  readonly middle: number;
  readonly end: number;
}

/** What the rest pose says of a body. Directions are level, in model space. */
export interface Anatomy {
  readonly rest: ModelSpacePose;
  readonly left: Vec3;
  readonly forward: Vec3;
  /** Radians about +y from +z to `forward`. A body's facing is its model's yaw plus this. */
  readonly front: number;
  /** The longest side of the box round its joints. */
  readonly size: number;
  readonly limbs: readonly Limb[];
}

/** The cosine of 10°. A body this near to facing along an axis only stands a little askew. */
export const SQUARE = 0.985;

const LIMB_PARTS = {
  arm: ['UpperArm', 'LowerArm', 'Hand'],
  leg: ['UpperLeg', 'LowerLeg', 'Foot'],
} as const;

export function findLimbs({ roles, parents }: Skeleton): Limb[] {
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

function findLeft({ roles }: Skeleton, rest: ModelSpacePose): Vec3 {
  for (const part of ['UpperLeg', 'UpperArm', 'Eye']) {
    const [left, right] = SIDES.map((side) => roles.get(side + part));
    if (left === undefined || right === undefined) continue;
    const [x, , z] = subtract(rest.position(left), rest.position(right));
    const [wide, tall, deep] = rest.placed.subarray(left * STRIDE + SCALE);
    // A mirrored body has its left limbs on its right.
    const hand = wide * tall * deep < 0 ? -1 : 1;
    return snapped(unit(scaled([x, 0, z], hand), [1, 0, 0]), SQUARE);
  }
  return [1, 0, 0];
}

function measure(rest: ModelSpacePose): number {
  const points = Array.from(rest.parents, (_, joint) => rest.position(joint));
  const sides = [0, 1, 2].map(
    (axis) =>
      points.reduce((most, point) => Math.max(most, point[axis]), -Infinity) -
      points.reduce((least, point) => Math.min(least, point[axis]), Infinity),
  );
  return Math.max(0, ...sides) || 1;
}

export function anatomyOf(skeleton: Skeleton): Anatomy {
  const rest = new ModelSpacePose(skeleton);
  const left = findLeft(skeleton, rest);
  const forward = cross(left, UP);
  return {
    rest,
    left,
    forward,
    front: yawOf(forward) || 0,
    size: measure(rest),
    limbs: findLimbs(skeleton),
  };
}

export function limbLength(posture: ModelSpacePose, { upper, middle, end }: Limb): number {
  const bend = posture.position(middle);
  return distance(posture.position(upper), bend) + distance(bend, posture.position(end));
}
