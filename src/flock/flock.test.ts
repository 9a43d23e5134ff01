/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { createFlock, type FlockOptions } from './index.js';
import { boidsOf, run, speedOf } from './testing/measure.js';

describe('adding and removing', () => {
  test('keeps every other boid and its id, and never uses an id twice', () => {
    const change = fc.oneof(
      fc.integer({ min: 0, max: 400 }),
      fc.array(fc.nat(300), { maxLength: 40 }),
    );
    fc.assert(
      fc.property(
        fc.array(change, { maxLength: 6 }),
        fc.constantFrom('simd', 'plain'),
        (changes, kernel) => {
          const flock = createFlock({ count: 20, kernel });
          let made = 20;
          for (const each of changes) {
            flock.advance(1 / 90);
            const shown = (id: number) => flock.channels()[0].read(id, flock.displayTime);
            const before = boidsOf(flock).map((boid) => ({ ...boid, shown: shown(boid.id) }));
            const kept = before.filter(({ id }) => typeof each === 'number' || !each.includes(id));
            if (typeof each !== 'number')
              expect(flock.remove(each)).toBe(before.length - kept.length);
            else expect(flock.add(each)).toEqual(Array.from({ length: each }, () => made++));
            const after = boidsOf(flock).map((boid) => ({ ...boid, shown: shown(boid.id) }));
            expect(after.slice(0, kept.length)).toEqual(kept);
            const { position } = flock.figures();
            expect(after.map((_, index) => position[index * 3])).toEqual(
              after.map((boid) => boid.shown),
            );
          }
        },
      ),
      { numRuns: 30 },
    );
  });

  test('a flock can be empty, and fill again', () => {
    const flock = run(createFlock({ count: 0, preset: 'starlings' }), 2);
    expect([
      flock.figures().count,
      flock.near([0, 0, 0], 9),
      flock.boid(0),
      flock.debug(0),
    ]).toEqual([0, [], undefined, []]);
    expect(flock.add({ place: { at: [1, 2, 3] } })).toEqual([0]);
    expect(flock.boid(0)).toMatchObject({ x: 1, y: 2, z: 3 });
  });
});

test('remove takes any collection of ids, such as what ids() gives', () => {
  const flock = createFlock({ count: 9 });
  expect(flock.remove(new Set([1, 2]))).toBe(2);
  expect(flock.remove(flock.ids())).toBe(7);
  for (const bad of [null, '12', {}, [1.5]]) {
    expect(errorOf(() => flock.remove(bad as never)).message).toMatch(/^ids/);
  }
});

test.each([{ position: 5 }, { position: 'here' }, { locate: 1 }, { locate() {}, count: NaN }])(
  'a live target such as %o is refused, and the flock stays as it was',
  (target) => {
    const flock = createFlock({ count: 2, seek: target as never });
    const before = flock.hash();
    expect(errorOf(() => flock.step()).message).toMatch(/a target is at/);
    expect(flock.hash()).toBe(before);
  },
);

describe('set', () => {
  test('null is the default and undefined is no change, at any depth', () => {
    const flock = createFlock({ count: 9, sight: { radius: 3, degrees: 90 } });
    const wanted = createFlock({ count: 9, sight: { radius: 3 } });
    flock.set({ intensity: 0.2 });
    flock.set({ sight: { radius: undefined, degrees: null }, intensity: null });
    flock.set({ avoidance: { seconds: null } });
    expect(boidsOf(run(flock, 30))).toEqual(boidsOf(run(wanted, 30)));
  });

  test('changes options live, merges sight, and takes one away with null', () => {
    const flock = createFlock({
      count: 50,
      sight: { radius: 9, degrees: 360 },
      speed: 1,
      seek: [99, 0, 0],
    });
    flock.set({ speed: 7, sight: { nearest: 2 }, seek: null });
    expect(boidsOf(run(flock, 1)).map(speedOf)).toEqual(Array(50).fill(expect.closeTo(7, 4)));
    expect(flock.why(0).neighbours.cohesion).toHaveLength(2);
    expect(flock.why(0).forces.goals.asked).toEqual([0, 0, 0]);
  });

  test('brings boids into a box that now wraps, and out of depth that has gone', () => {
    const flock = run(createFlock({ count: 99, preset: 'starlings', dimensions: 2 }), 9);
    flock.set({
      bounds: {
        box: [
          [0, 0],
          [9, 9],
        ],
        edge: 'wrap',
      },
      depth: 0,
    });
    expect(boidsOf(flock).every(({ x, y }) => x >= 0 && x <= 9 && y >= 0 && y <= 9)).toBe(true);
    expect(new Set(flock.figures().scale.subarray(0, 99))).toEqual(new Set([1]));
  });
});

test.each<[unknown, RegExp]>([
  [{ sigth: {} }, /sigth: unknown key "sigth". Did you mean "sight"/],
  [{ speed: [4, 2] }, /speed: .*reversed/],
  [{ sight: { radius: 0 } }, /sight.radius: found 0/],
  [{ preset: 'starling' }, /Did you mean "starlings"/],
  [{ flee: 'hawk' }, /flee: unknown target "hawk"/],
  [{ flee: { target: 'pointer', radiuss: 1 } }, /flee.radiuss: .*Did you mean "radius"/],
  [
    {
      seek: [
        [1, 2, 3],
        [1, 2],
      ],
    },
    /seek\[1\]: found \[1, 2\], expected 3 numbers in a 3D flock/,
  ],
  [{ seek: [1, NaN, 0] }, /seek\[1\]: found NaN/],
  [{ heading: [0, 0, 0] }, /heading: .*not all zeros/],
  [{ priority: ['cohesion', 'cohesion'] }, /priority: .*at most once/],
  [{ obstacles: [{}] }, /obstacles\[0\]: .*exactly one of/],
  [{ obstacles: [{ cylindre: {} }] }, /Did you mean "cylinder"/],
  [
    {
      obstacles: [
        {
          polygon: [
            [0, 0, 0],
            [1, 0, 0],
            [0, 1, 0],
          ],
        },
      ],
    },
    /polygon: this is for a 2D flock/,
  ],
  [
    {
      ground: {
        box: [
          [0, 0],
          [1, 1],
        ],
        heights: [[0, 0], [0]],
      },
    },
    /ground.heights: .*rows of one length/,
  ],
  [
    {
      flow: {
        box: [
          [0, 0, 0],
          [1, 1, 1],
        ],
        size: [2, 2, 2],
        vectors: [],
      },
    },
    /flow.vectors: found 0 vectors, expected 8/,
  ],
])('%j is refused, and changes nothing', (options, message) => {
  expect(errorOf(() => createFlock({ dimensions: 3, ...(options as object) })).message).toMatch(
    message,
  );
  const flock = createFlock({ count: 5 });
  const before = flock.hash();
  expect(errorOf(() => flock.set(options as object)).message).toMatch(message);
  expect(flock.hash()).toBe(before);
});

test('too many boids are refused, naming the limit', () => {
  expect(errorOf(() => createFlock({ count: 4_000_001 })).message).toMatch(/limits.elements/);
  const flock = createFlock({ count: 5, limits: { elements: 9 } });
  expect(errorOf(() => flock.add(5)).code).toBe('limit-exceeded');
  expect(errorOf(() => createFlock({ count: 1e9, limits: { elements: 1e9 } })).message).toMatch(
    /MB of memory/,
  );
  expect(errorOf(() => flock.add({ count: 2, positions: [0, 0, 0] })).message).toMatch(
    /positions: found 3 numbers, expected 6/,
  );
});

test('extreme but allowed values give finite boids, alike on both kernels', () => {
  const [least, most] = [1e-6, 1e9];
  const size = fc.constantFrom(least, 1, most);
  const far = fc.constantFrom(0, 1e-30, 1, 1e15);
  const point = fc.tuple(far, far, far);
  const options = fc.record(
    {
      sight: fc.record({ radius: size }),
      speed: fc.constantFrom(0, 1e-30, least, [0, most], most),
      acceleration: fc.constantFrom(0, 1e-30, 1e12),
      preset: fc.constantFrom('starlings', 'herd'),
      separation: fc.constant(1000),
      blend: fc.constant('sum'),
      place: fc.record({ at: point }),
      arrive: point,
      evade: point,
      bounds: fc.record({
        box: fc.tuple(fc.constant([0, 0, 0]), point),
        edge: fc.constantFrom('turn', 'wrap'),
      }),
      obstacles: fc.tuple(
        fc.record({ sphere: fc.record({ at: point, radius: far }), velocity: point }),
      ),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(options, (given) => {
      const [simd, plain] = (['simd', 'plain'] as const).map((kernel) =>
        run(createFlock({ ...(given as FlockOptions), count: 9, kernel }), 5),
      );
      expect(boidsOf(simd).flatMap(Object.values).every(Number.isFinite)).toBe(true);
      expect(simd.hash()).toBe(plain.hash());
    }),
    { numRuns: 300 },
  );
});

test('the frame rate changes nothing, and frames between steps are interpolated', () => {
  const hashes = [24, 60, 144].map((rate) => {
    const flock = createFlock({ count: 200, preset: 'bats' });
    for (let frame = 0; frame < rate; frame++) flock.advance(1 / rate);
    return flock.hash();
  });
  expect(new Set(hashes).size).toBe(1);
  const flock = createFlock({ place: { points: [[0, 0]] }, heading: [1, 0], speed: 60 });
  flock.advance(0.25 / 60);
  flock.near([0, 0], 1);
  expect([flock.figures().position[0], flock.boid(0)!.x]).toEqual([
    expect.closeTo(0.25),
    expect.closeTo(1),
  ]);
});

test('each boid beats its wings on its own rate and phase', () => {
  const flock = createFlock({ count: 100, beat: [3, 5] });
  const before = flock.figures().phase.slice();
  const rates = [...run(flock, 6).figures().phase].map(
    (phase, id) => ((phase - before[id] + 1) % 1) * 10,
  );
  expect([new Set(before).size > 95, new Set(rates).size > 95]).toEqual([true, true]);
  expect([Math.min(...rates), Math.max(...rates)]).toEqual([
    expect.closeTo(3, 0.5),
    expect.closeTo(5, 0.5),
  ]);
});

test('intensity slows a flock, and zero holds it still', () => {
  const flock = createFlock({ place: { points: [[0, 0]] }, heading: [1, 0], speed: 60 });
  flock.set({ intensity: 0.5 });
  expect(run(flock, 10).boid(0)!.x).toBeCloseTo(5);
  flock.set({ intensity: 0 });
  const still = structuredClone(flock.figures());
  expect(run(flock, 10).figures()).toEqual(still);
});

describe('a save', () => {
  test('with a live target takes it from the program', () => {
    const hawk = { x: 0, y: 0, z: 0 };
    const first = run(createFlock({ count: 50, flee: hawk }), 3);
    const second = createFlock({ count: 50, flee: hawk });
    second.restore(first.snapshot());
    hawk.x = 0.2;
    expect(run(second, 3).hash()).toBe(run(first, 3).hash());
  });

  test('of other dimensions is refused', () => {
    const save = createFlock({ dimensions: 2 }).snapshot();
    expect(errorOf(() => createFlock().restore(save)).message).toMatch(
      /of a 2D flock, and this one is 3D/,
    );
  });
});

test('after dispose, changes are refused, and hunters lose sight of it', () => {
  const prey = createFlock({ place: { points: [[0, 9]] } });
  const hunter = createFlock({ place: { points: [[0, 0]] }, heading: [1, 0], seek: prey });
  prey.dispose();
  for (const call of [() => prey.add(), () => prey.set({}), () => prey.step()])
    expect(errorOf(call).code).toBe('invalid-call');
  expect([prey.figures().count, run(hunter, 9).boid(0)!.y]).toEqual([0, 0]);
});

test('overlays show sight, neighbours and forces', () => {
  const flock = run(createFlock({ count: 99 }), 5);
  const shapes = flock.debug(7);
  expect(new Set(shapes.map(({ overlay }) => overlay))).toEqual(
    new Set(['sight', 'neighbours', 'forces']),
  );
  expect(shapes.filter(({ overlay }) => overlay === 'neighbours')).toHaveLength(
    flock.why(7).neighbours.cohesion.length,
  );
  expect(flock.why(7).text).toMatch(
    /^Boid 7 sees \d+ neighbours\. Of its top acceleration, it uses: \w+ \d+%/,
  );
});
