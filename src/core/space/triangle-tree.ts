import { cross, subtract, unit, UP, vec3, vectorAt } from '../math/vec3.js';
import type { Vec3, Vec3Out } from '../math/vec3.js';
import { nearestOnTriangle, rayToTriangle } from './triangle.js';

/** Triangles, as three.js and glTF hold them. */
export interface Triangles {
  /** x, y and z for each vertex. */
  readonly positions: ArrayLike<number>;
  /** Three vertices for each triangle. By default, each three in turn. */
  readonly indices?: ArrayLike<number> | undefined;
}

const LEAF_SIZE = 4;
/** From this depth on, nodes are halved by count, so that no tree is deeper than twice it. */
const SPATIAL_DEPTH = 32;

/**
 * A bounding volume hierarchy (BVH) over triangles: casts rays, and finds nearest points. Its
 * queries allocate nothing. Triangles keep the numbers that they were given in.
 */
export class TriangleTree {
  /** x, y and z of each corner of each triangle. */
  readonly corners: Float64Array;
  /** The triangle that the last `raycast` or `nearest` found, or −1. */
  hit = -1;
  /** For each node, its lowest x, y and z, then its highest. */
  readonly #boxes: number[] = [];
  /** For a leaf, its range in `#order`. For a branch, its second child and 0: the first is next. */
  readonly #spans: number[] = [];
  readonly #order: Int32Array;
  readonly #stack = new Int32Array(2 * SPATIAL_DEPTH + 2);
  readonly #candidate = vec3();

  constructor({ positions, indices }: Triangles) {
    const count = Math.floor((indices?.length ?? positions.length / 3) / 3);
    const corners = (this.corners = new Float64Array(9 * count));
    for (let corner = 0; corner < 3 * count; corner++) {
      const vertex = 3 * (indices ? indices[corner] : corner);
      for (let axis = 0; axis < 3; axis++) corners[3 * corner + axis] = positions[vertex + axis];
    }
    this.#order = new Int32Array(count).map((_, triangle) => triangle);
    if (count) this.#build(0, count, 0);
  }

  get count(): number {
    return this.#order.length;
  }

  /** The lowest corner and the highest. */
  get bounds(): [Vec3, Vec3] {
    const boxes = this.count ? this.#boxes : [0, 0, 0, 0, 0, 0];
    return [vectorAt(boxes, 0), vectorAt(boxes, 3)];
  }

  /** How many times `direction` leads to the first triangle, or Infinity if more than `range`. */
  raycast(from: Vec3, direction: Vec3, range: number = Infinity): number {
    const stack = this.#stack;
    const spans = this.#spans;
    let least = range;
    this.hit = -1;
    stack[0] = 0;
    for (let top = this.count ? 1 : 0; top > 0;) {
      const node = stack[--top];
      if (!this.#isPierced(node, from, direction, least)) continue;
      if (!spans[2 * node + 1]) {
        stack[top++] = spans[2 * node];
        stack[top++] = node + 1;
      }
      for (let at = spans[2 * node]; at < spans[2 * node + 1]; at++) {
        const along = rayToTriangle(this.corners, 9 * this.#order[at], from, direction);
        if (along > least || along === Infinity) continue;
        least = along;
        this.hit = this.#order[at];
      }
    }
    return this.hit < 0 ? Infinity : least;
  }

  /**
   * The distance to the nearest point of any triangle, which it writes to `out`, or Infinity if
   * that is more than `range`.
   */
  nearest(
    point: Vec3,
    range: number,
    out: Vec3Out,
    accept?: (triangle: number, point: Vec3) => boolean,
  ): number {
    const stack = this.#stack;
    const spans = this.#spans;
    let least = range * range;
    this.hit = -1;
    stack[0] = 0;
    for (let top = this.count ? 1 : 0; top > 0;) {
      const node = stack[--top];
      if (!(this.#squareTo(node, point) <= least)) continue;
      if (!spans[2 * node + 1]) {
        const second = spans[2 * node];
        const isFirstNearer = this.#squareTo(node + 1, point) <= this.#squareTo(second, point);
        stack[top++] = isFirstNearer ? second : node + 1;
        stack[top++] = isFirstNearer ? node + 1 : second;
      }
      for (let at = spans[2 * node]; at < spans[2 * node + 1]; at++) {
        const triangle = this.#order[at];
        const square = nearestOnTriangle(this.corners, 9 * triangle, point, this.#candidate);
        if (!(square <= least) || (accept && !accept(triangle, this.#candidate))) continue;
        least = square;
        this.hit = triangle;
        vectorAt(this.#candidate, 0, out);
      }
    }
    return this.hit < 0 ? Infinity : Math.sqrt(least);
  }

  /** Every triangle that may reach into a box, and a few near it, in order. */
  near(low: Vec3, high: Vec3): number[] {
    const [boxes, spans] = [this.#boxes, this.#spans];
    const found: number[] = [];
    const pending = this.count ? [0] : [];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      const box = 6 * node;
      if (low.some((edge, axis) => boxes[box + 3 + axis] < edge || boxes[box + axis] > high[axis]))
        continue;
      if (!spans[2 * node + 1]) pending.push(spans[2 * node], node + 1);
      for (let at = spans[2 * node]; at < spans[2 * node + 1]; at++) found.push(this.#order[at]);
    }
    return found.sort((a, b) => a - b);
  }

  /** The unit vector out of the face whose corners run anticlockwise. */
  normalOf(triangle: number, out: Vec3Out = vec3()): Vec3 {
    const first = vectorAt(this.corners, 9 * triangle, this.#candidate);
    const u = subtract(vectorAt(this.corners, 9 * triangle + 3, out), first, out);
    const v = subtract(vectorAt(this.corners, 9 * triangle + 6), first);
    return unit(cross(u, v, out), UP, out);
  }

  /** Splits at the middle of the axis along which the triangles' centres spread most. */
  #build(start: number, end: number, depth: number): void {
    const { corners } = this;
    const order = this.#order;
    const node = this.#spans.push(start, end) / 2 - 1;
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    const centres = [...box];
    for (let at = start; at < end; at++) {
      for (let axis = 0, first = 9 * order[at]; axis < 3; axis++, first++) {
        const low = Math.min(corners[first], corners[first + 3], corners[first + 6]);
        const high = Math.max(corners[first], corners[first + 3], corners[first + 6]);
        box[axis] = Math.min(box[axis], low);
        box[axis + 3] = Math.max(box[axis + 3], high);
        centres[axis] = Math.min(centres[axis], this.#centreOf(order[at], axis));
        centres[axis + 3] = Math.max(centres[axis + 3], this.#centreOf(order[at], axis));
      }
    }
    this.#boxes.push(...box);
    if (end - start <= LEAF_SIZE) return;
    const spreads = [0, 1, 2].map((axis) => centres[axis + 3] - centres[axis]);
    const axis = Math.max(0, spreads.indexOf(Math.max(...spreads)));
    let split = start;
    for (let at = start; at < end && depth < SPATIAL_DEPTH; at++) {
      const triangle = order[at];
      if (!(this.#centreOf(triangle, axis) < centres[axis] + spreads[axis] / 2)) continue;
      order[at] = order[split];
      order[split++] = triangle;
    }
    if (split === start || split === end) split = (start + end) >> 1;
    this.#build(start, split, depth + 1);
    this.#spans[2 * node] = this.#spans.length / 2;
    this.#spans[2 * node + 1] = 0;
    this.#build(split, end, depth + 1);
  }

  #centreOf(triangle: number, axis: number): number {
    const first = 9 * triangle + axis;
    return (this.corners[first] + this.corners[first + 3] + this.corners[first + 6]) / 3;
  }

  /** The slab test. Along an axis that the ray does not move on, NaN fails both comparisons. */
  #isPierced(node: number, from: Vec3, direction: Vec3, range: number): boolean {
    let enters = 0;
    let leaves = range;
    for (let axis = 0; axis < 3; axis++) {
      const scale = 1 / direction[axis];
      const near = (this.#boxes[6 * node + axis + (scale < 0 ? 3 : 0)] - from[axis]) * scale;
      const far = (this.#boxes[6 * node + axis + (scale < 0 ? 0 : 3)] - from[axis]) * scale;
      if (near > enters) enters = near;
      if (far < leaves) leaves = far;
    }
    return enters <= leaves * (1 + 1e-12) && enters < Infinity;
  }

  #squareTo(node: number, point: Vec3): number {
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const box = 6 * node + axis;
      const gap = Math.max(0, this.#boxes[box] - point[axis], point[axis] - this.#boxes[box + 3]);
      square += gap * gap;
    }
    return square;
  }
}
