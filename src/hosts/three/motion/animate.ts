import { Quaternion, Vector3, type Object3D } from 'three';
import { RADIANS_PER_DEGREE } from '../../../core/maths.js';
import type { Snapshot } from '../../../core/snapshot.js';
import { Character } from '../../../motion/character.js';
import { twistAbout } from '../../../motion/geometry/quaternion.js';
import { UP } from '../../../motion/geometry/vector.js';
import type { Model } from '../../../motion/model.js';
import type { CharacterChanges, CharacterOptions } from '../../../motion/options.js';
import { ROTATION, SCALE, STRIDE } from '../../../motion/skeleton/pose.js';
import { findObjects } from './find-objects.js';
import { meshesOf, rootOf, type Loaded } from './loaded.js';
import { modelOf } from './model-of.js';

export interface AnimateOptions extends Omit<CharacterOptions, 'model'> {
  /** For clips from elsewhere, or to share one model among clones. Default: `modelOf(loaded)`. */
  readonly model?: Model;
}

function placementOf({ position, quaternion, scale }: Object3D): CharacterChanges {
  return {
    at: position.toArray(),
    facing: twistAbout(quaternion.toArray(), UP) / RADIANS_PER_DEGREE,
    scale: Math.min(1e6, Math.max(1e-6, scale.y)),
  };
}

/** A character that writes its pose to an object. Either of the two may move the other. */
class ObjectCharacter extends Character {
  readonly #root: Object3D;
  readonly #objects: readonly (Object3D | undefined)[];
  /** How the root lay when it was last looked at, so that a move by the user shows. */
  readonly #seen = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() };
  #facing: number;

  constructor(root: Object3D, options: CharacterOptions) {
    super({ ...placementOf(root), ...options });
    this.#root = root;
    this.#objects = findObjects(root, this.model.skeleton);
    this.#facing = placementOf(root).facing ?? 0;
    if (options.scale) root.scale.setScalar(options.scale);
    this.#write();
  }

  override advance(seconds: number): void {
    this.#during(() => super.advance(seconds));
  }

  override step(): void {
    this.#during(() => super.step());
  }

  override seek(time: number): void {
    this.#during(() => super.seek(time));
  }

  override restore(snapshot: Snapshot): void {
    super.restore(snapshot);
    this.#write();
  }

  override set(changes: CharacterChanges): void {
    this.#during(() => super.set(changes));
    if (changes.scale) this.#root.scale.setScalar(changes.scale);
  }

  #during(change: () => void): void {
    const [root, seen] = [this.#root, this.#seen];
    const { at, facing, scale } = placementOf(root);
    if (!root.position.equals(seen.position)) super.set({ at });
    if (!root.scale.equals(seen.scale)) super.set({ scale });
    if (!root.quaternion.equals(seen.quaternion))
      super.set({ facing: (this.#facing = facing ?? 0) });
    change();
    this.#write();
  }

  #write(): void {
    const [root, seen, pose] = [this.#root, this.#seen, this.pose()];
    const { joints, morphs } = this.model.skeleton;
    this.#objects.forEach((object, joint) => {
      object?.position.fromArray(pose, joint * STRIDE);
      object?.quaternion.fromArray(pose, joint * STRIDE + ROTATION);
      object?.scale.fromArray(pose, joint * STRIDE + SCALE);
    });
    morphs.forEach(({ joint, target }, morph) => {
      const object = this.#objects[joint];
      for (const { morphTargetInfluences: weights } of object ? meshesOf(object) : []) {
        if (weights) weights[target] = pose[joints.length * STRIDE + morph];
      }
    });
    const { facing } = this;
    // Turning by the difference keeps any tilt that the user gave the root.
    if (facing !== this.#facing)
      root.rotateOnWorldAxis(new Vector3(...UP), (facing - this.#facing) * RADIANS_PER_DEGREE);
    this.#facing = facing;
    seen.position.copy(root.position.fromArray(this.position));
    seen.quaternion.copy(root.quaternion);
    seen.scale.copy(root.scale);
  }
}

/**
 * Brings a loaded model to alive: call `advance` on the result each frame. Places and goals are in
 * the space of the object's parent.
 */
export function animate(loaded: Loaded, options: AnimateOptions = {}): Character {
  return new ObjectCharacter(rootOf(loaded), {
    ...options,
    model: options.model ?? modelOf(loaded),
  });
}
