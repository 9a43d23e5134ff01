import * as v from 'valibot';
import type { OptionPath } from '../../core/error.js';
import { described, LARGEST_NUMBER, object, text, type Schema } from '../../core/schema.js';
import { toModel, type Placement } from '../geometry/placement.js';
import { vector } from '../geometry/schema.js';
import { ZERO, type Vector } from '../geometry/vector.js';
import type { Rig } from '../rig.js';
import { findJoint } from '../skeleton/skeleton.js';
import { spotAtRest, type Spot } from './spot.js';

/** A place on the character's own body. */
export interface BodySpot {
  readonly joint: string;
  /** From the joint, in model units along the model's axes at rest. The joint carries it along. */
  readonly offset?: Vector;
}

interface Coordinates {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A thing that is followed as it moves, such as a three.js object or vector. */
export type LiveTarget = Coordinates | { readonly position: Coordinates };

/** A place in the world, a spot on the same body, or an object. */
export type Target = Vector | BodySpot | LiveTarget;
export type FixedTarget = Vector | BodySpot;

/** Where an object is, or nothing while its numbers make no sense. */
export function readLive(object: LiveTarget): Vector | undefined {
  const { x, y, z } = Object('position' in object ? object.position : object) as Coordinates;
  return [x, y, z].every((part) => typeof part === 'number' && Math.abs(part) <= LARGEST_NUMBER)
    ? [x, y, z]
    : undefined;
}

export function isLive(target: unknown): target is LiveTarget {
  return typeof target === 'object' && target !== null && ('x' in target || 'position' in target);
}

export function fixedTargetSchema(): Schema<FixedTarget> {
  const spot = object({
    joint: described('A joint of the same body.', text()),
    offset: v.optional(described("From that joint, along the model's axes at rest.", vector())),
  });
  return v.union([vector(), spot], 'a point [x, y, z] or { joint, offset }');
}

export function targetSchema(): Schema<Target> {
  const live = v.custom<LiveTarget>(
    (object) => readLive(object as LiveTarget) !== undefined,
    'an object with finite x, y and z, or with such a position',
  );
  return v.lazy((input) => (isLive(input) ? live : fixedTargetSchema()));
}

/** A target as it can be saved: an object stands for the place where it was last seen. */
export function freeze(target: Target, lastSeen: FixedTarget = ZERO): FixedTarget {
  return isLive(target) ? (readLive(target) ?? lastSeen) : target;
}

export function toSpot(
  rig: Rig,
  placement: Placement,
  target: FixedTarget,
  path: OptionPath = [],
): Spot {
  if (!('joint' in target)) return { joint: -1, offset: toModel(placement, target) };
  const joint = findJoint(rig.skeleton, target.joint, { path: [...path, 'joint'] });
  return spotAtRest(rig.anatomy.rest, joint, target.offset ?? ZERO);
}
