import { Random } from '../../src/core/math/random.js';
import {
  fromDegrees,
  IDENTITY,
  inverse,
  multiply,
  rotate,
  toRotationVector,
  type Quaternion,
} from '../../src/core/math/quat.js';
import { add, distance, length, ZERO, type Vec3 } from '../../src/core/math/vec3.js';

/** Ball joints along a chain one metre long. */
export const JOINTS = 7;
export const BONE = 1 / JOINTS;

export interface Trial {
  /** The clip's pose: degrees about x, y and z for each joint. */
  readonly degrees: readonly Vec3[];
  readonly pose: readonly Quaternion[];
  readonly goal: Vec3;
}

/** Solves a trial from its pose, and gives the way to read the answer. */
export type Contender = (trial: Trial) => () => readonly Quaternion[];

function tipOf(pose: readonly Quaternion[]): Vec3 {
  let [tip, rotation] = [ZERO, IDENTITY];
  for (const local of pose) {
    rotation = multiply(rotation, local);
    tip = add(tip, rotate(rotation, [0, BONE, 0]));
  }
  return tip;
}

/** Each goal is where some other pose puts the tip, so all can be reached. */
export function makeTrials(count: number, seed: number): Trial[] {
  const random = new Random(seed);
  const angles = (most: number): Vec3[] =>
    Array.from({ length: JOINTS }, () => [
      random.between(-most, most),
      random.between(-most, most),
      random.between(-most, most),
    ]);
  return Array.from({ length: count }, () => {
    const degrees = angles(25);
    return { degrees, pose: degrees.map(fromDegrees), goal: tipOf(angles(45).map(fromDegrees)) };
  });
}

/** The share within 1 mm, and the mean over trials of the joints' root-mean-square turn in degrees. */
export function judge(
  contender: Contender,
  trials: readonly Trial[],
): { reached: number; change: number } {
  let [reached, change] = [0, 0];
  for (const trial of trials) {
    const answer = contender(trial)();
    const turns = answer.map((rotation, joint) =>
      length(toRotationVector(multiply(rotation, inverse(trial.pose[joint])))),
    );
    reached += Number(distance(tipOf(answer), trial.goal) <= 1e-3);
    change += (Math.hypot(...turns) / Math.sqrt(JOINTS)) * (180 / Math.PI);
  }
  return { reached: reached / trials.length, change: change / trials.length };
}
