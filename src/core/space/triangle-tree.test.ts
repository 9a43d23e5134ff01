import { Ray, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Random } from '../math/random.js';
import { unit, vec3, type Vec3 } from '../math/vec3.js';
import { TriangleTree } from './triangle-tree.js';

const random = new Random('triangles');
const around = (centre: Vec3, spread: number) =>
  centre.map((value) => value + random.between(-spread, spread)) as unknown as Vec3;
const soup = Array.from({ length: 300 }, () => {
  const centre = around([0, 0, 0], 10);
  return [around(centre, 2), around(centre, 2), around(centre, 2)];
});
const tree = new TriangleTree({ positions: soup.flat(2) });
const peers = soup.map(([a, b, c]) => new Triangle(...[a, b, c].map((at) => new Vector3(...at))));

test('rays and nearest points agree with three.js, triangle by triangle', () => {
  const [out, spot] = [vec3(), new Vector3()];
  let hits = 0;
  for (let trial = 0; trial < 200; trial++) {
    const [from, direction] = [around([0, 0, 0], 12), unit(around([0, 0, 0], 1))];
    const ray = new Ray(new Vector3(...from), new Vector3(...direction));
    const along = peers.map(
      ({ a, b, c }) =>
        ray.intersectTriangle(a, b, c, false, spot)?.distanceTo(ray.origin) ?? Infinity,
    );
    const first = Math.min(...along);
    expect(tree.raycast(from, direction)).toBeCloseTo(first, 8);
    expect(tree.hit).toBe(first < Infinity ? along.indexOf(first) : -1);
    hits += +(first < Infinity);
    const gaps = peers.map((peer) =>
      peer.closestPointToPoint(ray.origin, spot).distanceTo(ray.origin),
    );
    const gap = Math.min(...gaps);
    expect(tree.nearest(from, Infinity, out)).toBeCloseTo(gap, 8);
    expect(ray.origin.distanceTo(new Vector3(...out))).toBeCloseTo(gap, 8);
    expect(tree.nearest(from, 0.99 * gap, out)).toBe(Infinity);
  }
  expect(hits).toBeGreaterThan(20);
});

test('a ray along an axis hits a seam, an edge and a flat box', () => {
  const floor = new TriangleTree({
    positions: [0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0],
    indices: [0, 1, 2, 0, 2, 3],
  });
  for (const x of [0, 1, 2]) expect(floor.raycast([x, 3, 1], [0, -1, 0])).toBe(3);
  expect(floor.normalOf(floor.hit)[1]).toBe(1);
  expect(floor.raycast([1, 3, 1], [0, -1, 0], 2.9)).toBe(Infinity);
  expect(new TriangleTree({ positions: [] }).raycast([0, 0, 0], [0, 1, 0])).toBe(Infinity);
});
