import type { ErrorPlace } from '../../core/error.js';
import { unknownName } from '../../core/options/suggest.js';
import type { Avatar } from '../vrm/avatar.js';
import type { Pose } from './pose.js';

/** A blend shape of the mesh that a joint carries. */
export interface Morph {
  readonly name: string;
  readonly joint: number;
  /** Its place among that mesh's morph targets. This and `joint` are −1 for an expression or gaze that clips animate. */
  readonly target: number;
}

/** A tree of joints, in depth-first order: each is followed by all that hangs from it. */
export interface Skeleton {
  /** Each joint's name; no two are alike. */
  readonly joints: readonly string[];
  /** Each joint's parent, or −1. */
  readonly parents: Int32Array;
  readonly morphs: readonly Morph[];
  readonly rest: Pose;
  /** Joints by the part that they play, under VRM's names: `hips`, `head`, `leftHand`. */
  readonly roles: ReadonlyMap<string, number>;
  /** What a VRM file says of its face, eyes and springs. */
  readonly avatar?: Avatar;
}

/** The joint with a name, or else with a role. */
export function findJoint(skeleton: Skeleton, name: string, place?: ErrorPlace): number {
  const named = skeleton.joints.indexOf(name);
  const joint = named < 0 ? skeleton.roles.get(name) : named;
  if (joint !== undefined) return joint;
  throw unknownName('joint', name, new Set([...skeleton.roles.keys(), ...skeleton.joints]), place);
}

/** Whether `joint` is `ancestor` or hangs from it. */
export function isWithin(parents: Int32Array, joint: number, ancestor: number): boolean {
  let at = joint;
  while (at > ancestor) at = parents[at];
  return at === ancestor;
}

/** The lowest joint that both hang from, or −1. */
export function commonAncestor(parents: Int32Array, a: number, b: number): number {
  let at = a;
  while (at >= 0 && !isWithin(parents, b, at)) at = parents[at];
  return at;
}

/** The joints from `top` down to `joint`, both included. A `top` of −1 stands for the root. */
export function pathDown(parents: Int32Array, top: number, joint: number): number[] {
  const path: number[] = [];
  for (let at = joint; at >= Math.max(0, top); at = parents[at]) path.push(at);
  return path.reverse();
}
