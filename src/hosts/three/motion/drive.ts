import { AstirError, quote } from '../../../core/error.js';
import type { Poses } from '../../../motion/poses.js';
import { findObjects, findWeights } from './find-objects.js';
import { rootOf, type Loaded } from './loaded.js';

/** A troupe, a character, or anything else that can say where its joints are. */
export interface PoseSource {
  poses(): Poses;
}

export function firstPoses(source: PoseSource): Poses {
  if (typeof (source as Partial<PoseSource> | undefined)?.poses === 'function')
    return source.poses();
  const reason = `found ${quote(source)}, expected a troupe, or anything else with poses()`;
  throw new AstirError('invalid-call', reason);
}

export const copiesIn = ({ matrices, joints }: Poses): number =>
  Math.floor(matrices.length / 16 / joints.length) || 0;

function checkClones(clones: readonly Loaded[], copies: number): void {
  if (Array.isArray(clones) && clones.length <= copies) return;
  const reason = `found ${quote(clones)}, expected a list of up to ${copies} clones, one for each copy`;
  throw new AstirError('invalid-call', reason);
}

/**
 * Makes clones of a model follow the copies of a troupe, for when each must be an object of its
 * own. Returns the function to call each frame. It sets the bones' world matrices, not their
 * `position` or `quaternion`.
 */
export function drive(clones: readonly Loaded[], source: PoseSource): () => void {
  const first = firstPoses(source);
  const { morphs = [] } = first;
  checkClones(clones, copiesIn(first));
  const roots = clones.map(rootOf);
  const found = roots.map((root) => findObjects(root, first));
  const influences = found.flatMap((objects) => findWeights(objects, morphs));
  const targets = found.flat().map((object) => {
    if (object) object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
    return object?.matrixWorld.elements;
  });
  // A root that is itself the mesh stays behind, and its bounds with it.
  for (const root of roots) root.frustumCulled = false;
  return () => {
    const { matrices, weights } = source.poses();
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
    for (let at = 0; weights && at < influences.length; at++) {
      for (const list of influences[at]) list[morphs[at % morphs.length].target] = weights[at];
    }
  };
}
