import { atan2, clamp, exp, smoothstep } from '../../core/maths.js';
import { aboutAxis, between, multiply, rotate } from '../geometry/quaternion.js';
import {
  across,
  add,
  cross,
  distance,
  dot,
  length,
  perpendicular,
  scaled,
  subtract,
  unit,
  type Vector,
} from '../geometry/vector.js';
import type { Posture } from '../skeleton/posture.js';

/** Points and directions are in model space. */
export interface TwoBoneJob {
  readonly upper: number;
  readonly middle: number;
  /** The end of the lower bone, as it lies now. */
  readonly tip: Vector;
  readonly target: Vector;
  /** A point for the middle joint to aim at. By default it keeps the side that it has. */
  readonly pole?: Vector | undefined;
  /** The way the middle joint goes when a straight limb bends. By default any. */
  readonly bend?: Vector | undefined;
  /** The last part of full reach, from 0 to 1, over which the limb eases straight. Default 0. */
  readonly soften?: number | undefined;
}

/** As a share of the limb's length: within this of straight, the side of the bend is mere noise. */
const NEARLY_STRAIGHT = 0.03;
/** The sine of the angle within which a pole is too near the line of the limb to steer it. */
const NEARLY_IN_LINE = 0.1;

/** The distance to go for: the one wanted, until near full reach, which it then only tends to. */
export function softened(wanted: number, reach: number, soften: number): number {
  const zone = reach * soften;
  const past = wanted - (reach - zone);
  return zone > 0 && past > 0 ? reach - zone * exp(-past / zone) : wanted;
}

/** The side to which the middle joint sticks out now, at right angles to `line`. */
function sideOf(upperBone: Vector, line: Vector, reach: number, bend: Vector | undefined): Vector {
  const bulge = across(upperBone, line);
  const natural = bend ? unit(across(bend, line), perpendicular(line)) : perpendicular(line);
  const doubt = 1 - smoothstep(length(bulge) / (reach * NEARLY_STRAIGHT));
  // With no bend known, any bulge at all is a better guide than an arbitrary direction.
  return unit(bend ? add(bulge, natural, doubt * reach * NEARLY_STRAIGHT) : bulge, natural);
}

/** Bends a limb so that its tip comes as near to the target as it can. Bone axes do not matter. */
export function solveTwoBone(posture: Posture, job: TwoBoneJob): void {
  const { upper, middle, tip, target, pole } = job;
  const [root, joint] = [posture.position(upper), posture.position(middle)];
  const [upperBone, lowerBone] = [subtract(joint, root), subtract(tip, joint)];
  const [first, second] = [length(upperBone), length(lowerBone)];
  const reach = first + second;
  if (!(reach > 1e-12)) return;
  const line = unit(subtract(tip, root), unit(upperBone, unit(lowerBone)));
  const aim = unit(subtract(target, root), line);
  const span = clamp(
    softened(distance(root, target), reach, job.soften ?? 0),
    Math.abs(first - second),
    reach,
  );

  let swing = between(line, aim);
  let side = rotate(swing, sideOf(upperBone, line, reach, job.bend));
  if (pole) {
    const toward = across(unit(subtract(pole, root)), aim);
    const angle = atan2(dot(cross(side, toward), aim), dot(side, toward));
    const twist = aboutAxis(aim, angle * smoothstep(length(toward) / NEARLY_IN_LINE));
    [swing, side] = [multiply(twist, swing), rotate(twist, side)];
  }
  const along = span > 1e-12 ? (first * first - second * second + span * span) / (2 * span) : 0;
  const out = Math.sqrt(Math.max(0, first * first - along * along));
  const newUpper = add(scaled(aim, along), side, out);
  const upperTurn = multiply(between(rotate(swing, upperBone), newUpper), swing);
  posture.turn(upper, upperTurn);
  posture.turn(
    middle,
    between(rotate(upperTurn, lowerBone), subtract(scaled(aim, span), newUpper)),
  );
}
