import { expect, test } from 'vitest';
import { Random } from '../core/math/random.js';
import { createAmbient, type Ambient } from './index.js';

const SEEDS = Array.from({ length: 100 }, (_, seed) => seed);
const periodsOf = (ambient: Ambient, wave: 'sway' | 'breathe' = 'sway') =>
  Array.from({ length: ambient.count }, (_, index) => ambient.why(index).periods[wave]!);
const ratio = (a: number, b: number) => Math.max(a / b, b / a);
const offNeat = (a: number, b: number) =>
  Math.min(...[1, 1.5, 2, 3].map((neat) => Math.abs(ratio(a, b) / neat - 1)));

test('in a row of five, rates are in range, apart, and in no neat ratio', () => {
  for (const seed of SEEDS) {
    const ambient = createAmbient({ count: 5, seed });
    const [sways, breaths] = [periodsOf(ambient), periodsOf(ambient, 'breathe')];
    sways.forEach((period, index) => {
      expect(period > 6.2 && period < 10.1).toBe(true);
      expect(offNeat(period, breaths[index])).toBeGreaterThan(0.02);
      if (index) expect(ratio(period, sways[index - 1])).toBeGreaterThan(1.07);
      for (const other of sways.slice(0, index))
        expect(offNeat(period, other)).toBeGreaterThan(0.02);
    });
  }
});

test('no three of five rates are in even steps', () => {
  for (const seed of SEEDS) {
    const rates = periodsOf(createAmbient({ count: 5, seed }))
      .map((period) => 1 / period)
      .sort();
    for (let middle = 1; middle < 4; middle++) {
      const steps = ratio(rates[middle] - rates[middle - 1], rates[middle + 1] - rates[middle]);
      expect(steps).toBeGreaterThan(1.08);
    }
  }
});

test("one element's layers differ even when they share a range", () => {
  for (const seed of SEEDS) {
    const { periods } = createAmbient({ seed, sway: true, breathe: { period: [6.2, 10.1] } }).why();
    expect(ratio(periods.sway!, periods.breathe!)).toBeGreaterThan(1.1);
  }
});

test.each([2, 3])('in a %iD scatter, each rate is apart from its nearest neighbour', (axes) => {
  const count = 3000;
  const random = new Random(1);
  const positions = Array.from({ length: 3 * count }, (_, at) =>
    at % 3 < axes ? random.next() : 0,
  );
  const periods = periodsOf(createAmbient({ positions, sway: true }));
  const distance = (a: number, b: number) =>
    (positions[3 * a] - positions[3 * b]) ** 2 +
    (positions[3 * a + 1] - positions[3 * b + 1]) ** 2 +
    (positions[3 * a + 2] - positions[3 * b + 2]) ** 2;
  const alike = periods.filter((period, index) => {
    let nearest = index ? 0 : 1;
    for (let other = 0; other < count; other++) {
      if (other !== index && distance(index, other) < distance(index, nearest)) nearest = other;
    }
    return ratio(period, periods[nearest]) < 1.03;
  });
  // Rates drawn without regard to the layout give about 12%.
  expect(alike.length / count).toBeLessThan(0.01);
});

test('elements in one heap get rates too', () => {
  const periods = periodsOf(createAmbient({ positions: new Float32Array(3 * 5000) }));
  expect(new Set(periods).size).toBeGreaterThan(4900);
});
