import {
  projectOnPlane,
  add,
  cross,
  distance,
  perpendicular,
  scaled,
  subtract,
  unit,
  type Vec3,
} from '../../../src/core/math/vec3.js';

/** A vertex's share of each joint that moves it. */
export type Binding = Readonly<Record<string, number>>;

/** A patch of skin: a point for each u round it and v along it, both from 0 to 1. */
export interface Surface {
  readonly point: (u: number, v: number) => Vec3;
  /** sRGB, as 0xRRGGBB. */
  readonly colour: number;
  readonly bind: string | ((point: Vec3) => Binding);
  readonly segments: readonly [round: number, along: number];
  /** The same patch under each morph target that changes it. */
  readonly morphs?: Readonly<Partial<Record<string, Surface['point']>>>;
}

export function ellipsoid(centre: Vec3, [x, y, z]: Vec3): Surface['point'] {
  return (u, v) => {
    const [round, ring] = [u * 2 * Math.PI, Math.sin(v * Math.PI)];
    return add(centre, [
      x * ring * Math.sin(round),
      -y * Math.cos(v * Math.PI),
      z * ring * Math.cos(round),
    ]);
  };
}

/** A smooth curve through evenly spaced values. */
export function spline(values: readonly number[], t: number): number {
  const place = Math.min(Math.max(t, 0), 1) * (values.length - 1);
  const index = Math.min(Math.floor(place), values.length - 2);
  const [b, c, s] = [values[index], values[index + 1], place - index];
  const [a, d] = [values[index - 1] ?? 2 * b - c, values[index + 2] ?? 2 * c - b];
  return b + 0.5 * s * (c - a + s * (2 * a - 5 * b + 4 * c - d + s * (3 * (b - c) + d - a)));
}

/** A tube along a curve through `points`, with rounded ends. */
export function tube(points: readonly Vec3[], radii: readonly number[]): Surface['point'] {
  const centreAt = (t: number): Vec3 =>
    [0, 1, 2].map((axis) =>
      spline(
        points.map((point) => point[axis]),
        t,
      ),
    ) as unknown as Vec3;
  const reference = perpendicular(unit(subtract(points[points.length - 1], points[0])));
  const cap = 0.25;
  return (u, v) => {
    const t = Math.min(1, Math.max(0, (v - cap) / (1 - 2 * cap)));
    const tilt = (Math.PI / 2) * (v < cap ? v / cap - 1 : Math.max(0, (v - 1) / cap + 1));
    const along = unit(subtract(centreAt(t + 0.01), centreAt(t - 0.01)));
    const side = unit(projectOnPlane(reference, along));
    const out = add(
      scaled(side, Math.cos(u * 2 * Math.PI)),
      cross(along, side),
      Math.sin(u * 2 * Math.PI),
    );
    return add(
      centreAt(t),
      add(scaled(out, Math.cos(tilt)), along, Math.sin(tilt)),
      spline(radii, t),
    );
  };
}

/** A ring about an axis. `depth` squeezes it from front to back. */
export function ring(
  centre: Vec3,
  axis: Vec3,
  radius: number,
  thickness: number,
  depth = 1,
): Surface['point'] {
  const side = perpendicular(unit(axis));
  const other = cross(unit(axis), side);
  return (u, v) => {
    const out = add(
      scaled(side, Math.cos(u * 2 * Math.PI)),
      other,
      Math.sin(u * 2 * Math.PI) * depth,
    );
    const wide = radius + thickness * Math.cos(v * 2 * Math.PI);
    return add(add(centre, out, wide), unit(axis), thickness * Math.sin(v * 2 * Math.PI));
  };
}

/** Shares vertices between joints stacked from low to high, blending over `blend` metres at each height. */
export function byHeight(
  lowest: string,
  steps: readonly (readonly [height: number, joint: string])[],
  blend: number,
): Surface['bind'] {
  return ([, y]) => {
    let binding: Binding = { [lowest]: 1 };
    for (const [height, joint] of steps) {
      const t = Math.min(1, Math.max(0, (y - height) / blend + 0.5));
      const share = t * t * (3 - 2 * t);
      binding = {
        ...Object.fromEntries(
          Object.entries(binding).map(([name, weight]) => [name, weight * (1 - share)]),
        ),
        [joint]: share,
      };
    }
    return binding;
  };
}

export function normalAt(point: Surface['point'], u: number, v: number): Vec3 {
  const [step, inner] = [1e-3, Math.min(0.997, Math.max(0.003, v))];
  const slope = (a: Vec3, b: Vec3): Vec3 => scaled(subtract(a, b), 1 / (distance(a, b) || 1));
  return unit(
    cross(
      slope(point(u + step, inner), point(u - step, inner)),
      slope(point(u, inner + step), point(u, inner - step)),
    ),
    [0, 1, 0],
  );
}
