import { Random } from '../../src/core/math/random.js';
import type { Obstacle, Triangles } from '../../src/flock/index.js';
import { IcosahedronGeometry } from 'three';

type Xyz = [number, number, number];

function placeIn(side: number, random: Random): Xyz {
  return [0, 1, 2].map(() => random.between(-side / 2, side / 2)) as Xyz;
}

/** Spheres, boxes and cylinders, evenly through a cube. */
export function scatter(count: number, side: number): Obstacle[] {
  const random = new Random('obstacles');
  return Array.from({ length: count }, (_, index): Obstacle => {
    const [at, radius] = [placeIn(side, random), random.between(0.05, 0.2)];
    if (index % 3 === 0) return { sphere: { at, radius } };
    if (index % 3 === 1) return { cylinder: { at, radius, height: 2 * radius } };
    return { box: { at, size: [2 * radius, 2 * radius, 2 * radius] } };
  });
}

/** Boulders of 500 triangles each, evenly through a cube. */
export function rubble(triangles: number, side: number): Triangles {
  const random = new Random('rubble');
  const boulder = new IcosahedronGeometry(1, 4).attributes.position.array;
  const positions = new Float32Array(9 * triangles);
  for (let first = 0; first < positions.length; first += boulder.length) {
    const [at, radius] = [placeIn(side, random), random.between(0.25, 0.6)];
    positions.set(
      boulder.map((value, word) => at[word % 3] + radius * value),
      first,
    );
  }
  return { positions };
}
