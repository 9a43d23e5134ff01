import { distance, type Vec3 } from '../../core/math/vec3.js';
import type { ModelSpacePose } from './model-pose.js';
import { isWithin } from './skeleton.js';

/** No limb has more joints than this, so no chain is followed further. */
const MAX_CHAIN = 24;

/** A posed skeleton as branches with lengths, in which to look for the parts of a body. */
export class Tree {
  readonly parents: Int32Array;
  readonly children: readonly (readonly number[])[];
  /** The length of the longest way down from each joint. */
  readonly reach: Float64Array;
  /** False for a mesh, an End Site or the like, which plays no role. */
  readonly isBone: (joint: number) => boolean;
  /** Where a joint is, in model space. */
  readonly at: (joint: number) => Vec3;
  readonly #next: Int32Array;

  constructor(posture: ModelSpacePose, isBone: (joint: number) => boolean) {
    const parents = (this.parents = posture.parents);
    const children = (this.children = Array.from(parents, (): number[] => []));
    this.isBone = isBone;
    this.at = (joint): Vec3 => posture.position(joint);
    this.reach = new Float64Array(parents.length);
    this.#next = new Int32Array(parents.length).fill(-1);
    for (let joint = parents.length - 1; joint >= 0; joint--) {
      const parent = parents[joint];
      if (parent < 0) continue;
      children[parent].push(joint);
      const reach = this.reach[joint] + distance(this.at(joint), this.at(parent));
      if (reach >= this.reach[parent]) [this.reach[parent], this.#next[parent]] = [reach, joint];
    }
  }

  /** The joints on the longest way down from one, itself first. */
  longestFrom(joint: number): number[] {
    const chain: number[] = [];
    for (let at = joint; at >= 0 && chain.length < MAX_CHAIN; at = this.#next[at]) chain.push(at);
    return chain;
  }

  /** All that hangs from a joint. */
  below(joint: number): number[] {
    const joints: number[] = [];
    for (let at = joint + 1; this.parents[at] >= joint; at++) joints.push(at);
    return joints;
  }

  hangsFrom(joint: number, ancestor: number): boolean {
    return joint !== ancestor && isWithin(this.parents, joint, ancestor);
  }
}
