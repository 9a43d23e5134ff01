import type { OptionPath } from '../../core/error.js';
import type { Mask } from './pose.js';
import { findJoint, type Skeleton } from './skeleton.js';

/** Subtrees, by their top joints: one, several, or each with a weight from 0 to 1. */
export type MaskOption = string | readonly string[] | Readonly<Record<string, number>>;

function weightsOf(mask: MaskOption): (readonly [string, number])[] {
  if (typeof mask === 'string') return [[mask, 1]];
  return Array.isArray(mask) ? mask.map((name: string) => [name, 1]) : Object.entries(mask);
}

/** The first `soften` joints down each subtree lead in even steps from the weight above it. */
export function createMask(
  skeleton: Skeleton,
  option: MaskOption,
  soften: number,
  path: OptionPath,
): Mask {
  const { parents, morphs } = skeleton;
  const tops = new Map(
    weightsOf(option).map(([name, weight]) => [findJoint(skeleton, name, { path }), weight]),
  );
  const mask = new Float64Array(parents.length + morphs.length);
  const goals = new Float64Array(parents.length);
  const stepsLeft = new Int32Array(parents.length);
  parents.forEach((parent, joint) => {
    const above = mask[parent] ?? 0;
    goals[joint] = tops.get(joint) ?? goals[parent] ?? 0;
    stepsLeft[joint] = tops.has(joint) ? soften : Math.max(0, (stepsLeft[parent] ?? 0) - 1);
    mask[joint] =
      goals[joint] + ((above - goals[joint]) * stepsLeft[joint]) / (stepsLeft[joint] + 1);
  });
  // A skinned face often hangs outside the skeleton, so its shapes also go with the head.
  const face = mask[skeleton.roles.get('head') ?? -1] ?? 0;
  morphs.forEach(({ joint }, index) => {
    mask[parents.length + index] = tops.has(joint) ? mask[joint] : Math.max(mask[joint] ?? 0, face);
  });
  return mask;
}
