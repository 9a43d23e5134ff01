import * as v from 'valibot';
import { lerp } from '../math/scalar.js';
import type { Random } from '../math/random.js';
import {
  box,
  described,
  list,
  number,
  object,
  point,
  pointPair,
  whole,
} from '../options/schema.js';
import type { Point, Schema } from '../options/schema.js';

export type Corners = readonly [Point, Point];

/** Where an actor's copies start. Give one key. Three coordinates make the actor 3D. */
export interface Place {
  /** All at one point. */
  readonly at?: Point | undefined;
  /** Evenly from the first point to the second. */
  readonly row?: Corners | undefined;
  /** At random between the lowest and the highest corner. */
  readonly box?: Corners | undefined;
  /** At random in a ball or disc. */
  readonly sphere?: { readonly at: Point; readonly radius: number } | undefined;
  /** In rows that fill a box: on x and y in 2D, on x and z in 3D. */
  readonly grid?: { readonly box: Corners; readonly columns?: number | undefined } | undefined;
  /** One point each. Without a `count`, there is a copy for each point. */
  readonly points?: readonly Point[] | undefined;
}

export function placeSchema(): Schema<Place> {
  const entries = {
    at: v.optional(described('Every copy at one point.', point())),
    row: v.optional(described('Evenly from the first point to the second.', pointPair())),
    box: v.optional(described('At random between the lowest and the highest corner.', box())),
    sphere: v.optional(
      described('At random in a ball or disc.', object({ at: point(), radius: number(0) })),
    ),
    grid: v.optional(
      described('In rows that fill a box.', object({ box: box(), columns: v.optional(whole(1)) })),
    ),
    points: v.optional(
      described(
        'One point for each copy.',
        v.pipe(
          list(point()),
          v.check(
            (points) =>
              points.length > 0 && points.every(({ length }) => length === points[0].length),
            'one or more points, all with the same number of coordinates',
          ),
        ),
      ),
    ),
  };
  return v.pipe(
    object(entries),
    v.check(
      (place) => Object.values(place).filter(Boolean).length === 1,
      `exactly one of: ${Object.keys(entries).join(', ')}`,
    ),
  );
}

export function dimensionsOf(place: Place): 2 | 3 {
  const points = place.row ?? place.box ?? place.grid?.box ?? place.points;
  return (points?.[0] ?? place.at ?? place.sphere?.at)?.length ?? 2;
}

/** Writes one coordinate after another for the copy at `index`. */
type Placer = (index: number, home: number[]) => void;

function fractionOf(index: number, count: number): number {
  return count > 1 ? index / (count - 1) : 0.5;
}

function between([from, to]: Corners, fraction: (index: number, axis: number) => number): Placer {
  return (index, home) => {
    for (let axis = 0; axis < from.length; axis++) {
      home[axis] = lerp(from[axis], to[axis], fraction(index, axis));
    }
  };
}

function inGrid({ box: corners, columns }: NonNullable<Place['grid']>, count: number): Placer {
  const across = columns ?? Math.ceil(Math.sqrt(count));
  const rowAxis = corners[0].length - 1;
  return between(corners, (index, axis) => {
    if (axis === 0) return fractionOf(index % across, across);
    return axis === rowAxis ? fractionOf(Math.floor(index / across), Math.ceil(count / across)) : 0;
  });
}

function inSphere({ at, radius }: NonNullable<Place['sphere']>, random: Random): Placer {
  return (_, home) => {
    let squared: number;
    do {
      squared = 0;
      for (let axis = 0; axis < at.length; axis++) {
        const offset = random.between(-1, 1);
        squared += offset * offset;
        home[axis] = at[axis] + offset * radius;
      }
    } while (squared > 1);
  };
}

function placerFor(place: Place, count: number, random: Random): Placer {
  if (place.row) return between(place.row, (index) => fractionOf(index, count));
  if (place.box) return between(place.box, () => random.next());
  if (place.grid) return inGrid(place.grid, count);
  if (place.sphere) return inSphere(place.sphere, random);
  const points = place.points ?? [place.at ?? [0, 0]];
  return (index, home) => void Object.assign(home, points[index % points.length]);
}

/** x, y, z for each copy. Adding copies to a random place moves none of the earlier ones. */
export function placeCopies(place: Place, count: number, random: Random): Float32Array {
  const homes = new Float32Array(count * 3);
  const put = placerFor(place, count, random);
  const home = [0, 0, 0];
  for (let index = 0; index < count; index++) {
    put(index, home);
    for (let axis = 0; axis < 3; axis++) homes[index * 3 + axis] = home[axis];
  }
  return homes;
}
