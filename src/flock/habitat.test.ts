import { expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { createHabitat } from './index.js';
import { boidsOf, centreOf } from './testing/measure.js';

const bounds = {
  box: [
    [-9, -9, -9],
    [9, 9, 9],
  ],
} as const;

function hunt() {
  const sky = createHabitat({
    species: {
      doves: { count: 200, bounds, evade: { target: 'hawks', radius: 2 } },
      hawks: {
        count: 2,
        bounds,
        speed: [5, 7],
        acceleration: 40,
        pursue: { target: 'doves', catch: 0.4 },
      },
    },
  });
  const eaten: number[] = [];
  sky.on('catch', ({ species, name, prey }) => {
    expect([species, name]).toEqual(['hawks', 'doves']);
    eaten.push(sky.species.doves.remove(prey));
  });
  return { sky, eaten };
}

test('hawks catch doves, the same ones at any frame rate', () => {
  const runs = [24, 144].map((rate) => {
    const { sky, eaten } = hunt();
    for (let frame = 0; frame < rate * 8; frame++) sky.advance(1 / rate);
    expect(eaten.length).toBeGreaterThan(1);
    expect(sky.species.doves.count).toBe(200 - eaten.length);
    return sky.hash();
  });
  expect(runs[0]).toBe(runs[1]);
});

test('a restored habitat matches at every later step', () => {
  const [first, second] = [hunt().sky, hunt().sky];
  first.seek(3);
  second.restore(first.snapshot());
  for (let step = 0; step < 90; step++) {
    [first, second].forEach((sky) => sky.step());
    expect(second.hash()).toBe(first.hash());
  }
});

test('one species draws another from afar, and a third ignores both', () => {
  const at = (x: number) =>
    ({ count: 60, place: { sphere: { at: [x, 0], radius: 2 } }, sight: { radius: 1 } }) as const;
  const pond = createHabitat({
    species: { weed: { ...at(30), speed: 0 }, carp: { ...at(0), seek: 'weed' }, eels: at(0) },
  });
  const alone = createHabitat({ species: { eels: at(0) } });
  [pond, alone].forEach((each) => each.seek(14));
  expect(Math.abs(centreOf(pond.species.carp)[0] - 30)).toBeLessThan(4);
  expect(boidsOf(pond.species.eels)).toEqual(boidsOf(alone.species.eels));
});

test('each species is shown at the same moment between steps', () => {
  const { sky } = hunt();
  sky.advance(0.02);
  expect(sky.species.hawks.displayTime).toBeCloseTo(0.02, 6);
});

test('a mistake names its species, and a save of other species is refused', () => {
  const wrong = () => createHabitat({ species: { doves: { flee: 'hawk' }, hawks: {} } });
  expect(errorOf(wrong).message).toMatch(
    /species.doves.flee: unknown target "hawk". Did you mean "hawks"/,
  );
  const save = createHabitat({ species: { owls: { count: 1 } } }).snapshot();
  expect(errorOf(() => hunt().sky.restore(save)).message).toMatch(/species, owls/);
});
