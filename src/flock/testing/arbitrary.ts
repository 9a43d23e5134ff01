import fc from 'fast-check';
import type { FlockOptions } from '../index.js';

const between = (min: number, max: number) =>
  fc.integer({ min: min * 20, max: max * 20 }).map((twentieths) => twentieths / 20);
const some = <T>(model: Record<string, fc.Arbitrary<T>>) => fc.record(model, { requiredKeys: [] });

export function obstaclesIn(dimensions: 2 | 3) {
  const of = (part: fc.Arbitrary<number>) =>
    fc.array(part, { minLength: dimensions, maxLength: dimensions });
  const at = of(between(-4, 4));
  const radius = between(0.1, 2);
  const heights = fc.array(fc.array(between(-5, -2), { minLength: 3, maxLength: 3 }), {
    minLength: 2,
    maxLength: 4,
  });
  const one = (name: string, shape: fc.Arbitrary<unknown>) => fc.record({ [name]: shape });
  return fc.oneof(
    one('sphere', fc.record({ at, radius })),
    one('box', fc.record({ at, size: of(between(0.1, 4)) })),
    one('cylinder', fc.record({ at, radius, height: between(0.1, 6) })),
    one('capsule', fc.record({ from: at, to: at, radius })),
    one(
      'plane',
      fc.record({
        at: of(between(-4, -2)),
        normal: of(between(0, 1)).filter((n) => n.some(Boolean)),
      }),
    ),
    dimensions === 2
      ? one('polygon', fc.array(at, { minLength: 3, maxLength: 6 }))
      : one(
          'heightField',
          fc.record({
            box: fc.constant([
              [-4, -4],
              [4, 4],
            ]),
            heights,
          }),
        ),
  );
}

function flockIn(dimensions: 2 | 3) {
  const of = (part: fc.Arbitrary<number>) =>
    fc.array(part, { minLength: dimensions, maxLength: dimensions });
  const at = of(between(-4, 4));
  const box = fc.tuple(of(between(-6, 0)), of(between(0, 6)));
  const weight = between(0, 3);
  const degrees = fc.constantFrom(0, 90, 180, 270, 360);
  const rule = fc.oneof(weight, some({ weight, radius: between(0.2, 2), degrees }));
  const target = fc.oneof(at, fc.constantFrom('pointer', 'few', 'many', 'many.3'));
  const goal = fc.oneof(target, fc.record({ target, weight, radius: between(0.5, 5) }));
  const moving = some<unknown>({ velocity: at, follow: fc.constant('few') });
  const optional = some<unknown>({
    preset: fc.constantFrom('starlings', 'fish', 'herd', 'bats', 'fireflies'),
    speed: fc.constantFrom([2, 4], [0, 1], 3, 0, [50, 90]),
    acceleration: fc.constantFrom(0, 12, 500),
    separation: rule,
    alignment: rule,
    cohesion: rule,
    blend: fc.constantFrom('budget', 'winner', 'sum'),
    priority: fc.shuffledSubarray(['avoidance', 'separation', 'alignment', 'cohesion']),
    bounds: fc.record({ box, edge: fc.constantFrom('turn', 'wrap', 'none') }),
    obstacles: fc.array(
      fc.tuple(obstaclesIn(dimensions), moving).map(([shape, motion]) => ({ ...shape, ...motion })),
      { maxLength: 4 },
    ),
    ...Object.fromEntries(['seek', 'arrive', 'flee', 'evade', 'follow'].map((key) => [key, goal])),
    pursue: fc.record({ target, catch: between(0.1, 1) }),
    path: fc.record({ points: fc.array(at, { minLength: 2, maxLength: 5 }), loop: fc.boolean() }),
    flow: fc.record({
      box,
      size: fc.constant([2, 3, 1].slice(0, dimensions)),
      vectors: fc.array(of(between(-1, 1)), { minLength: 6, maxLength: 6 }),
    }),
    wander: weight,
    swirl: weight,
    roam: weight,
    ...(dimensions === 2
      ? { depth: between(0, 4) }
      : {
          ground: fc.constantFrom(0, {
            box: [
              [-4, -4],
              [4, 4],
            ],
            heights: [
              [0, 1],
              [2, -1],
            ],
          }),
        }),
  });
  const required = fc.record({
    dimensions: fc.constant(dimensions),
    seed: fc.nat(),
    count: fc.integer({ min: 0, max: 150 }),
    place: fc.oneof({ arbitrary: fc.record({ box }), weight: 4 }, fc.record({ at })),
    sight: fc.record({ radius: between(0.3, 2), degrees, nearest: fc.constantFrom(0, 0, 1, 7) }),
  });
  return fc
    .tuple(required, optional, fc.array(fc.boolean(), { minLength: 24, maxLength: 24 }))
    .map(([always, rest, keep]) => {
      const kept = Object.entries(rest).filter((_, index) => keep[index]);
      return { ...always, ...Object.fromEntries(kept) } as FlockOptions;
    });
}

/** Small flocks that use any mix of options. Their targets are `few`, `many` and the pointer. */
export const anyFlock = fc.oneof(flockIn(2), flockIn(3));
