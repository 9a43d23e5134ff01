import type { Clip, Property } from '../../../src/motion/clips/clip.js';
import { evenTimes, Recorder } from '../../../src/motion/clips/record.js';
import {
  fromDegrees,
  multiply,
  rotate,
  store,
  type Quaternion,
} from '../../../src/core/math/quat.js';
import { add, subtract, ZERO, type Vec3 } from '../../../src/core/math/vec3.js';
import { solveTwoBone } from '../../../src/motion/ik/two-bone.js';
import { ROTATION, STRIDE } from '../../../src/motion/skeleton/pose.js';
import { ModelSpacePose } from '../../../src/motion/skeleton/model-pose.js';
import { BONES, MORPHS, placeOf, SKELETON, type MorphName } from './skeleton.js';

const FRAMES_PER_SECOND = 30;

/** The character to be posed. It notes what is moved, so that a clip has tracks for nothing else. */
export class Puppet {
  readonly posture: ModelSpacePose = new ModelSpacePose(SKELETON);
  readonly moved: Map<string, [Property, number]> = new Map();

  /** Degrees about x, y and z, relative to the joint's parent. */
  turn(name: string, degrees: Vec3): void {
    const joint = this.#note('rotation', name);
    store(fromDegrees(degrees), this.posture.pose, joint * STRIDE + ROTATION);
    this.posture.refresh(joint);
  }

  /** Metres from rest, relative to the joint's parent. */
  shift(name: string, by: Vec3): void {
    const joint = this.#note('translation', name);
    by.forEach((part, axis) => (this.posture.pose[joint * STRIDE + axis] += part));
    this.posture.refresh(joint);
  }

  express(name: MorphName, weight: number): void {
    this.moved.set(name, ['morph', MORPHS.indexOf(name)]);
    this.posture.pose[SKELETON.joints.length * STRIDE + MORPHS.indexOf(name)] = weight;
  }

  /** Puts an ankle at a place in the model's space, with the knee over the toes. */
  step(side: string, ankle: Vec3, facing: Quaternion): void {
    const foot = this.#bend(
      side,
      ['UpperLeg', 'LowerLeg', 'Foot'],
      ankle,
      add(ankle, rotate(facing, [0, 0, 1]), 3),
    );
    this.posture.orient(foot, facing);
  }

  /** Puts a wrist, and aims its elbow, at places that are given at rest and move with the chest. */
  hold(side: string, wrist: Vec3, elbow: Vec3): void {
    const chest = BONES.indexOf('chest');
    const carried = (point: Vec3): Vec3 =>
      add(
        this.posture.position(chest),
        rotate(this.posture.rotation(chest), subtract(point, placeOf('chest'))),
      );
    this.#bend(side, ['UpperArm', 'LowerArm', 'Hand'], carried(wrist), carried(elbow));
  }

  #bend(side: string, parts: readonly string[], target: Vec3, pole: Vec3): number {
    const [upper, middle, end] = parts.map((part) => this.#note('rotation', side + part));
    const [tip, bend] = [{ joint: end, offset: ZERO }, { way: [1, 0, 0], known: false } as const];
    solveTwoBone(this.posture, { upper, middle, tip, target, pole, bend });
    return end;
  }

  #note(property: Property, name: string): number {
    const joint = BONES.indexOf(name);
    this.moved.set(`${property} ${name}`, [property, joint]);
    return joint;
  }
}

export function pitched(yaw: number, pitch: number): Quaternion {
  return multiply(fromDegrees([0, yaw, 0]), fromDegrees([pitch, 0, 0]));
}

/** `act` poses the puppet for a fraction of the way through the clip. */
export function film(
  name: string,
  seconds: number,
  act: (puppet: Puppet, t: number) => void,
): Clip {
  const times = evenTimes(seconds, Math.round(seconds * FRAMES_PER_SECOND));
  const frames = [...times].map((time) => {
    const puppet = new Puppet();
    act(puppet, time / seconds);
    return puppet;
  });
  const recorder = new Recorder(SKELETON, times, [...frames[0].moved.values()]);
  frames.forEach(({ posture }, key) => recorder.record(key, posture.pose));
  return recorder.finish(name);
}
