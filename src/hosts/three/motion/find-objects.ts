import type { Object3D } from 'three';
import type { Poses } from '../../../motion/poses.js';
import { nameInFile } from './loaded.js';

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
  const taken = new Set<Object3D | undefined>();
  const found: (Object3D | undefined)[] = [];
  joints.forEach((name, joint) => {
    const holder = parents[joint] < 0 ? root : found[parents[joint]];
    const free = holder?.children.filter((child) => !taken.has(child)) ?? [];
    const unnumbered = name.replace(/_\d+$/, '');
    const object =
      free.find((child) => [name, unnumbered].includes(nameInFile(child))) ??
      (/^node\d+$/.test(name)
        ? free.find(({ userData }) => userData.name === undefined)
        : named.get(name));
    found.push(taken.has(object) ? undefined : object);
    taken.add(object);
  });
  return found;
}
