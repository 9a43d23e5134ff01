import { PropertyBinding, type Object3D } from 'three';
import { AstirError, quote } from '../../../core/error.js';
import type { Poses } from '../../../motion/poses.js';
import { isMesh, meshesOf, nameInFile } from './loaded.js';

const isCalled = (object: Object3D, name: string): boolean =>
  object.userData.name === name ||
  object.name === PropertyBinding.sanitizeNodeName(name) ||
  object.name === name;

/**
 * The object for each joint. Names may repeat or be absent, so each is looked for first among the
 * children of its parent's object. Joints of a capture may have none.
 */
export function findObjects(
  root: Object3D,
  { joints, parents }: Pick<Poses, 'joints' | 'parents'>,
): (Object3D | undefined)[] {
  const named = new Map<string, Object3D>();
  root.traverse((object) => {
    if (object !== root && !named.has(nameInFile(object))) named.set(nameInFile(object), object);
  });
  /** For each parent, how many of its joints are yet to be found. */
  const waiting = new Map<number, number>();
  for (const parent of Array.from(parents)) waiting.set(parent, (waiting.get(parent) ?? 0) + 1);
  const taken = new Set<Object3D | undefined>();
  const found: (Object3D | undefined)[] = [];
  joints.forEach((name, joint) => {
    const parent = parents[joint];
    const holder = parent < 0 ? root : found[parent];
    const free = holder?.children.filter((child) => !taken.has(child)) ?? [];
    const unnumbered = name.replace(/_\d+$/, '');
    const siblings = waiting.get(parent) ?? 0;
    // The meshes of a node's own primitives have no name in the file either, and come first.
    const primitives = parent < 0 || (holder && isMesh(holder)) ? 0 : free.length - siblings;
    const isUnnamed = (child: Object3D, at: number): boolean =>
      child.userData.name === undefined && !(at < primitives && isMesh(child));
    const object =
      free.find((child) => child.userData.name === name || child.userData.name === unnumbered) ??
      free.find((child) => isCalled(child, name) || isCalled(child, unnumbered)) ??
      (/^node\d+$/.test(name)
        ? free.find(isUnnamed)
        : (named.get(name) ?? named.get(PropertyBinding.sanitizeNodeName(name))));
    found.push(taken.has(object) ? undefined : object);
    taken.add(object);
    waiting.set(parent, siblings - 1);
  });
  if (!joints.length || found.some(Boolean)) return found;
  throw new AstirError(
    'invalid-call',
    `this object has none of the model's joints, such as ${quote(joints[0])}. For clips of another skeleton, use retarget`,
  );
}

/** For each morph target of a skeleton, the lists of weights that its meshes are drawn with. */
export function findWeights(
  objects: readonly (Object3D | undefined)[],
  morphs: NonNullable<Poses['morphs']>,
): number[][][] {
  const joints = new Set(objects);
  return morphs.map(({ joint }) => {
    const object = objects[joint];
    return (object ? meshesOf(object, joints) : []).flatMap(({ morphTargetInfluences }) =>
      morphTargetInfluences ? [morphTargetInfluences] : [],
    );
  });
}
