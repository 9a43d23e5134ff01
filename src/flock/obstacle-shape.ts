import { hypot } from '../core/math/scalar.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { Point } from '../core/options/schema.js';
import type { Heap } from './kernel/heap.js';
import { Solid, SolidKind } from './kernel/layout.js';
import type { HeightField, PlainObstacle as Obstacle } from './options.js';

/** Further than any boid goes. */
export const FAR = 1e30;

/** An obstacle's shape as the kernel takes it. See `Solid` in the layout. */
export interface ObstacleShape {
  readonly kind: SolidKind;
  readonly at: Vec3;
  readonly extent: Vec3;
  readonly radius: number;
  /** The box round it, from `at`. */
  readonly low: Vec3;
  readonly high: Vec3;
  /** True for bounds. */
  readonly hollow?: boolean;
  readonly data?: {
    readonly values: readonly number[];
    readonly columns: number;
    readonly rows: number;
  };
}

/** Writes all of a solid's record but its place and motion. `start` is where its data goes. */
export function writeShape(
  { floats, ints }: Heap,
  record: number,
  shape: ObstacleShape,
  start: number,
): void {
  const { kind, extent, radius, data, hollow = false } = shape;
  ints[record + Solid.Kind] = kind;
  floats.set(extent, record + Solid.Extent);
  floats[record + Solid.Radius] = radius;
  ints[record + Solid.Hollow] = Number(hollow);
  ints[record + Solid.Data] = start;
  if (!data) return;
  floats.set(data.values, start);
  ints[record + Solid.Columns] = data.columns;
  ints[record + Solid.Rows] = data.rows;
}

export function triple(each: (axis: number) => number | undefined): Vec3 {
  return [each(0) ?? 0, each(1) ?? 0, each(2) ?? 0];
}

export function boxAround(points: readonly (readonly number[])[]): [low: Vec3, high: Vec3] {
  const extreme = (pick: (a: number, b: number) => number): Vec3 =>
    triple((axis) => points.map((point) => point[axis] ?? 0).reduce((a, b) => pick(a, b)));
  return [extreme(Math.min), extreme(Math.max)];
}

const full = (point: Point): Vec3 => triple((axis) => point[axis]);

function capsule(from: Point, to: Point, radius: number): ObstacleShape {
  const extent = triple((axis) => (to[axis] ?? 0) - (from[axis] ?? 0));
  const low = triple((axis) => Math.min(0, extent[axis]) - radius);
  const high = triple((axis) => Math.max(0, extent[axis]) + radius);
  return { kind: SolidKind.Capsule, at: full(from), extent, radius, low, high };
}

function centred(kind: SolidKind, at: Vec3, extent: Vec3, radius = 0): ObstacleShape {
  return { kind, at, extent, radius, low: triple((axis) => -extent[axis]), high: extent };
}

function box(shape: NonNullable<Obstacle['box']>): ObstacleShape {
  const [first, second] = ('size' in shape ? [shape.at, shape.size] : shape).map(full);
  const at = 'size' in shape ? first : triple((axis) => (first[axis] + second[axis]) / 2);
  const half = triple((axis) => ('size' in shape ? second[axis] / 2 : second[axis] - at[axis]));
  // A 2D box has no faces in front and behind.
  const isFlat = ('size' in shape ? shape.at : shape[0]).length === 2;
  return centred(SolidKind.Box, at, isFlat ? [half[0], half[1], FAR] : half);
}

function plane(at: Point, normal: Point): ObstacleShape {
  const length = hypot(normal[0], normal[1], normal[2]);
  const extent = triple((axis) => (normal[axis] ?? 0) / length);
  const low = triple((axis) => (extent[axis] === -1 ? 0 : -FAR));
  const high = triple((axis) => (extent[axis] === 1 ? 0 : FAR));
  return { kind: SolidKind.Plane, at: full(at), extent, radius: 0, low, high };
}

function polygon(points: readonly Point[]): ObstacleShape {
  const rounded = points.map(([x, y]) => [Math.fround(x), Math.fround(y)]);
  const next = (list: number[][], index: number): number[] => list[(index + 1) % list.length];
  const corners = rounded.filter(
    ([x, y], at) => x !== next(rounded, at)[0] || y !== next(rounded, at)[1],
  );
  if (!corners.length) return capsule(points[0], points[0], 0);
  const area = corners.reduce(
    (sum, [x, y], at) => sum + x * next(corners, at)[1] - y * next(corners, at)[0],
    0,
  );
  if (area < 0) corners.reverse();
  const [low, high] = boxAround(corners);
  const data = { values: [...corners, corners[0]].flat(), columns: corners.length, rows: 1 };
  const origin: Vec3 = [0, 0, 0];
  return { ...centred(SolidKind.Polygon, origin, origin), low, high, data };
}

export function terrain({ box: [from, to], heights }: HeightField): ObstacleShape {
  const [rows, columns] = [heights.length, heights[0].length];
  const values = heights.flat();
  return {
    kind: SolidKind.Terrain,
    at: [from[0], 0, from[1]],
    extent: [(to[0] - from[0]) / (columns - 1), 0, (to[1] - from[1]) / (rows - 1)],
    radius: 0,
    low: [-FAR, -FAR, -FAR],
    high: [FAR, values.reduce((a, b) => Math.max(a, b)), FAR],
    data: { values, columns, rows },
  };
}

export function formOf(obstacle: Obstacle): ObstacleShape {
  const { cylinder, heightField } = obstacle;
  if (cylinder?.at.length === 3) {
    const { at, radius, height } = cylinder;
    return centred(SolidKind.Cylinder, full(at), [radius, height / 2, radius], radius);
  }
  const round = obstacle.sphere ?? cylinder;
  if (round) return capsule(round.at, round.at, round.radius);
  if (obstacle.capsule)
    return capsule(obstacle.capsule.from, obstacle.capsule.to, obstacle.capsule.radius);
  if (obstacle.box) return box(obstacle.box);
  if (obstacle.plane) return plane(obstacle.plane.at, obstacle.plane.normal);
  return heightField ? terrain(heightField) : polygon(obstacle.polygon ?? []);
}
