import { AstirError, quote, type ErrorPlace } from '../core/error.js';
import { checkLimit, type Limits } from '../core/options/limits.js';
import type { Schema } from '../core/options/schema.js';
import { unknownName } from '../core/options/suggest.js';
import * as v from 'valibot';
import { areSound } from './clips/assemble.js';
import type { Clip } from './clips/clip.js';
import { IDENTITY, normalised, quaternionAt, store } from '../core/math/quat.js';
import { makeUnique } from './skeleton/names.js';
import { ROTATION, SCALE, STRIDE } from './skeleton/pose.js';
import { ModelSpacePose } from './skeleton/model-pose.js';
import { guessRoles } from './skeleton/roles.js';
import type { Skeleton } from './skeleton/skeleton.js';

/** A skeleton with its clips. It never changes, so any number of characters can share one. */
export interface Model {
  readonly skeleton: Skeleton;
  readonly clips: readonly Clip[];
  /** What was wrong with its file, but did not stop the motion from loading. */
  readonly warnings: readonly string[];
}

/** A joint as a file gives it. Lists of these are in depth-first order. */
export interface RawJoint {
  readonly name: string;
  readonly parent: number;
  readonly translation?: ArrayLike<number> | undefined;
  readonly rotation?: ArrayLike<number> | undefined;
  readonly scale?: ArrayLike<number> | undefined;
  /** True for a mesh or the like: it gives way to a bone of the same name, and plays no role. */
  readonly passive?: boolean;
  readonly morphs?: readonly { readonly name: string; readonly weight: number }[];
}

export function assembleSkeleton(
  raw: readonly RawJoint[],
  place: ErrorPlace,
  limits?: Partial<Limits>,
): Skeleton {
  checkLimit('joints', raw.length, 'joints', limits, place);
  const morphs = raw.flatMap(({ morphs = [] }, joint) =>
    morphs.map(({ name }, target) => ({ name, joint, target })),
  );
  const rest = new Float64Array(raw.length * STRIDE + morphs.length);
  let nextMorph = raw.length * STRIDE;
  raw.forEach(
    ({ name, translation, rotation = IDENTITY, scale = [1, 1, 1], morphs = [] }, joint) => {
      const at = joint * STRIDE;
      const parts = [translation ?? [0, 0, 0], rotation, scale, morphs.map(({ weight }) => weight)];
      if (
        parts.some(
          (part, index) => !areSound(part) || part.length !== ([3, 4, 3][index] ?? part.length),
        )
      ) {
        throw new AstirError(
          'invalid-file',
          `the joint ${quote(name)} has a broken transform`,
          place,
        );
      }
      rest.set(parts[0], at);
      store(normalised(quaternionAt(rotation, 0)), rest, at + ROTATION);
      rest.set(scale, at + SCALE);
      rest.set(parts[3], nextMorph);
      nextMorph += morphs.length;
    },
  );
  const names = raw.map(({ name }) => name);
  const bonesFirst = [...raw.keys()].sort(
    (a, b) => Number(!!raw[a].passive) - Number(!!raw[b].passive),
  );
  const parents = Int32Array.from(raw, ({ parent }) => parent);
  const roles = guessRoles(
    names,
    new ModelSpacePose({ parents, rest }),
    (joint) => !raw[joint].passive,
  );
  return {
    joints: makeUnique(names, bonesFirst),
    parents,
    morphs,
    rest,
    roles,
  };
}

/** Lists a forest in depth-first order, each node with its parent's place in the list. */
export function depthFirst<Node>(
  roots: readonly Node[],
  childrenOf: (node: Node) => readonly Node[],
): { node: Node; parent: number }[] {
  const listed: { node: Node; parent: number }[] = [];
  const seen = new Set<Node>();
  const waiting = roots.map((node) => ({ node, parent: -1 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (seen.has(next.node)) continue;
    seen.add(next.node);
    const parent = listed.push(next) - 1;
    for (const node of [...childrenOf(next.node)].reverse()) waiting.push({ node, parent });
  }
  return listed;
}

export function findClip({ clips }: Pick<Model, 'clips'>, name: string, place?: ErrorPlace): Clip {
  const clip = clips.find((candidate) => candidate.name === name);
  if (clip) return clip;
  throw unknownName(
    'clip',
    name,
    clips.map((known) => known.name),
    place,
  );
}

/** The schema of an option that takes a model. */
export function modelSchema(): Schema<Model> {
  return v.custom<Model>((input) => {
    const { skeleton, clips } = Object(input) as Partial<Model>;
    return skeleton?.rest instanceof Float64Array && Array.isArray(clips);
  }, 'a model, as readGltf, readBvh or createModel gives');
}
