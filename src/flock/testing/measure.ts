import type { BoidState, Flock } from '../index.js';

export const boidsOf = (flock: Flock) => [...flock.ids()].map((id) => flock.boid(id)!);
export const speedOf = ({ vx, vy, vz }: BoidState) => Math.hypot(vx, vy, vz);
export const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const distance = (a: BoidState, [x, y, z = 0]: readonly number[]) =>
  Math.hypot(a.x - x, a.y - y, a.z - z);
export const placeOf = (flock: Flock, { x, y, z }: BoidState) =>
  (flock.dimensions === 3 ? [x, y, z] : [x, y]) as [number, number];
export const centreOf = (flock: Flock) =>
  (['x', 'y', 'z'] as const).map((axis) => mean(boidsOf(flock).map((boid) => boid[axis])));

export function run(flock: Flock, steps: number, afterEach?: () => void) {
  for (let step = 0; step < steps; step++) {
    flock.step();
    afterEach?.();
  }
  return flock;
}

/** Over a sample of boids: how alike their neighbours' headings are, how near, and how many. */
export function statistics(flock: Flock, radius: number) {
  const boids = boidsOf(flock);
  const sample = boids.filter((_, index) => index % Math.ceil(boids.length / 500) === 0);
  const rows = sample.map((boid) => {
    const at = placeOf(flock, boid);
    const near = flock.near(at, radius).map((id) => flock.boid(id)!);
    const heading = (['vx', 'vy', 'vz'] as const).map((axis) =>
      mean(near.map((other) => other[axis] / speedOf(other))),
    );
    return { order: Math.hypot(...heading), gap: near[1] ? distance(near[1], at) : radius, near };
  });
  return {
    polarisation: mean(rows.filter(({ near }) => near.length > 1).map(({ order }) => order)),
    nearest: median(rows.map(({ gap }) => gap)),
    neighbours: mean(rows.map(({ near }) => near.length - 1)),
  };
}

/** The share of the flock in its largest group of boids linked within a distance. */
export function largestGroup(flock: Flock, link: number) {
  const left = new Set(flock.ids());
  let largest = 0;
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const id of group) {
      group.push(
        ...flock.near(placeOf(flock, flock.boid(id)!), link).filter((o) => left.delete(o)),
      );
    }
    largest = Math.max(largest, group.length);
  }
  return largest / flock.count;
}
