import type { Vec3 } from '../../core/math/vec3.js';
import type { Expression } from '../face/expression.js';
import type { SpringRig } from '../springs/spring-rig.js';

/** Takes up to `input` radians of gaze to up to `output`: radians of an eye, or an expression's weight. */
export interface RangeMap {
  readonly input: number;
  readonly output: number;
}

/** How far the eyes show where they look. */
export interface EyeRanges {
  readonly by: 'bone' | 'expression';
  /** Between the eyes, along the head's own axes. */
  readonly origin: Vec3;
  readonly inner: RangeMap;
  readonly outer: RangeMap;
  readonly down: RangeMap;
  readonly up: RangeMap;
}

/** Turns a joint after another, as a twist bone or a sleeve does. */
export interface Constraint {
  readonly kind: 'roll' | 'aim' | 'rotation';
  readonly joint: number;
  readonly source: number;
  /** In the joint's own space. */
  readonly axis: Vec3;
  readonly weight: number;
}

/** The joints of a `.vrma` that stand for something else: a weight by their x, the gaze by their rotation. */
export interface Proxies {
  readonly expressions: ReadonlyMap<string, number>;
  readonly gaze: number | undefined;
}

/** What a VRM or VRM Animation file says beyond its joints and their roles. */
export interface Avatar {
  readonly expressions: readonly Expression[];
  readonly eyes?: EyeRanges | undefined;
  readonly springs?: SpringRig | undefined;
  /** Each after those that it depends on. */
  readonly constraints?: readonly Constraint[] | undefined;
  readonly proxies?: Proxies | undefined;
}
