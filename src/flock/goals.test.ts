import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { createFlock, type CatchEvent, type FlockOptions } from './index.js';
import { boidsOf, centreOf, distance, mean, run, speedOf } from './testing/measure.js';

const lone = (more: FlockOptions) =>
  createFlock({ place: { points: [[0, 0]] }, heading: [1, 0], sight: { radius: 1 }, ...more });
const dense = (more: FlockOptions) =>
  createFlock({
    count: 1000,
    place: { sphere: { at: [0, 0, 0], radius: 1.5 } },
    heading: [1, 0, 0],
    ...more,
  });

test('a goal steers even a flock so dense that separation wants the whole budget', () => {
  expect(centreOf(run(dense({ seek: [0, 0, 99] }), 180))[2]).toBeGreaterThan(6);
});

test('seek overshoots, and arrive stops', () => {
  const [seeker, arriver] = [{ seek: [0, 9] }, { arrive: [0, 9] }].map((goal) =>
    run(lone(goal as object), 600).boid(0)!,
  );
  expect([distance(seeker, [0, 9]) < 3, speedOf(seeker) > 1.9]).toEqual([true, true]);
  expect(Math.max(distance(arriver, [0, 9]), speedOf(arriver))).toBeLessThan(0.02);
});

test('flee empties the space round a threat, and ignores one out of range', () => {
  expect(run(dense({ flee: [2, 0, 0] }), 120).near([2, 0, 0], 2.5)).toEqual([]);
  expect(run(lone({ flee: { target: [0, 3], radius: 2 } }), 60).boid(0)!.y).toBe(0);
  expect(run(lone({ seek: { target: [0, 3], radius: 2 } }), 60).boid(0)!.y).toBe(0);
});

describe('with a target that crosses its path', () => {
  function encounter(verb: string, start: { x: number; y: number }, steps: number) {
    const mover = { position: { ...start } };
    const flock = lone({ [verb]: mover });
    const gaps = Array.from({ length: steps }, () => {
      mover.position.y += 3 / 60;
      return distance(run(flock, 1).boid(0)!, [mover.position.x, mover.position.y]);
    });
    return { gaps, boid: flock.boid(0)! };
  }

  test('pursue meets it sooner than seek', () => {
    const met = (verb: string) =>
      encounter(verb, { x: 10, y: -3 }, 900).gaps.findIndex((gap) => gap < 0.5);
    expect(met('pursue')).toBeGreaterThan(0);
    expect(met('pursue')).toBeLessThan(met('seek') * 0.9);
  });

  test('evade turns away from where it will be', () => {
    const [evader, fleer] = ['evade', 'flee'].map(
      (verb) => encounter(verb, { x: 3, y: -1 }, 25).boid,
    );
    expect(evader.vy).toBeLessThan(fleer.vy - 0.2);
  });
});

test('followers keep behind a leader', () => {
  const leader = lone({ speed: 2.5 });
  const flock = createFlock({
    count: 30,
    dimensions: 2,
    sight: { radius: 1 },
    follow: { target: leader, distance: 4 },
  });
  run(flock, 900, () => leader.step());
  const [x, y] = centreOf(flock);
  expect([leader.boid(0)!.x - x, y]).toEqual([expect.closeTo(4, -0.4), expect.closeTo(0, 0)]);
});

test('a looped path is flown lap after lap, round sharp corners', () => {
  const points = [
    [0, 0],
    [20, 0],
    [20, 20],
    [15, 4],
  ] as const;
  const flock = lone({ path: { points, loop: true } });
  const visits: number[] = [];
  run(flock, 2400, () => {
    const corner = points.findIndex((point) => distance(flock.boid(0)!, point) < 3);
    if (corner >= 0 && visits.at(-1) !== corner) visits.push(corner);
  });
  expect(visits.slice(0, 8)).toEqual([0, 1, 2, 3, 0, 1, 2, 3]);
});

test('an open path ends with boids circling its last point', () => {
  expect(
    distance(
      run(
        lone({
          path: {
            points: [
              [0, 0],
              [9, 0],
              [9, 9],
            ],
          },
        }),
        900,
      ).boid(0)!,
      [9, 9],
    ),
  ).toBeLessThan(3);
});

test('a flow field is followed, and blended between its points', () => {
  const flow = {
    box: [
      [-1e3, 0],
      [1e3, 1],
    ],
    size: [2, 1],
    vectors: [
      [0, -1],
      [-1, 0],
    ],
  } as const;
  const { vx, vy } = run(lone({ flow }), 300).boid(0)!;
  expect([vx < -2, vy / vx]).toEqual([true, expect.closeTo(1, 1)]);
});

test('boids wander each its own way', () => {
  const quiet = { separation: 0, alignment: 0, cohesion: 0 };
  const ys = boidsOf(run(lone({ count: 200, wander: 1, ...quiet }), 240)).map(({ y }) => y);
  expect(new Set(ys).size).toBe(200);
  expect(Math.abs(mean(ys))).toBeLessThan(mean(ys.map(Math.abs)) / 3);
});

test('a roaming flock with no bounds stays near home', () => {
  const flock = createFlock({
    count: 100,
    roam: {
      box: [
        [40, 0],
        [60, 20],
      ],
    },
    sight: { radius: 1 },
  });
  for (let look = 0; look < 10; look++) {
    const [x, y] = centreOf(run(flock, 300));
    expect(Math.hypot(x - 50, y - 10)).toBeLessThan(15);
  }
});

test('the pointer is a target only while there is one', () => {
  const flock = lone({ seek: 'pointer' });
  expect(run(flock, 30).boid(0)!.y).toBe(0);
  flock.set({ pointer: [0, 50] });
  expect(run(flock, 60).boid(0)!.y).toBeGreaterThan(1);
});

test('each boid flees the nearest of a large crowd', () => {
  const row = (y: number, count: number) =>
    ({
      count,
      place: {
        row: [
          [0, y],
          [990, y],
        ],
      },
    }) as const;
  const threats = createFlock({ ...row(1, 100), speed: 0 });
  threats.add(row(-3, 100));
  const boids = boidsOf(run(lone({ ...row(0, 100), flee: threats }), 10));
  expect(boids.every(({ vy }) => vy < -0.5)).toBe(true);
});

test('a catch is an event, after which the hunter rests', () => {
  const prey = lone({
    place: {
      points: [
        [99, 99],
        [5, 0],
      ],
    },
    speed: 0,
  });
  prey.remove(0);
  const hunter = lone({ targets: { prey }, pursue: { target: 'prey', catch: 3, rest: 2 } });
  const events: CatchEvent[] = [];
  hunter.on('catch', (event) => events.push(event));
  run(hunter, 180);
  expect(events).toMatchObject([1, 2].map(() => ({ name: 'prey', index: 0, prey: 1 })));
  expect(events[1].time - events[0].time).toBeCloseTo(2, 1);
});

describe('a rule of your own', () => {
  test('steers, in world units a second squared', () => {
    const flock = lone({
      count: 3,
      separation: 0,
      speed: [0, 9],
      rules: [({ id }, force) => void (force.y += id)],
      alignment: 0,
      cohesion: 0,
    });
    flock.remove(0);
    expect(boidsOf(run(flock, 1)).map(({ vy }) => vy * 60)).toEqual([
      expect.closeTo(1),
      expect.closeTo(2),
    ]);
  });

  test('may ask about the flock, but not change it', () => {
    const seen: number[][] = [];
    const flock = lone({ rules: [({ x, y }) => void seen.push(flock.near([x, y], 1))] });
    run(flock, 2);
    expect(seen).toEqual([[0], [0]]);
    flock.set({ rules: [() => void flock.add()] });
    expect(errorOf(() => flock.step()).message).toMatch(/from inside its own rule/);
  });

  test('that gives NaN is named, and the step is not taken', () => {
    const mover = { x: 1, y: 1 };
    const flock = run(
      lone({ seek: mover, rules: [(_, force, time) => void (force.x = time ? NaN : 0)] }),
      1,
    );
    const before = flock.hash();
    mover.x = 2;
    expect(errorOf(() => flock.step()).message).toMatch(
      /rules\[0\]: gave boid 0 the force \[NaN, 0, 0\]/,
    );
    expect(flock.hash()).toBe(before);
  });
});

test('a target at NaN stays where it was last seen', () => {
  const [hawk, still] = [0, 1].map(() => ({ x: 1, y: 1 }));
  const [flock, control] = [hawk, still].map((seek) => run(lone({ seek }), 3));
  hawk.x = NaN;
  expect(run(flock, 9).hash()).toBe(run(control, 9).hash());
});
