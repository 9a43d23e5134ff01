import { acos, clamp } from '../../core/math/scalar.js';
import {
  aboutAxis,
  fromUnitVectors,
  inverse,
  multiply,
  quat,
  rotate,
  twistAbout,
  wrapAngle,
  type Quaternion,
  type QuaternionOut,
} from '../../core/math/quat.js';
import {
  cross,
  dot,
  perpendicular,
  unit,
  vec3,
  vectorAt,
  ZERO,
  type Vec3,
  type Vec3Out,
} from '../../core/math/vec3.js';
import type { Limit } from './rules.js';

/** A way in which a joint can turn, in its parent's space. */
export interface Freedom {
  readonly axis: Vec3Out;
  /** 1 if it is against its limit going forward, −1 going back, and otherwise 0. */
  blocked: number;
}

/** Radians within which a joint is against its limit. */
const TOUCHING = 1e-7;

/** Working space, as a solve confines each joint at each of its steps. */
const work = {
  turn: quat(),
  other: quat(),
  bone: vec3(),
  outward: vec3(),
  spare: vec3(),
  freedoms: [0, 1, 2].map((): Freedom => ({ axis: vec3(), blocked: 0 })),
};

/** Measured from the middle of the range, so that one which spans ±180° is like any other. */
function twistFromCentre(turn: Quaternion, axis: Vec3, { centre }: Limit): number {
  return wrapAngle(twistAbout(turn, axis) - centre);
}

function blockedAt(twist: number, { spread }: Limit): number {
  if (spread >= Math.PI) return 0;
  return Math.abs(twist) > spread - TOUCHING ? Math.sign(twist) : 0;
}

function put(freedom: Freedom, axis: Vec3, blocked: number): void {
  vectorAt(axis, 0, freedom.axis);
  freedom.blocked = blocked;
}

/**
 * Brings a rotation to the nearest within a limit. Returns the three ways in which the joint can turn
 * from there, which are reused; one that it lacks has no axis.
 */
export function confine(rotation: QuaternionOut, limit: Limit): readonly Freedom[] {
  const { rest, axis, spread, cone } = limit;
  const { turn, other, bone, outward, freedoms } = work;
  multiply(rotation, inverse(rest, turn), turn);
  const twist = spread < Math.PI || cone ? twistFromCentre(turn, cone?.bone ?? axis, limit) : 0;
  const excess = clamp(twist, -spread, spread) - twist;
  put(freedoms[1], ZERO, 0);
  put(freedoms[2], ZERO, 0);
  if (cone) {
    rotate(turn, cone.bone, bone);
    unit(cross(axis, bone, outward), perpendicular(axis, work.spare), outward);
    const swing = acos(dot(axis, bone));
    if (swing > cone.angle || excess) {
      rotate(aboutAxis(outward, Math.min(swing, cone.angle), turn), axis, bone);
      aboutAxis(cone.bone, limit.centre + twist + excess, other);
      multiply(multiply(fromUnitVectors(cone.bone, bone, turn), other, turn), rest, rotation);
    }
    if (cone.angle >= TOUCHING) {
      put(freedoms[1], outward, Number(swing > cone.angle - TOUCHING && cone.angle < Math.PI));
      put(freedoms[2], cross(bone, outward, work.spare), 0);
    }
  } else if (excess) multiply(aboutAxis(axis, excess, turn), rotation, rotation);
  if (spread < TOUCHING) put(freedoms[0], ZERO, 0);
  else put(freedoms[0], cone ? bone : axis, blockedAt(twist, limit));
  return freedoms;
}
