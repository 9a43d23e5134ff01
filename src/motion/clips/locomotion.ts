/** Works out, from its poses alone, where a clip travels and when its feet pass. */
import { hypot } from '../../core/maths.js';
import { aboutAxis, rotate, wrapAngle, yawOf } from '../geometry/quaternion.js';
import { add, distance, dot, scaled, subtract, UP, ZERO, type Vector } from '../geometry/vector.js';
import type { Anatomy } from '../skeleton/anatomy.js';
import { Posture } from '../skeleton/posture.js';
import { SIDES } from '../skeleton/roles.js';
import { pathDown, type Skeleton } from '../skeleton/skeleton.js';
import { intervalsOf, sampleClip, type Clip } from './clip.js';
import { Path, smoothPath, STILL, type Travel } from './path.js';
import { findStrides, type Strides } from './strides.js';

export interface Locomotion {
  /** Nothing for a clip that goes nowhere. */
  readonly path: Path | undefined;
  /** The joint whose keys hold the travel, or −1 where it was inferred from the feet. */
  readonly carrier: number;
  readonly strides: Strides | undefined;
  /** Whether it ends as it starts. */
  readonly loops: boolean;
}

interface Sample {
  /** Of each joint from the root down to the hips. */
  readonly places: readonly Travel[];
  readonly feet: readonly Vector[];
}

/** As fractions of the body's size: less is swaying or shuffling. */
const LEAST_TRAVEL = 0.15;
const LEAST_LEAD = 0.06;
const LOOP_TOLERANCE = 0.02;
/** Radians. */
const LEAST_TURN = 0.25;

function takeSamples(skeleton: Skeleton, anatomy: Anatomy, clip: Clip, trunk: number[]): Sample[] {
  const { rest, left } = anatomy;
  const feet = SIDES.flatMap((side) => skeleton.roles.get(`${side}Foot`) ?? []);
  const posture = new Posture(skeleton);
  const intervals = intervalsOf(clip, 60);
  let before: readonly Travel[] = trunk.map(() => STILL);
  return Array.from({ length: intervals + 1 }, (_, at) => {
    sampleClip(clip, (clip.seconds * at) / intervals, posture.pose, skeleton.joints.length);
    posture.refresh();
    before = trunk.map((joint, level): Travel => {
      // The sideways axis keeps its bearing when the body bows or rolls forward.
      const bearing = yawOf(rotate(posture.turnFrom(rest, joint), left)) - yawOf(left);
      const yaw = before[level][2] + wrapAngle(bearing - before[level][2]);
      const origin = subtract(posture.position(joint), rotate(aboutAxis(UP, yaw), rest.position(joint)));
      return [origin[0], origin[2], yaw];
    });
    return { places: before, feet: feet.length === 2 ? feet.map((foot) => posture.position(foot)) : [] };
  });
}

/** A point as seen from a place on the ground. */
function seenFrom([x, z, yaw]: Travel, point: Vector): Vector {
  return rotate(aboutAxis(UP, -yaw), subtract(point, [x, 0, z]));
}

/** A clip that walks on the spot means to travel as fast as its planted foot slides back. */
function inferVelocity(samples: readonly Sample[], seconds: number): Vector {
  const slides = [0, 1].flatMap((foot) => {
    const steps = samples.slice(1).map(({ feet }, at) => ({
      height: feet[foot][1] + samples[at].feet[foot][1],
      slide: subtract(samples[at].feet[foot], feet[foot]),
    }));
    // Even in a sprint, a foot is down for about the lowest fifth of the time.
    return steps.sort((a, b) => a.height - b.height).slice(0, Math.ceil(steps.length / 5));
  });
  const median = (axis: number): number =>
    slides.map(({ slide }) => slide[axis]).sort((a, b) => a - b)[slides.length >> 1];
  return scaled([median(0), 0, median(2)], (samples.length - 1) / seconds);
}

export function analyse(skeleton: Skeleton, anatomy: Anatomy, clip: Clip): Locomotion {
  const { seconds } = clip;
  const { size, forward } = anatomy;
  const hips = skeleton.roles.get('hips') ?? (skeleton.parents.length ? 0 : -1);
  if (hips < 0 || seconds <= 0) return { path: undefined, carrier: -1, strides: undefined, loops: true };
  const trunk = pathDown(skeleton.parents, -1, hips);
  const samples = takeSamples(skeleton, anatomy, clip, trunk);
  const [first, last] = [samples[0], samples[samples.length - 1]];
  const level = trunk.findIndex((_, at) => {
    const [[x, z, yaw], [endX, endZ, endYaw]] = [first.places[at], last.places[at]];
    // A capture may stand still, but far from the origin.
    const furthest = Math.max(hypot(endX - x, endZ - z), hypot(x, z) / 3);
    return skeleton.roles.has('hips') && (furthest > LEAST_TRAVEL * size || Math.abs(endYaw - yaw) > LEAST_TURN);
  });
  const points = samples.map(({ places }) => places[level] ?? STILL);
  const feet = samples.map((sample, at) => sample.feet.map((foot) => seenFrom(points[at], foot)));
  const loops = feet[0].every((foot, side) => distance(foot, feet[feet.length - 1][side]) < LOOP_TOLERANCE * size);
  const leads = feet.map(([left = ZERO, right = ZERO]) => dot(subtract(left, right), forward));
  const strides = findStrides(leads, seconds, loops, LEAST_LEAD * size);
  if (level >= 0) {
    // Hips sway as they travel, and the sway belongs to the pose. A root above them does not.
    const window = trunk[level] === hips ? (strides?.seconds ?? 1) : 0;
    const path = new Path(smoothPath(points, (window / seconds) * (points.length - 1), loops), seconds);
    return { path, carrier: trunk[level], strides, loops };
  }
  const [x, , z] = strides && loops ? add(ZERO, inferVelocity(samples, seconds), seconds) : ZERO;
  const path = hypot(x, z) > LEAST_TRAVEL * size ? new Path([STILL, [x, z, 0]], seconds) : undefined;
  return { path, carrier: -1, strides, loops };
}
