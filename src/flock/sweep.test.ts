import { expect, test } from 'vitest';
import { check } from '../check/index.js';
import { Random } from '../core/math/random.js';
import { createFlock, type Flock, type FlockOptions } from './index.js';
import { run } from './testing/measure.js';
import { pick } from './testing/pens.js';

const SEEDS = Array.from({ length: Number(process.env.ASTIR_FUZZ ?? 12) }, (_, seed) => seed);

/** A room with a few boulders in it, in pixels or in metres, as a user might set it up. */
function ordinary(seed: number) {
  const random = new Random(seed, 'ordinary');
  const dimensions = pick(random, [2, 3]);
  const unit = dimensions === 2 ? 30 : 1;
  const point = (each: () => number) => Array.from({ length: dimensions }, () => each() * unit);
  const boulders = Array.from({ length: pick(random, [0, 2, 5]) }, () => ({
    at: point(() => random.between(-8, 8)),
    radius: random.between(0.5, 2) * unit,
  }));
  const options = {
    seed,
    count: pick(random, [12, 24, 40]),
    preset: pick(random, [undefined, 'starlings', 'fish', 'herd', 'bats', 'fireflies']),
    stepsPerSecond: pick(random, [30, 60]),
    bounds: { box: [point(() => -12), point(() => 12)] },
    obstacles: boulders.map((sphere) => ({ sphere })),
  } as FlockOptions;
  return { options, boulders, half: 12 * unit, goal: point(() => random.between(-11, 11)) };
}

function watch(flock: Flock, seconds: number) {
  const frames: { position: Float32Array; heading: Float32Array; phase: Float32Array }[] = [];
  run(flock, seconds * flock.stepsPerSecond, () => {
    const { position, heading, phase } = flock.figures();
    frames.push({ position: position.slice(), heading: heading.slice(), phase: phase.slice() });
  });
  return frames;
}

const apart = (a: ArrayLike<number>, b: ArrayLike<number>, at: number, from = at) =>
  Math.hypot(a[at] - b[from], a[at + 1] - b[from + 1], a[at + 2] - (b[from + 2] ?? 0));

test.each(SEEDS)(
  'an ordinary flock looks alive, never jumps and keeps out of walls (%i)',
  (seed) => {
    const { options, boulders, half } = ordinary(seed);
    const flock = createFlock(options);
    const frames = watch(flock, 61);
    const stride = flock.simulation.settings.speed[1] / flock.stepsPerSecond;
    let [jump, furthest, deepest] = [0, 0, 0];
    frames.slice(1).forEach(({ position }, last) => {
      for (let at = 0; at < flock.count * 3; at += 3) {
        jump = Math.max(jump, apart(position, frames[last].position, at) / stride);
        for (let axis = 0; axis < 3; axis++)
          furthest = Math.max(furthest, Math.abs(position[at + axis]));
        for (const { at: centre, radius } of boulders) {
          deepest = Math.max(deepest, radius - apart(position, centre, at, 0));
        }
      }
    });
    expect(jump).toBeLessThan(1.3);
    expect(furthest).toBeLessThanOrEqual(half);
    expect(deepest).toBe(0);
    const rows = frames.filter((_, step) => step % (flock.stepsPerSecond / 10) === 0);
    const channels = [0, 1, 2, 3, 4, 5].map((id) => ({
      name: `boid.${id}.x`,
      coherent: true,
      values: rows.map(({ position }) => position[3 * id]),
    }));
    expect(check({ time: rows.map((_, row) => row / 10), channels }).findings).toEqual([]);
  },
);

test.each(SEEDS)('no boid of an ordinary flock that has arrived spins on the spot (%i)', (seed) => {
  const { options, goal } = ordinary(seed);
  const flock = createFlock({ ...options, arrive: goal as [number, number] });
  flock.seek(45);
  const frames = watch(flock, 2);
  const top = flock.simulation.settings.speed[1];
  for (let at = 0; at < flock.count * 3; at += 3) {
    const strayed = Math.max(
      ...frames.map(({ position }) => apart(position, frames[0].position, at)),
    );
    const turns = frames
      .slice(1)
      .map(({ heading }, last) => apart(heading, frames[last].heading, at));
    // One that stays within a thirtieth of a second's flight is on the spot: under 15° a second.
    if (strayed < top / 30)
      expect(
        turns.reduce((a, b) => a + b),
        `boid ${at / 3}`,
      ).toBeLessThan(0.5);
    expect(Math.max(...turns)).toBeLessThan(1);
  }
});
