import type { Vec3 } from '../../core/math/vec3.js';

/** A ball that a joint carries, or with `to` a capsule, or with `normal` a plane. Points are in the joint's own space. */
export interface Collider {
  readonly joint: number;
  readonly from: Vec3;
  readonly to?: Vec3 | undefined;
  readonly normal?: Vec3 | undefined;
  readonly radius: number;
  /** It keeps things in, and not out. */
  readonly inside?: boolean;
}

/** A joint that swings. Forces are in model units a second, as VRM has them. */
export interface SpringBone {
  readonly joint: number;
  /** Its far end, in the joint's own space. */
  readonly tail: Vec3;
  readonly stiffness: number;
  /** The share of its speed that it loses in a sixtieth of a second. */
  readonly drag: number;
  /** In the world. */
  readonly gravity: Vec3;
  /** Of the ball at its end that meets colliders. */
  readonly radius: number;
  /** The joint whose motion it does not feel, or −1. */
  readonly center: number;
  readonly colliders: readonly Collider[];
}

export type SpringRig = readonly SpringBone[];
