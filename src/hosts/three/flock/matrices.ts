import { Box3, Sphere, Vector3 } from 'three';
import type { Figures } from '../../../core/draw/drawing.js';

/**
 * Writes a column-major 4×4 for each figure, which turns a model that faces +z, with +y up, to its
 * heading and bank. In 2D, up is +z. A figure with no heading keeps the model's own.
 */
export function writeMatrices(figures: Figures, size: number, into: Float32Array): void {
  const { count, position, heading, bank, scale } = figures;
  const flat = figures.dimensions === 2;
  for (let index = 0, from = 0, to = 0; index < count; index++, from += 3, to += 16) {
    const fx = heading[from];
    const fy = heading[from + 1];
    const fz = fx || fy ? heading[from + 2] : heading[from + 2] || 1;
    // Its level side: up × forward. Going straight up or down, any side will do.
    const across = flat ? -fy : fz;
    const level = Math.sqrt(across * across + fx * fx);
    const sx = level ? across / level : 1;
    const sy = level && flat ? fx / level : 0;
    const sz = level && !flat ? -fx / level : 0;
    const ux = fy * sz - fz * sy;
    const uy = fz * sx - fx * sz;
    const uz = fx * sy - fy * sx;
    // The tangent of half the bank gives an exact rotation, at far less cost than sine and cosine.
    const half = bank[index] / 2;
    const tangent = half + (half * half * half) / 3;
    const unit = scale[index] * size;
    const cosine = (unit * (1 - tangent * tangent)) / (1 + tangent * tangent);
    const sine = (unit * 2 * tangent) / (1 + tangent * tangent);
    into[to] = sx * cosine + ux * sine;
    into[to + 1] = sy * cosine + uy * sine;
    into[to + 2] = sz * cosine + uz * sine;
    into[to + 4] = ux * cosine - sx * sine;
    into[to + 5] = uy * cosine - sy * sine;
    into[to + 6] = uz * cosine - sz * sine;
    into[to + 8] = fx * unit;
    into[to + 9] = fy * unit;
    into[to + 10] = fz * unit;
    into[to + 12] = position[from];
    into[to + 13] = position[from + 1];
    into[to + 14] = position[from + 2];
    into[to + 15] = 1;
  }
}

/** A sphere round `count` such matrices, each of a model that lies within `reach` of its origin. */
export function enclose(matrices: ArrayLike<number>, count: number, reach: number): Sphere {
  const box = new Box3();
  const place = new Vector3();
  let largest = 0;
  for (let at = 0; at < count * 16; at += 16) {
    largest = Math.max(largest, place.fromArray(matrices, at).lengthSq());
    box.expandByPoint(place.fromArray(matrices, at + 12));
  }
  const sphere = box.getBoundingSphere(new Sphere());
  if (count) sphere.radius += reach * Math.sqrt(largest);
  return sphere;
}
