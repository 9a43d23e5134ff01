import { createModel } from '../create-model.js';
import { inverse, multiply, toRotationVector, type Quaternion } from '../../core/math/quat.js';
import { length, type Vec3 } from '../../core/math/vec3.js';
import { Random } from '../../core/math/random.js';
import { fromDegrees, rotate, IDENTITY } from '../../core/math/quat.js';
import type { Character } from '../character.js';

export const degreesBetween = (a: Quaternion, b: Quaternion) =>
  (length(toRotationVector(multiply(a, inverse(b)))) * 180) / Math.PI;

/** A joint's turn about z, relative to its parent. */
export function angleOf(character: Character, joint: string) {
  const at = character.model.skeleton.joints.indexOf(joint) * 10;
  const pose = character.pose();
  return (
    (toRotationVector([pose[at + 3], pose[at + 4], pose[at + 5], pose[at + 6]])[2] * 180) / Math.PI
  );
}

export const held = (rotation: Vec3 | Quaternion, seconds = 1) => ({
  times: [0, seconds],
  rotation: [rotation, rotation],
});
export const sweep = (from: number, to: number, seconds = 1) => ({
  times: [0, seconds],
  rotation: [[0, 0, from] as const, [0, 0, to] as const],
});

/** Joints j0, j1, … up the y axis. With a seed, each has its own random axes, which must not matter. */
export function chain(lengths: number[], clips = {}, seed?: number) {
  const random = new Random(seed ?? 0);
  let above = IDENTITY;
  const joints = [0, ...lengths].map((size, index) => {
    const own = seed
      ? fromDegrees([
          random.between(-180, 180),
          random.between(-180, 180),
          random.between(-180, 180),
        ])
      : IDENTITY;
    const joint = {
      name: `j${index}`,
      parent: index ? `j${index - 1}` : undefined,
      translation: rotate(inverse(above), [0, size, 0]),
      rotation: multiply(inverse(above), own),
    };
    above = own;
    return joint;
  });
  return createModel({ joints, clips });
}

export function run(character: { step(): void }, steps: number, after?: (step: number) => void) {
  for (let step = 0; step < steps; step++) {
    character.step();
    after?.(step);
  }
}

/** The most that any joint turned, relative to its parent, between two poses. */
export function poseChange(a: Float64Array, b: Float64Array, joints: number) {
  const at = (pose: Float64Array, joint: number) =>
    [...pose.subarray(joint * 10 + 3, joint * 10 + 7)] as unknown as Quaternion;
  return Math.max(
    ...Array.from({ length: joints }, (_, joint) => degreesBetween(at(a, joint), at(b, joint))),
  );
}

/** Steps a character, and returns the largest turn of any joint in any one step. */
export function largestStep(character: Character, steps: number, after?: (step: number) => void) {
  let [last, largest] = [character.pose().slice(), 0];
  run(character, steps, (step) => {
    const pose = character.pose().slice();
    largest = Math.max(largest, poseChange(last, pose, character.model.skeleton.joints.length));
    last = pose;
    after?.(step);
  });
  return largest;
}
