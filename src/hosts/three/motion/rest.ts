import type { Object3D } from 'three';

/** How an object lies against its parent, and its morph weights. */
export interface Rest {
  readonly translation: readonly number[];
  readonly rotation: readonly number[];
  readonly scale: readonly number[];
  readonly weights: readonly number[];
}

const kept = new WeakMap<Object3D, Rest>();

/** As it lay before any character moved it, so that a second one does not take a stride for rest. */
export function restOf(object: Object3D): Rest {
  const { morphTargetInfluences = [] } = object as { morphTargetInfluences?: number[] };
  return (
    kept.get(object) ?? {
      translation: object.position.toArray(),
      rotation: object.quaternion.toArray(),
      scale: object.scale.toArray(),
      weights: [...morphTargetInfluences],
    }
  );
}

export function keepRest(object: Object3D): void {
  kept.set(object, restOf(object));
}
