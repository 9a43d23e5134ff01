/**
 * Analytic two-bone IK. The law of cosines says how far the middle joint sticks out of the line from
 * root to target; the pole, or the bend that the limb has already, says to which side.
 */
import { atan2, clamp, exp, smoothstep } from '../../core/math/scalar.js';
import {
  aboutAxis,
  fromUnitVectors,
  inverse,
  multiply,
  quat,
  quaternionAt,
  rotate,
  store,
  twistAbout,
  type Quaternion,
} from '../../core/math/quat.js';
import {
  projectOnPlane,
  add,
  cross,
  distance,
  dot,
  length,
  perpendicular,
  scaled,
  subtract,
  unit,
  vec3,
  ZERO,
  type Vec3,
} from '../../core/math/vec3.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import { ModelSpacePose } from '../skeleton/model-pose.js';
import { pathDown } from '../skeleton/skeleton.js';
import { chainLength, locate, type JointPoint } from './joint-point.js';

/** The way that the middle joint goes when a straight limb bends. */
export interface Bend {
  readonly way: Vec3;
  /** False for a mere guess, which gives way to any bend that the pose has. */
  readonly known: boolean;
}

/** Points and directions are in model space. */
export interface TwoBoneJob {
  readonly upper: number;
  readonly middle: number;
  /** The end of the lower bone. */
  readonly tip: JointPoint;
  readonly target: Vec3;
  /** A point for the middle joint to aim at. By default it keeps the side that it has. */
  readonly pole?: Vec3 | undefined;
  readonly bend: Bend;
  /** The last part of full reach, from 0 to 1, over which the limb eases straight. Default 0. */
  readonly soften?: number | undefined;
}

/** As a share of the limb's length: within this of straight, the side of the bend is mere noise. */
const NEARLY_STRAIGHT = 0.03;
/** Within this, a bulge to the side or back is how the limb locks, and not how it goes on to bend. */
const LOCKED = 0.15;
/** Within this, a bulge is a file's rounding. */
export const STRAIGHT = 1e-4;
/** Working space, so that a solve allocates nothing. No value in it outlives a call. */
const work = {
  tip: vec3(),
  root: vec3(),
  upperBone: vec3(),
  lowerBone: vec3(),
  line: vec3(),
  aim: vec3(),
  side: vec3(),
  natural: vec3(),
  newUpper: vec3(),
  spare: vec3(),
  swing: quat(),
  turn: quat(),
};
const HALVINGS = 24;
/** The sine of the angle within which a pole is too near the line of the limb to steer it. */
const NEARLY_IN_LINE = 0.1;

/** The distance to go for: the one wanted, until near full reach, which it then only tends to. */
export function softened(wanted: number, reach: number, soften: number): number {
  const zone = reach * soften;
  const past = wanted - (reach - zone);
  return zone > 0 && past > 0 ? reach - zone * exp(-past / zone) : wanted;
}

/**
 * The side to which the middle joint is to stick out, by the distance `out`, at right angles to the
 * limb's present `line`. A limb that needs no more bend than it has keeps its side.
 */
function sideOf(upperBone: Vec3, line: Vec3, reach: number, out: number, bend: Bend): Vec3 {
  const bulge = projectOnPlane(upperBone, line, work.side);
  const natural = unit(
    projectOnPlane(bend.way, line, work.natural),
    perpendicular(line, work.spare),
    work.natural,
  );
  const share = length(bulge) / reach;
  const push = bend.known
    ? Math.max(
        NEARLY_STRAIGHT * doubt(share, NEARLY_STRAIGHT),
        (out / reach - share) * doubt(share, LOCKED),
      )
    : STRAIGHT * doubt(share, STRAIGHT);
  return unit(add(bulge, natural, push * reach, work.side), natural, work.side);
}

function doubt(share: number, within: number): number {
  return 1 - smoothstep(share / within);
}

/** Bends a limb so that its tip comes as near to the target as it can. Bone axes do not matter. */
export function solveTwoBone(posture: ModelSpacePose, job: TwoBoneJob): void {
  if (posture.isSkewed(posture.parents[job.tip.joint])) bendStretched(posture, job);
  else bendRigidly(posture, job);
}

/**
 * Under uneven scale, the upper bone still turns rigidly in its parent's space, so the limb is solved
 * there. How far to bend it, which stretches the lower bone, is found by halving.
 */
function bendStretched(posture: ModelSpacePose, job: TwoBoneJob): void {
  const path = pathDown(posture.parents, job.upper, job.tip.joint);
  const start = new Float64Array(path.length * STRIDE);
  path.forEach((joint, at) =>
    start.set(posture.pose.subarray(joint * STRIDE, (joint + 1) * STRIDE), at * STRIDE),
  );
  start.fill(0, 0, ROTATION);
  const limb = new ModelSpacePose({
    parents: Int32Array.from(path, (_, at) => at - 1),
    rest: start,
  });
  const within = (way: Vec3): Vec3 => posture.within(posture.parents[job.upper], way);
  const fromRoot = (point: Vec3): Vec3 => within(subtract(point, posture.position(job.upper)));
  const offset = subtract(locate(posture, job.tip), posture.position(job.tip.joint));
  const joint = path.length - 1;
  const tip = { joint, offset: rotate(inverse(limb.rotation(joint)), within(offset)) };
  const [middle, target] = [path.indexOf(job.middle), fromRoot(job.target)];
  const pole = job.pole && fromRoot(job.pole);
  const bend = { ...job.bend, way: unit(within(job.bend.way)) };
  const aim = unit(target, unit(locate(limb, tip)));
  const spanAt = (asked: number): number => {
    limb.pose.set(start);
    limb.refresh();
    bendRigidly(limb, { upper: 0, middle, tip, pole, bend, target: scaled(aim, asked) });
    return length(locate(limb, tip));
  };
  let [low, high] = [0, chainLength(limb, 0, tip)];
  const span = softened(length(target), spanAt(high), job.soften ?? 0);
  for (let halving = 0; halving < HALVINGS; halving++) {
    if (spanAt((low + high) / 2) < span) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  limb.turn(0, fromUnitVectors(locate(limb, tip), aim));
  for (const at of [0, middle])
    store(
      quaternionAt(limb.pose, at * STRIDE + ROTATION),
      posture.pose,
      path[at] * STRIDE + ROTATION,
    );
  posture.refresh(job.upper);
}

function bendRigidly(posture: ModelSpacePose, job: TwoBoneJob): void {
  const { upper, middle, target, pole } = job;
  const { spare, swing, side, turn } = work;
  const tip = locate(posture, job.tip, work.tip);
  const root = posture.position(upper, work.root);
  const joint = posture.position(middle, spare);
  const upperBone = subtract(joint, root, work.upperBone);
  const lowerBone = subtract(tip, joint, work.lowerBone);
  const first = length(upperBone);
  const second = length(lowerBone);
  const reach = first + second;
  if (!(reach > 1e-12)) return;
  const folded = unit(upperBone, unit(lowerBone, ZERO, spare), spare);
  const line = unit(subtract(tip, root, work.line), folded, work.line);
  const aim = unit(subtract(target, root, work.aim), line, work.aim);
  const span = clamp(
    softened(distance(root, target), reach, job.soften ?? 0),
    Math.abs(first - second),
    reach,
  );
  const along = span > 1e-12 ? (first * first - second * second + span * span) / (2 * span) : 0;
  const out = Math.sqrt(Math.max(0, first * first - along * along));

  fromUnitVectors(line, aim, swing);
  rotate(swing, sideOf(upperBone, line, reach, out, job.bend), side);
  if (pole) {
    const toward = projectOnPlane(unit(subtract(pole, root)), aim);
    const angle = atan2(dot(cross(side, toward), aim), dot(side, toward));
    const twist = aboutAxis(aim, angle * smoothstep(length(toward) / NEARLY_IN_LINE));
    multiply(twist, swing, swing);
    rotate(twist, side, side);
  }
  const newUpper = add(scaled(aim, along, spare), side, out, work.newUpper);
  multiply(fromUnitVectors(rotate(swing, upperBone, spare), newUpper, turn), swing, turn);
  posture.turn(upper, turn);
  const newLower = subtract(scaled(aim, span, spare), newUpper, spare);
  posture.turn(middle, fromUnitVectors(rotate(turn, lowerBone, work.lowerBone), newLower, turn));
}

/**
 * Keeps a solved limb from spinning about its own line by more than `most` radians, as it would in
 * passing its pole, or the point opposite to where the clip has it. The tip stays. `last` is what
 * the call before returned: the upper bone's rotation against its parent's.
 */
export function limitSwivel(
  posture: ModelSpacePose,
  { upper, tip }: TwoBoneJob,
  last: Quaternion | undefined,
  most: number,
): Quaternion {
  const above = posture.rotation(posture.parents[upper]);
  if (last) {
    const line = unit(subtract(locate(posture, tip), posture.position(upper)));
    const swivel = twistAbout(
      multiply(posture.rotation(upper), inverse(multiply(above, last))),
      line,
    );
    const excess = swivel - clamp(swivel, -most, most);
    if (excess) posture.turn(upper, aboutAxis(line, -excess));
  }
  return multiply(inverse(above), posture.rotation(upper));
}
