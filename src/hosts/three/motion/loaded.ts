import type { AnimationClip, Mesh, Object3D } from 'three';
import { AstirError, quote } from '../../../core/error.js';

/** What a three.js loader gives: a glTF result, or an object with its `animations`. */
export type Loaded =
  Object3D | { readonly scene: Object3D; readonly animations?: readonly AnimationClip[] };

export function rootOf(loaded: Loaded): Object3D {
  const given = Object(loaded) as Partial<Object3D & { scene: Object3D }>;
  const root = given.isObject3D ? (given as Object3D) : given.scene;
  if (root?.isObject3D) return root;
  throw new AstirError(
    'invalid-call',
    `found ${quote(loaded)}, expected a three.js object or a loaded glTF`,
  );
}

/** The name in its file. three.js strips dots and colons from `name`, and numbers repeats. */
export function nameInFile({ userData, name }: Object3D): string {
  return typeof userData.name === 'string' ? userData.name : name;
}

export function isMesh(object: Object3D): object is Mesh {
  return (object as Partial<Mesh>).isMesh === true;
}

/** The meshes that one node of a file became: itself, or one child for each primitive. */
export function meshesOf(object: Object3D): Mesh[] {
  return isMesh(object)
    ? [object]
    : object.children.filter(isMesh).filter(({ userData }) => userData.name === undefined);
}
