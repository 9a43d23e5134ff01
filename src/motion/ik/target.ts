import * as v from 'valibot';
import type { OptionPath } from '../../core/error.js';
import { isLive, readCoordinates, sourceOf, type Live } from '../../core/live-target.js';
import {
  described,
  MAX_NUMBER,
  object,
  text,
  type Point,
  type Schema,
} from '../../core/options/schema.js';
import { toModel, type Placement } from '../geometry/placement.js';
import { vector } from '../geometry/schema.js';
import { vectorAt, ZERO, type Vec3 } from '../../core/math/vec3.js';
import type { Rig } from '../rig.js';
import { findJoint } from '../skeleton/skeleton.js';
import { spotAtRest, type JointPoint } from './joint-point.js';

/** A place on the character's own body. */
export interface BodySpot {
  readonly joint: string;
  /** From the joint, in model units along the model's axes at rest. The joint carries it along. */
  readonly offset?: Vec3;
}

/** A thing that is followed as it moves: a three.js object or vector, or a function that gives one. */
export type LiveTarget = Live;

/** A place in the world, a spot on the same body, or an object. */
export type Target = Vec3 | BodySpot | LiveTarget;
export type FixedTarget = Vec3 | BodySpot;

/** Where an object is: null while it is absent, and undefined while its numbers make no sense. */
function readLive(object: LiveTarget): Vec3 | null | undefined {
  const source = sourceOf(object);
  if (source === null || source === undefined) return null;
  const place = [0, 0, 0];
  readCoordinates(Object(source) as Point, place);
  return place.every((part) => Math.abs(part) <= MAX_NUMBER) ? vectorAt(place, 0) : undefined;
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
    'an object with finite x, y and z or with such a position, or a function that gives one',
  );
  return v.lazy((input) => (isLive(input) || 'x' in Object(input) ? live : fixedTargetSchema()));
}

/**
 * A target as it can be saved, or nothing while it is absent. An object whose numbers make no sense
 * stays where it was last seen.
 */
export function freeze(target: Target, lastSeen?: FixedTarget): FixedTarget | undefined {
  if (!isLive(target)) return target;
  const place = readLive(target);
  return place === null ? undefined : (place ?? lastSeen);
}

export function toSpot(
  rig: Rig,
  placement: Placement,
  target: FixedTarget,
  path: OptionPath = [],
): JointPoint {
  if (!('joint' in target)) return { joint: -1, offset: toModel(placement, target) };
  const joint = findJoint(rig.skeleton, target.joint, { path: [...path, 'joint'] });
  return spotAtRest(rig.anatomy.rest, joint, target.offset ?? ZERO);
}
