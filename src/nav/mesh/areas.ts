import type { Random } from '../../core/math/random.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { between, sideOf } from './geometry.js';
import type { Queries } from './queries.js';

/** The ground of some of a mesh's polygons, from which places are drawn evenly. */
export class Area {
  readonly #triangles: Vec3[][] = [];
  /** The size in plan of the triangles up to each. */
  readonly #sums: number[] = [];

  add(triangle: Vec3[]): void {
    const [a, b, c] = triangle;
    this.#sums.push(this.size + Math.abs(sideOf(a, b, c)) / 2);
    this.#triangles.push(triangle);
  }

  get size(): number {
    return this.#sums.at(-1) ?? 0;
  }

  draw(random: Random): Vec3 {
    const drawn = random.between(0, this.size);
    let [low, high] = [0, this.#sums.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#sums[middle] < drawn) low = middle + 1;
      else high = middle;
    }
    const [a, b, c] = this.#triangles[low];
    return between(a, between(b, c, random.next()), Math.sqrt(random.next()));
  }
}

/** Each polygon's area: all the ground that a way leads to from it, and back. */
export function areasOf({ polygons, islands }: Queries): Area[] {
  const areas: Area[] = [];
  for (let polygon = 0; polygon < polygons.count; polygon++) {
    const joined = [...islands.reachedFrom(polygon)].find(
      (other) => other < polygon && islands.leads(other, polygon),
    );
    areas.push(joined === undefined ? new Area() : areas[joined]);
    for (const triangle of polygons.trianglesOf(polygon)) areas[polygon].add(triangle);
  }
  return areas;
}
