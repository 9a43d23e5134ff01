import type { Poses } from '../../../motion/poses.js';
import { findObjects } from './find-objects.js';
import { rootOf, type Loaded } from './loaded.js';

/** A troupe, a character, or anything else that can say where its joints are. */
export interface PoseSource {
  poses(): Poses;
}

/**
 * Makes clones of a model follow the copies of a troupe, for when each must be an object of its
 * own. Returns the function to call each frame. It sets the bones' world matrices, not their
 * `position` or `quaternion`.
 */
export function drive(clones: readonly Loaded[], source: PoseSource): () => void {
  const first = source.poses();
  const targets = clones.flatMap((clone) =>
    findObjects(rootOf(clone), first).map((object) => {
      if (object) object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
      return object?.matrixWorld.elements;
    }),
  );
  return () => {
    const { matrices } = source.poses();
    const count = Math.min(targets.length, matrices.length / 16);
    for (let joint = 0; joint < count; joint++) {
      const elements = targets[joint];
      if (!elements) continue;
      // The bottom row never changes.
      for (let part = 0, at = joint * 16; part < 16; part += 4, at += 4) {
        elements[part] = matrices[at];
        elements[part + 1] = matrices[at + 1];
        elements[part + 2] = matrices[at + 2];
      }
    }
  };
}
