import type { Object3D } from 'three';
import { ROTATION, SCALE, STRIDE, type Pose } from '../../../motion/skeleton/pose.js';
import type { Skeleton } from '../../../motion/skeleton/skeleton.js';
import { findObjects, findWeights } from './find-objects.js';
import { keepRest } from './rest.js';

/** Blending a pose with itself moves it by less than this. */
const STILL = 1e-6;

/** Writes poses to objects. What stays at rest is left alone, so that other code can move it. */
export class PoseWriter {
  /** For each joint, its object; for each morph, the lists of weights that it is in. */
  readonly objects: readonly (Object3D | undefined)[];
  readonly weights: number[][][];
  /** At the start of each part of a pose: 1 if the last call wrote it. */
  readonly written: Uint8Array;
  readonly #skeleton: Skeleton;
  /** At the start of each part of a pose: 1 if it was last written away from rest, or never. */
  readonly #moved: Uint8Array;

  constructor(root: Object3D, skeleton: Skeleton) {
    this.#skeleton = skeleton;
    this.objects = findObjects(root, skeleton);
    this.weights = findWeights(this.objects, skeleton.morphs);
    root.traverse((object) => object === root || keepRest(object));
    this.written = new Uint8Array(skeleton.rest.length);
    this.#moved = new Uint8Array(skeleton.rest.length).fill(1);
  }

  write(pose: Pose): void {
    const { joints, morphs } = this.#skeleton;
    this.objects.forEach((object, joint) => {
      if (!object) return;
      const at = joint * STRIDE;
      if (this.#isDue(pose, at, 3)) object.position.fromArray(pose, at);
      if (this.#isDue(pose, at + ROTATION, 4)) object.quaternion.fromArray(pose, at + ROTATION);
      if (this.#isDue(pose, at + SCALE, 3)) object.scale.fromArray(pose, at + SCALE);
    });
    morphs.forEach(({ target }, morph) => {
      const at = joints.length * STRIDE + morph;
      if (!this.#isDue(pose, at, 1)) return;
      for (const weights of this.weights[morph]) weights[target] = pose[at];
    });
  }

  #isDue(pose: Pose, at: number, width: number): boolean {
    const { rest } = this.#skeleton;
    let isMoved = false;
    for (let part = at; part < at + width; part++)
      isMoved ||= Math.abs(pose[part] - rest[part]) > STILL;
    const isDue = isMoved || this.#moved[at] === 1;
    this.#moved[at] = Number(isMoved);
    this.written[at] = Number(isDue);
    return isDue;
  }
}
