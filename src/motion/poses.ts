import type { Morph } from './skeleton/skeleton.js';

/** Posed copies of one skeleton, ready to draw. */
export interface Poses {
  readonly joints: readonly string[];
  readonly parents: ArrayLike<number>;
  /** A column-major 4×4 in world space for each joint, copy after copy. */
  readonly matrices: Float32Array;
  readonly morphs?: readonly Morph[] | undefined;
  /** A weight for each morph target, copy after copy. */
  readonly weights?: Float32Array | undefined;
}
