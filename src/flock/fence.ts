/** Bounds that are no box. The kernel takes them as a hollow solid, within the box round them. */
import type { Point } from '../core/options/schema.js';
import { SolidKind } from './kernel/layout.js';
import { FAR, boxAround, formOf, type ObstacleShape } from './obstacle-shape.js';
import type { Bounds, Corners } from './options.js';

/** A polygon's rings: its one outline, or each of several. */
export function ringsOf(polygon: NonNullable<Bounds['polygon']>): readonly (readonly Point[])[] {
  return (typeof polygon[0][0] === 'number' ? [polygon] : polygon) as readonly (readonly Point[])[];
}

export function boxOf(
  { box, sphere, polygon, heights }: Bounds,
  dimensions: 2 | 3,
): Corners | undefined {
  if (sphere) {
    const corner = (side: number): unknown =>
      sphere.at.map((value) => value + side * sphere.radius);
    return [corner(-1), corner(1)] as Corners;
  }
  if (!polygon) return box;
  const [low, high] = boxAround(ringsOf(polygon).flat()).map(([x, y], side): Point =>
    dimensions === 2 ? [x, y] : [x, heights?.[side] ?? 0, y],
  );
  return [low, high];
}

export function fenceOf({ sphere, polygon }: Bounds): ObstacleShape | undefined {
  const everywhere = { hollow: true, low: [-FAR, -FAR, -FAR], high: [FAR, FAR, FAR] } as const;
  if (sphere) return { ...formOf({ sphere }), ...everywhere };
  if (!polygon) return undefined;
  // A corner of NaN parts one ring from the next.
  const values = ringsOf(polygon)
    .flatMap((ring) => [NaN, NaN, ...(formOf({ polygon: ring }).data?.values ?? [])])
    .slice(2);
  const data = { values, columns: values.length / 2 - 1, rows: 1 };
  return {
    kind: SolidKind.Polygon,
    at: [0, 0, 0],
    extent: [0, 0, 0],
    radius: 0,
    data,
    ...everywhere,
  };
}
