import type { Point } from '../core/options/schema.js';
import { forEachInCube } from './grid.js';
import { Boid, Edge, Plan } from './kernel/layout.js';
import type { Population } from './population.js';

/** The ids within `radius` of a point, nearest first. The boids must be sorted into their grid. */
export function findNear(population: Population, point: Point, radius: number): number[] {
  const { heap } = population;
  const { floats, ints } = heap;
  const wraps = ints[Plan.Edge] === (Edge.Wrap as number);
  const found: { id: number; squared: number }[] = [];
  const halfSides = [radius, radius, point.length === 3 ? radius : Infinity];
  forEachInCube(heap, Plan.Grid, [point[0], point[1], point[2] ?? 0], halfSides, (record) => {
    let squared = 0;
    for (let axis = 0; axis < point.length; axis++) {
      const period = floats[Plan.High + axis] - floats[Plan.Low + axis];
      let offset = floats[record + axis] - point[axis];
      if (wraps && period) offset -= period * Math.round(offset / period);
      squared += offset * offset;
    }
    if (squared > radius * radius) return;
    found.push({ id: population.idAt(ints[record + Boid.Index]), squared });
  });
  return found.sort((a, b) => a.squared - b.squared || a.id - b.id).map(({ id }) => id);
}
