import { expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { Fourier } from './fourier.js';

test.each([1000, 40_000, 53_000, 150_001])(
  'a transform of %d samples is the sum that defines it',
  (length) => {
    const random = new Random(length);
    const values = Float64Array.from({ length }, () => random.normal());
    const fourier = new Fourier(length);
    const { size } = fourier;
    const bins = fourier.forward(values).slice();
    expect(size / length).toBeLessThan(1.25);
    for (const bin of [
      0,
      size / 2,
      ...Array.from({ length: 12 }, () => random.whole(1, size / 2)),
    ]) {
      const along = (wave) =>
        values.reduce(
          (sum, value, at) => sum + value * wave((-2 * Math.PI * ((bin * at) % size)) / size),
          0,
        );
      expect(bins[2 * bin]).toBeCloseTo(along(Math.cos), 6);
      expect(bins[2 * bin + 1]).toBeCloseTo(along(Math.sin), 6);
    }
    const back = fourier.inverse(bins);
    expect(values.every((value, at) => Math.abs(value - back[at]) < 1e-9)).toBe(true);
  },
);
