/**
 * A control is a weight in a pose that no mesh has as a morph target. Clips animate it, and it is
 * blended and masked like any other. The face reads it as the weight of the expression of its name.
 */
import type { Morph, Skeleton } from '../skeleton/skeleton.js';

/** Radians from where the head faces: to the left, and upward. */
export const GAZE_CONTROLS = ['gaze.yaw', 'gaze.pitch'] as const;

export const isControl = ({ target }: Morph): boolean => target < 0;

/** Its place among the morphs, or −1. */
export function controlOf({ morphs }: Skeleton, name: string): number {
  return morphs.findIndex((morph) => isControl(morph) && morph.name === name);
}

/** Adds those that a skeleton lacks, after its other morphs. A mask takes them with the head. */
export function withControls(skeleton: Skeleton, names: readonly string[]): Skeleton {
  const added = [...new Set(names)].filter((name) => controlOf(skeleton, name) < 0);
  if (!added.length) return skeleton;
  const rest = new Float64Array(skeleton.rest.length + added.length);
  rest.set(skeleton.rest);
  const morphs = [...skeleton.morphs, ...added.map((name) => ({ name, joint: -1, target: -1 }))];
  return { ...skeleton, morphs, rest };
}
