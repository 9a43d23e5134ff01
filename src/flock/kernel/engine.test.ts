/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createFlock, type FlockOptions } from '../index.js';
import { anyFlock } from '../testing/arbitrary.js';
import { boidsOf, run } from '../testing/measure.js';

function cast(options: FlockOptions, kernel: 'simd' | 'plain') {
  const other = (count: number) =>
    createFlock({ count, dimensions: options.dimensions, sight: { radius: 1 }, kernel });
  const targets = { few: other(3), many: other(60) };
  const flock = createFlock({ ...options, targets, kernel });
  flock.set({ pointer: [1, 2] });
  const step = () => [targets.few, targets.many, flock].forEach((each) => each.step());
  return { flock, step, all: [targets.few, targets.many, flock] };
}

describe('with any mix of options', () => {
  test('the SIMD kernel and its twin give the same finite bits', () => {
    fc.assert(
      fc.property(anyFlock, (options) => {
        const [simd, plain] = [cast(options, 'simd'), cast(options, 'plain')];
        for (let step = 0; step < 12; step++) [simd, plain].forEach((each) => each.step());
        expect(boidsOf(simd.flock)).toEqual(boidsOf(plain.flock));
        expect(simd.flock.hash()).toBe(plain.flock.hash());
        expect(boidsOf(simd.flock).flatMap(Object.values).every(Number.isFinite)).toBe(true);
      }),
    );
  });

  test('a restored flock matches at every later step, whatever is asked of the original', () => {
    fc.assert(
      fc.property(anyFlock, (options) => {
        const first = cast(options, 'simd');
        const second = cast(options, 'simd');
        second.step();
        for (let step = 0; step < 4; step++) first.step();
        first.all.forEach((flock, index) => {
          second.all[index].restore(JSON.parse(JSON.stringify(flock.snapshot())));
        });
        for (let step = 0; step < 5; step++) {
          first.flock.debug(0);
          first.flock.figures();
          [first, second].forEach((each) => each.step());
          expect(second.flock.hash()).toBe(first.flock.hash());
        }
      }),
    );
  });
});

test.each([0, 7])(
  'a crowd too dense for one candidate list matches too (nearest %i)',
  (nearest) => {
    const options = {
      count: 700,
      place: { sphere: { at: [0, 0, 0], radius: 0.4 } },
      sight: { nearest },
    } as const;
    const [simd, plain] = (['simd', 'plain'] as const).map((kernel) =>
      createFlock({ ...options, kernel }),
    );
    expect([simd.kernel, plain.kernel]).toEqual(['simd', 'plain']);
    expect(run(simd, 3).hash()).toBe(run(plain, 3).hash());
  },
);
