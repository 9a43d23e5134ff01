import type { Object3D, Vector3 } from 'three';
import type { Face } from '../../../motion/face/face.js';
import type { Setup } from '../../../motion/setup.js';
import { ROTATION, STRIDE, type Pose } from '../../../motion/skeleton/pose.js';
import type { PoseWriter } from './pose-writer.js';
import {
  normalizedBones,
  type Bind,
  type NormalizedBone,
  type Vrm,
  type VrmExpression,
} from './three-vrm.js';

const links = new WeakMap<Vrm, ThreeVrmLink>();

/** Where an object is in the space of a root above it. */
function placeInRoot(object: Object3D | undefined, root: Object3D, out: Vector3): void {
  out.setScalar(0);
  for (let at = object; at && at !== root; at = at.parent ?? undefined)
    out.multiply(at.scale).applyQuaternion(at.quaternion).add(at.position);
}

/**
 * `vrm.update()` copies three-vrm's normalised bones over the real ones, rebuilds each morph target
 * that an expression binds, and swings the springs. This keeps those in step with a character, so
 * that the call changes nothing, and what the user sets through three-vrm still shows.
 */
export class ThreeVrmLink {
  readonly #vrm: Vrm;
  readonly #writer: PoseWriter;
  readonly #bones: readonly NormalizedBone[];
  /** For each of the face's expressions that three-vrm has: that, and the weight that it was last given. */
  readonly #expressions: readonly { index: number; expression: VrmExpression; given: number }[];
  /** For each morph, what clips and the like add to the expressions' share. */
  readonly #rest: Float64Array;
  readonly #firstMorph: number;
  readonly #undo: (() => void)[] = [];

  constructor(vrm: Vrm, writer: PoseWriter, { rig, face, springs }: Setup) {
    const { skeleton } = rig;
    const { objects } = writer;
    const theirs = vrm.expressionManager?.expressions ?? [];
    links.get(vrm)?.release();
    links.set(vrm, this);
    this.#vrm = vrm;
    this.#writer = writer;
    this.#bones = normalizedBones(skeleton, vrm, objects);
    this.#expressions = theirs.flatMap((expression) => {
      const index = (skeleton.avatar?.expressions ?? []).findIndex(
        ({ name }) => name === expression.expressionName,
      );
      return index < 0 ? [] : [{ index, expression, given: 0 }];
    });
    this.#rest = new Float64Array(skeleton.morphs.length);
    this.#firstMorph = rig.joints * STRIDE;

    const bound = new Set(
      this.#expressions.flatMap(({ index }) =>
        face.expressions[index].morphs.map(({ morph }) => morph),
      ),
    );
    const adder: Bind = {
      applyWeight: () => {
        for (const morph of bound)
          for (const weights of writer.weights[morph])
            weights[skeleton.morphs[morph].target] += this.#rest[morph];
      },
      clearAppliedWeight: () => undefined,
    };
    theirs.at(-1)?.addBind(adder);
    this.#undo.push(() => theirs.at(-1)?.deleteBind(adder));

    const swung = new Set<Object3D | undefined>(springs.map(({ joint }) => objects[joint]));
    const manager = vrm.springBoneManager;
    for (const joint of [...(manager?.joints ?? [])].filter(({ bone }) => swung.has(bone))) {
      manager?.deleteJoint(joint);
      // three-vrm turns this off, as it makes the matrix itself.
      joint.bone.matrixAutoUpdate = true;
      this.#undo.push(() => manager?.addJoint(joint));
    }
  }

  /** Call after the pose has been written to the objects. */
  write(pose: Pose, { asked, shown, rig }: Face): void {
    const { written, objects } = this.#writer;
    for (const bone of this.#bones) {
      const at = bone.joint * STRIDE;
      if (written[at + ROTATION]) bone.follow(pose);
      if (bone.isHips && written[at])
        placeInRoot(objects[bone.joint], this.#vrm.scene, bone.twin.position);
    }
    const rest = this.#rest;
    for (let morph = 0; morph < rest.length; morph++) rest[morph] = pose[this.#firstMorph + morph];
    for (const each of this.#expressions) {
      const { index, expression } = each;
      if (asked[index] || each.given) expression.weight = each.given = asked[index];
      for (const { morph, weight } of rig.expressions[index].morphs)
        rest[morph] -= weight * shown[index];
    }
    this.#vrm.expressionManager?.update();
  }

  /** Hands the springs and the face back to three-vrm. */
  release(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }
}
