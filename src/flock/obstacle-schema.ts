import * as v from 'valibot';
import {
  box,
  described,
  list,
  number,
  object,
  point,
  text,
  type Schema,
} from '../core/options/schema.js';
import type { HeightField, Obstacle, Target } from './options.js';

export function heightFieldSchema(): Schema<HeightField> {
  return object({
    box: described(
      'The lowest and the highest corner, each as [x, z].',
      v.pipe(
        box(),
        v.check(
          ([low, high]) => low.length === 2 && high[0] - low[0] > 1e-6 && high[1] - low[1] > 1e-6,
          'two corners [x, z] that differ on both axes',
        ),
      ),
    ),
    heights: described(
      'Rows from the lowest z, each from the lowest x.',
      v.pipe(
        list(list(number())),
        v.check(
          (rows) =>
            rows.length > 1 && rows.every((row) => row.length === Math.max(2, rows[0].length)),
          'two or more rows of one length, each with two or more heights',
        ),
      ),
    ),
  });
}

export function direction(): ReturnType<typeof point> {
  return v.pipe(
    point(),
    v.check((parts) => parts.some((part) => Math.abs(part) > 1e-15), 'a direction, not all zeros'),
  );
}

export function obstacleSchema(target: Schema<Target>): Schema<Obstacle> {
  const at = described('Its centre.', point());
  const radius = described('World units.', number(0));
  const size = v.pipe(
    point(),
    v.check((sides) => sides.every((side) => side >= 0), 'sides of 0 or more'),
  );
  const shapes = {
    sphere: v.optional(described('A ball, or in 2D a disc.', object({ at, radius }))),
    box: v.optional(
      described(
        'By its corners, or by its centre and size.',
        v.union([box(), object({ at, size })], 'two corners, or at and size'),
      ),
    ),
    cylinder: v.optional(
      described('Upright, and centred on `at`.', object({ at, radius, height: number(0) })),
    ),
    capsule: v.optional(
      described('A rod with round ends.', object({ from: point(), to: point(), radius })),
    ),
    plane: v.optional(
      described(
        'All that lies behind it is solid. `normal` points to the open side.',
        object({ at: point(), normal: direction() }),
      ),
    ),
    polygon: v.optional(
      described(
        'The corners of a 2D outline, which may be concave.',
        v.pipe(
          list(point()),
          v.check((corners) => corners.length > 2, 'three or more corners'),
        ),
      ),
    ),
    heightField: v.optional(described('3D. All that lies below it is solid.', heightFieldSchema())),
  };
  const names = Object.keys(shapes) as (keyof typeof shapes)[];
  return v.pipe(
    object({
      ...shapes,
      velocity: v.optional(described('World units a second.', point())),
      follow: v.optional(described('Its coordinates count from this target.', target)),
      color: v.optional(described('A CSS colour, or `none` to leave it unseen.', text())),
    }),
    v.check(
      (obstacle) => names.filter((name) => obstacle[name]).length === 1,
      `exactly one of: ${names.join(', ')}`,
    ),
  );
}
