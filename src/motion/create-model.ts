import * as v from 'valibot';
import { AstirError, quote, type OptionPath } from '../core/error.js';
import { limitOverrides, type Limits } from '../core/options/limits.js';
import { parseOptions } from '../core/options/parse.js';
import { list, named, number, object, text } from '../core/options/schema.js';
import { assembleClip, type RawTrack } from './clips/assemble.js';
import { rotation, toQuaternion, vector, type Rotation } from './geometry/schema.js';
import type { Vec3 } from '../core/math/vec3.js';
import { assembleSkeleton, depthFirst, type Model } from './model.js';
import { standing } from './rest-pose.js';
import { findJoint, type Skeleton } from './skeleton/skeleton.js';

/** A joint at rest, relative to its parent. */
export interface JointDescription {
  readonly name: string;
  /** The name of an earlier joint. Default: none. */
  readonly parent?: string;
  readonly translation?: Vec3;
  readonly rotation?: Rotation;
  readonly scale?: Vec3;
}

/** The keys of one joint. Each list has a value for each time. */
export interface KeysDescription {
  /** Seconds, rising. */
  readonly times: readonly number[];
  readonly translation?: readonly Vec3[];
  readonly rotation?: readonly Rotation[];
  readonly scale?: readonly Vec3[];
}

export interface ModelDescription {
  readonly joints: readonly JointDescription[];
  /** For each clip, the keys of each joint that it moves. */
  readonly clips?: Readonly<Record<string, Readonly<Record<string, KeysDescription>>>>;
  readonly limits?: Partial<Limits>;
}

const schema = object({
  joints: list(
    object({
      name: text(),
      parent: v.optional(text()),
      translation: v.optional(vector()),
      rotation: v.optional(rotation()),
      scale: v.optional(vector()),
    }),
  ),
  clips: v.optional(
    named(
      named(
        object({
          times: list(number(0)),
          translation: v.optional(list(vector())),
          rotation: v.optional(list(rotation())),
          scale: v.optional(list(vector())),
        }),
      ),
    ),
    {},
  ),
  limits: v.optional(limitOverrides()),
});

function arrange(joints: readonly JointDescription[], limits?: Partial<Limits>): Skeleton {
  const children = new Map<string | undefined, JointDescription[]>([[undefined, []]]);
  joints.forEach((joint, index) => {
    const siblings = children.get(joint.parent);
    if (!siblings || children.has(joint.name)) {
      const reason = siblings
        ? `found a second joint named ${quote(joint.name)}, expected each name once`
        : `found the parent ${quote(joint.parent)}, expected the name of an earlier joint`;
      throw new AstirError('invalid-option', reason, { path: ['joints', index] });
    }
    siblings.push(joint);
    children.set(joint.name, []);
  });
  const ordered = depthFirst(children.get(undefined) ?? [], ({ name }) => children.get(name) ?? []);
  const raw = ordered.map(({ node, parent }) => ({
    ...node,
    parent,
    rotation: node.rotation && toQuaternion(node.rotation),
  }));
  return assembleSkeleton(raw, { path: ['joints'] }, limits);
}

function tracksOf(
  skeleton: Skeleton,
  joint: string,
  keys: KeysDescription,
  path: OptionPath,
): RawTrack[] {
  const target = findJoint(skeleton, joint, { path });
  const lists = { ...keys, rotation: keys.rotation?.map(toQuaternion) };
  return (['translation', 'rotation', 'scale'] as const).flatMap((property) => {
    const values = lists[property]?.flat();
    return values
      ? [{ property, target, interpolation: 'linear' as const, times: keys.times, values }]
      : [];
  });
}

/** Builds a model in code: a tentacle, a robot arm, or clips of your own making. */
export function createModel(description: ModelDescription): Model {
  const options = parseOptions(schema, description);
  const skeleton = arrange(options.joints, options.limits);
  const clips = Object.entries(options.clips).map(([name, joints]) => {
    const path = ['clips', name];
    const tracks = Object.entries(joints).flatMap(([joint, keys]) =>
      tracksOf(skeleton, joint, keys, path),
    );
    return assembleClip(name, tracks, { path });
  });
  return standing({ skeleton, clips, warnings: [] });
}
