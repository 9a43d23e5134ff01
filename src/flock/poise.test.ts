import { describe, expect, test } from 'vitest';
import { Restoring } from '../core/sim/restoring.js';
import { createFlock, type Flock, type FlockOptions } from './index.js';
import { boidsOf, run } from './testing/measure.js';

const shown = (flock: Flock) => {
  const { count, heading, phase, bank } = flock.figures();
  return {
    position: boidsOf(flock).map(({ x, y, z }) => [x, y, z]),
    heading: [...heading.subarray(0, 3 * count)],
    phase: [...phase.subarray(0, count)],
    bank: [...bank.subarray(0, count)].map(Math.abs),
    velocity: boidsOf(flock).map(({ vx, vy, vz }) => [vx, vy, vz]),
    channel: [...flock.ids()].map((id) => flock.channels()[3].read(id, flock.time)),
  };
};

function arrived(options: FlockOptions) {
  const flock = createFlock({ count: 40, ...options });
  flock.seek(30);
  return flock;
}

describe.each<FlockOptions>([
  { arrive: [200, 100] },
  { arrive: [200, 100], stepsPerSecond: 20 },
  { arrive: [9, 3, 0] },
  { arrive: [5, 0, 5], preset: 'herd', wander: 0, roam: 0 },
  { follow: [200, 100], speed: [0, 90] },
])('boids that have come to rest, with %j', (options) => {
  test('hold their place, heading, bank and beat, however they are read', () => {
    const flock = arrived(options);
    const still = shown(flock);
    run(flock, 60, () => expect(shown(flock)).toEqual(still));
    still.velocity.forEach((velocity, index) => {
      expect(velocity[0] / Math.hypot(...velocity)).toBeCloseTo(still.heading[3 * index], 4);
    });
  });
});

test('a beat eases off, and comes back when the boid sets off facing its way', () => {
  const flock = createFlock({ place: { points: [[0, 0]] }, heading: [1, 0], arrive: [600, 0] });
  const rates: number[] = [];
  const watch = (steps: number) => {
    let last = shown(flock).phase[0];
    run(flock, steps, () => {
      const [phase] = shown(flock).phase;
      rates.push(((phase - last + 1) % 1) * 60);
      last = phase;
    });
  };
  watch(900);
  const slowing = rates.slice(120);
  expect([slowing[0] > 3.1, slowing.at(-1)]).toEqual([true, 0]);
  expect(slowing.filter((rate, at) => rate > slowing[at - 1] + 0.001)).toEqual([]);
  expect(slowing.filter((rate) => rate > 0 && rate < 3).length).toBeGreaterThan(45);
  flock.set({ arrive: [0, 0] });
  watch(90);
  expect(rates.at(-1)).toBeCloseTo(slowing[0], 2);
  expect(shown(flock).heading[0]).toBeCloseTo(-1, 2);
});

test('each boid keeps its own heading through removal, growth and a save', () => {
  const flock = arrived({ arrive: [200, 100] });
  const { heading } = shown(flock);
  flock.remove([0, 1, 39]);
  flock.add(300);
  const copy = createFlock({ count: 40, arrive: [200, 100] });
  copy.restore(JSON.parse(JSON.stringify(flock.snapshot())));
  expect(shown(copy).heading.slice(0, 111)).toEqual(heading.slice(6, 117));
  expect(shown(run(copy, 30))).toEqual(shown(run(flock, 30)));
});

test('a save with no headings in it opens with each boid facing along its velocity', () => {
  const { simulation } = arrived({ arrive: [200, 100] });
  const copy = createFlock({ count: 40, arrive: [200, 100] });
  copy.simulation.apply({ ...simulation.capture(), poise: undefined }, new Restoring(0));
  const { heading, velocity } = shown(copy);
  expect(heading[0]).toBeCloseTo(velocity[0][0] / Math.hypot(...velocity[0]), 4);
  const still = shown(run(copy, 120));
  expect(shown(run(copy, 30))).toEqual(still);
});

test('a flock that is told to arrive later does not skip a beat', () => {
  const flock = run(createFlock({ count: 9, dimensions: 2 }), 100);
  const { phase } = shown(flock);
  flock.set({ arrive: [0, 0] });
  expect(shown(flock).phase).toEqual(phase);
});
