import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createFlock, createHabitat, type Flock, type FlockOptions } from './index.js';
import { boidsOf, distance, run, speedOf } from './testing/measure.js';

const UNEDITED = { fresh: [], dropped: [], adjusted: [] };
const make = (options: FlockOptions = {}) => createFlock({ count: 5, dimensions: 2, ...options });
const square = (half: number) =>
  ({
    box: [
      [-half, -half],
      [half, half],
    ],
  }) as const;

function reopen(from: Flock, options: FlockOptions = {}) {
  const flock = run(make(options), 2);
  return { flock, report: flock.restore(JSON.parse(JSON.stringify(from.snapshot()))) };
}

test('an edited count adds or drops boids, and those added or removed in play stay so', () => {
  const first = run(make(), 9);
  first.add(2);
  first.remove(1);
  const more = reopen(first, { count: 7 });
  expect([...more.flock.ids()]).toEqual([0, 2, 3, 4, 5, 6, 7, 8]);
  expect(boidsOf(more.flock).slice(0, 6)).toEqual(boidsOf(first));
  expect(more.flock.boid(8)).toEqual({ ...make({ count: 7 }).boid(6), id: 8 });
  expect(more.report).toMatchObject({ ...UNEDITED, fresh: ['boids 7 to 8'] });
  const fewer = reopen(more.flock, { count: 4 });
  expect([...fewer.flock.ids()]).toEqual([0, 2, 3, 5, 6]);
  expect(fewer.report.dropped).toEqual(['boids 7 to 8', 'boid 4']);
});

test('a change by set stays, unless that option was edited', () => {
  const first = make({ speed: 10 });
  first.set({ speed: 20, cohesion: 3 });
  const same = reopen(first, { speed: 10 });
  expect(same.report).toMatchObject(UNEDITED);
  expect(run(same.flock, 9).hash()).toBe(run(first, 9).hash());
  const { flock, report } = reopen(first, { speed: 30, stepsPerSecond: 20 });
  expect(speedOf(run(flock, 1).boid(0)!)).toBeCloseTo(30);
  expect(flock.simulation.settings.given.cohesion).toBe(3);
  expect(report.dropped).toEqual(['the change to speed, as the options were edited']);
});

test('boids in a new obstacle or outside new bounds move to the nearest open place', () => {
  const place = {
    points: [
      [3, 0],
      [500, 40],
      [50, 50],
    ],
  } as const;
  const obstacles = [{ sphere: { at: [0, 0], radius: 20 } }] as const;
  const edited = { count: 3, place, obstacles, bounds: square(100) };
  const { flock, report } = reopen(make({ count: 3, place }), edited);
  [
    [20, 0],
    [100, 40],
    [50, 50],
  ].forEach((at, id) => expect(distance(flock.boid(id)!, at)).toBeLessThan(0.2));
  expect(report.adjusted).toEqual(['2 boids moved to the nearest open place']);
  // With nothing edited, one that is on its way in is left to fly there.
  const outside = { count: 3, place, bounds: square(100) };
  expect(reopen(make(outside), outside).flock.boid(1)!.x).toBe(500);
});

test('targets are matched by name, and a goal set on one survives', () => {
  const targets = { cat: { x: 0, y: 0 }, dog: { x: 50, y: 0 } };
  const first = make({ targets, evade: ['cat', 'dog'] });
  first.set({ pursue: 'dog' });
  run(first, 9, () => targets.dog.x++);
  const { flock, report } = reopen(first, { targets, evade: ['dog', 'cat'] });
  expect([flock.hash(), report]).toMatchObject([first.hash(), UNEDITED]);
  expect(reopen(first, { targets: { cat: targets.cat }, evade: 'cat' }).report.dropped).toEqual([
    'the change to pursue, as the options were edited',
    'the last sighting of the target "dog"',
  ]);
});

test('an edited fixed point takes effect', () => {
  const { flock } = reopen(run(make({ count: 1, arrive: [90, 0] }), 9), {
    count: 1,
    arrive: [-90, 0],
  });
  expect(distance(run(flock, 600).boid(0)!, [-90, 0])).toBeLessThan(2);
});

test('a function given to set comes from the program, or is reported', () => {
  const [first, second] = [make(), make()];
  for (const flock of [first, second]) flock.set({ seek: () => [9, 9] });
  expect(second.restore(run(first, 3).snapshot())).toMatchObject(UNEDITED);
  expect(run(second, 9).hash()).toBe(run(first, 9).hash());
  expect(reopen(first).report.dropped[0]).toMatch(/^the change to seek, as no save holds/);
});

test('a habitat matches species by name, and starts afresh one of other dimensions', () => {
  const [flat, solid] = ([2, 3] as const).map((dimensions) => ({ count: 3, dimensions }));
  const first = createHabitat({ species: { owls: solid, doves: solid, bats: solid } });
  first.seek(1);
  const second = createHabitat({ species: { bats: flat, larks: solid, doves: solid } });
  const larks = boidsOf(second.species.larks);
  second.seek(3);
  expect(second.restore(first.snapshot())).toMatchObject({
    kept: ['doves'],
    fresh: ['bats', 'larks'],
    dropped: ['bats: the save is of a 3D flock, and this one is 2D', 'owls'],
  });
  expect(boidsOf(second.species.larks)).toEqual(larks);
  for (const habitat of [first, second]) habitat.seek(2);
  expect(second.species.doves.hash()).toBe(first.species.doves.hash());
});

describe('a version 1 save', () => {
  const saves = JSON.parse(
    readFileSync(new URL('testing/version-1.json', import.meta.url), 'utf8'),
  );
  const hawk = { x: 5, y: 5 };
  const options = { count: 3, targets: { hawk }, seek: hawk, speed: [20, 40] } as const;

  test('goes on as it did in the release that made it, with what set had changed', () => {
    const flock = make(options);
    expect(flock.restore(saves.flock)).toMatchObject(UNEDITED);
    flock.seek(3);
    expect([[...flock.ids()], flock.boid(4)]).toEqual([[0, 2, 3, 4], saves.later.flock]);
    const sky = createHabitat({
      species: { doves: { count: 3, evade: 'hawks' }, hawks: { count: 1, pursue: 'doves' } },
    });
    expect(sky.restore(saves.habitat)).toMatchObject(UNEDITED);
    sky.seek(3);
    expect(sky.species.hawks.boid(0)).toEqual(saves.later.habitat);
  });

  test('gives way to the options where its count shows an edit', () => {
    const flock = make({ ...options, count: 6 });
    expect(flock.restore(saves.flock).fresh).toEqual(['boid 5']);
    expect(flock.simulation.settings.speed).toEqual([20, 40]);
  });
});
