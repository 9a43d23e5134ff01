/** The recent paths of the bodies that push, as the touches of `push.ts`. */
import type { Point } from '../core/options/schema.js';
import { anchorOf, type Bendable } from './bend.js';
import { SETTLE, shoveOf, springAt, type Touch } from './push.js';
import { lengthUnit } from './signal.js';
import { periodOf } from './wave.js';

/** Seconds of a moving body's path in one touch. */
const SLICE = 0.1;
/** The end of a touch that is still going on. */
const OPEN = 1e15;

/** Each body's touches, oldest first. */
export type Trails = readonly (readonly [body: string, touches: readonly Touch[]])[];

/** Where elements are pushed from, in world units. `middle` is along y, from an element's place. */
export interface PushShape {
  readonly reach: number;
  readonly half: number;
  readonly middle: number;
}

export function pushShapeOf({ settings, dimensions }: Bendable): PushShape {
  const unit = lengthUnit(dimensions);
  const { reach = 50 * unit, length = 80 * unit } = settings.bend || {};
  const anchor = anchorOf(settings);
  const half = anchor === 'none' ? 0 : length / 2;
  const pointsUp = (anchor === 'foot') === (dimensions === 3);
  return { reach, half, middle: pointsUp ? half : -half };
}

function extended(touches: readonly Touch[], at: Point | undefined, time: number): Touch[] {
  const kept = touches.filter((touch) => touch[7] > time - SETTLE - SLICE);
  const live = kept.at(-1)?.[7] === OPEN ? kept.pop() : undefined;
  const [x, y, z = 0] = at ?? [0, 0];
  if (!live) return at ? [...kept, [x, y, z, time, x, y, z, OPEN]] : kept;
  const [fromX, fromY, fromZ, start, toX, toY, toZ] = live;
  const isStill = [fromX, toX, fromY, toY, fromZ, toZ].join() === [x, x, y, y, z, z].join();
  if (at && (isStill || time - start < SLICE - 1e-6))
    return [...kept, [fromX, fromY, fromZ, start, x, y, z, OPEN]];
  kept.push([fromX, fromY, fromZ, start, toX, toY, toZ, time]);
  return at ? [...kept, [toX, toY, toZ, time, x, y, z, OPEN]] : kept;
}

/** The trails once the bodies are at these places. One that is not among them lets go. */
export function extendTrails(
  trails: Trails,
  bodies: ReadonlyMap<string, Point>,
  time: number,
): Trails {
  const known = new Map(trails);
  return [...new Set([...known.keys(), ...bodies.keys()])]
    .map((body) => [body, extended(known.get(body) ?? [], bodies.get(body), time)] as const)
    .filter(([, touches]) => touches.length);
}

/** The lowest and highest x, then z, of a trail. */
function boundsOf(touches: readonly Touch[]): number[] {
  return [0, 2].flatMap((axis) => {
    const ends = touches.flatMap((touch) => [touch[axis], touch[axis + 4]]);
    return [Math.min(...ends), Math.max(...ends)];
  });
}

/** The `push` of an `Air`, for these trails. */
export function pushOf(
  trails: Trails,
): (field: Bendable, index: number, time: number, axis: number) => number {
  let bounds: number[][] | undefined;
  let shaped: Bendable | undefined;
  let shape: PushShape;
  return (field, index, time, axis) => {
    bounds ??= trails.map(([, touches]) => boundsOf(touches));
    if (shaped !== field) shape = pushShapeOf((shaped = field));
    const { places, waves } = field.elements;
    const { reach, half, middle } = shape;
    const x = places[3 * index];
    const z = places[3 * index + 2];
    let total = 0;
    for (let body = 0; body < trails.length; body++) {
      const box = bounds[body];
      if (x < box[0] - reach || x > box[1] + reach || z < box[2] - reach || z > box[3] + reach)
        continue;
      const centre = [x, places[3 * index + 1] + middle, z];
      const period = periodOf(waves.bend as Uint32Array, index);
      for (const touch of trails[body][1]) {
        const shove = shoveOf(touch, centre, half, reach, axis);
        if (shove) total += shove * springAt(touch[3], touch[7], time, period);
      }
    }
    return total;
  };
}
