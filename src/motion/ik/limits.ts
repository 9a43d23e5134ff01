import { acos, clamp } from '../../core/math/scalar.js';
import {
  aboutAxis,
  fromUnitVectors,
  inverse,
  multiply,
  rotate,
  twistAbout,
  wrapAngle,
  type Quaternion,
} from '../../core/math/quat.js';
import { cross, dot, perpendicular, unit, type Vec3 } from '../../core/math/vec3.js';
import type { Limit } from './rules.js';

/** A way in which a joint can turn, in its parent's space. */
export interface Freedom {
  readonly axis: Vec3;
  /** 1 if it is against its limit going forward, −1 going back, and otherwise 0. */
  readonly blocked: number;
}

/** Radians within which a joint is against its limit. */
const TOUCHING = 1e-7;

/** Measured from the middle of the range, so that one which spans ±180° is like any other. */
function twistFromCentre(turn: Quaternion, axis: Vec3, { centre }: Limit): number {
  return wrapAngle(twistAbout(turn, axis) - centre);
}

function blockedAt(twist: number, { spread }: Limit): number {
  if (spread >= Math.PI) return 0;
  return Math.abs(twist) > spread - TOUCHING ? Math.sign(twist) : 0;
}

/** The nearest rotation within a limit, and the ways in which the joint can turn from there. */
export function confine(rotation: Quaternion, limit: Limit): [Quaternion, Freedom[]] {
  const { rest, axis, spread, cone } = limit;
  const turn = multiply(rotation, inverse(rest));
  const twist = twistFromCentre(turn, cone?.bone ?? axis, limit);
  const excess = clamp(twist, -spread, spread) - twist;
  const about = (line: Vec3): Freedom[] =>
    spread < TOUCHING ? [] : [{ axis: line, blocked: blockedAt(twist, limit) }];
  if (!cone) return [excess ? multiply(aboutAxis(axis, excess), rotation) : rotation, about(axis)];

  let bone = rotate(turn, cone.bone);
  const outward = unit(cross(axis, bone), perpendicular(axis));
  const swing = acos(dot(axis, bone));
  let confined = rotation;
  if (swing > cone.angle || excess) {
    bone = rotate(aboutAxis(outward, Math.min(swing, cone.angle)), axis);
    const twisted = aboutAxis(cone.bone, limit.centre + twist + excess);
    confined = multiply(multiply(fromUnitVectors(cone.bone, bone), twisted), rest);
  }
  if (cone.angle < TOUCHING) return [confined, about(bone)];
  const blocked = Number(swing > cone.angle - TOUCHING && cone.angle < Math.PI);
  return [
    confined,
    [...about(bone), { axis: outward, blocked }, { axis: cross(bone, outward), blocked: 0 }],
  ];
}
