import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createWind } from '../../core/space/wind.js';
import { createFlock, type Flock, type FlockOptions } from '../index.js';
import { boidsOf, centreOf, run, speedOf } from '../testing/measure.js';

const WIRE = [
  [-20, 4, 0],
  [20, 4, 0],
] as const;
const ROOST: FlockOptions = {
  count: 40,
  preset: 'starlings',
  bounds: {
    box: [
      [-24, 1, -12],
      [24, 16, 12],
    ],
  },
  perches: [{ line: WIRE, name: 'wire' }],
  rest: { after: [0, 2], seconds: 1000, alarm: 4 },
  flee: { target: 'pointer', radius: 2 },
};
const stages = (flock: Flock) => [...flock.ids()].map((id) => flock.why(id).rest?.stage);
const sitting = (flock: Flock) => stages(flock).filter((stage) => stage === 'resting').length;
function listen(flock: Flock) {
  const events: { type: string; name: string; index: number; time: number }[] = [];
  flock.on('*', (event) => events.push(event));
  return events;
}

test('birds slow, flare and land, each on a place of its own, with no jolt', () => {
  const flock = createFlock(ROOST);
  const events = listen(flock);
  let [before, jolt, flare] = [boidsOf(flock), 0, 0];
  run(flock, 1500, () => {
    const after = boidsOf(flock);
    const { heading } = flock.figures();
    after.forEach((boid, id) => {
      jolt = Math.max(
        jolt,
        Math.hypot(boid.vx - before[id].vx, boid.vy - before[id].vy, boid.vz - before[id].vz),
      );
      if (speedOf(boid) < 1 && boid.vy < 0) flare = Math.max(flare, heading[3 * id + 1]);
    });
    before = after;
  });
  expect(jolt).toBeLessThan(0.8);
  expect(flare).toBeGreaterThan(0.5);
  expect(events.map(({ type, name }) => `${type} ${name}`)).toEqual(Array(40).fill('land wire'));
  const places = before.map(({ x }) => x).sort((a, b) => a - b);
  expect(Math.min(...places.slice(1).map((x, at) => x - places[at]))).toBeGreaterThan(0.3);
  for (const { y, z } of before) expect(Math.hypot(y - 4, z)).toBeLessThan(0.05);
  expect(boidsOf(run(flock, 100)).map(({ x }) => x)).toEqual(before.map(({ x }) => x));
  expect([...flock.figures().members!.resting.subarray(0, 40)]).toEqual(Array(40).fill(1));
  expect(flock.why(3).text).toMatch(/resting on wire/);
});

test('a fright at one end of a wire runs along it as a wave', () => {
  const flock = run(createFlock({ ...ROOST, count: 70 }), 2400);
  const [events, places] = [listen(flock), boidsOf(flock).map(({ x }) => x)];
  flock.set({ pointer: [-19, 4, 0] });
  run(flock, 240);
  const left = events.filter(({ type }) => type === 'takeoff');
  const first = (from: number) =>
    Math.min(...left.filter(({ index }) => places[index] > from).map(({ time }) => time));
  expect(new Set(left.map(({ name }) => name))).toEqual(new Set(['startled', 'alarmed']));
  expect(left.length).toBeGreaterThan(60);
  for (const from of [-20, -10, 0]) expect(first(from + 10) - first(from)).toBeGreaterThan(0.3);
});

test('birds settle on the roof of a mesh, not under it, and grow restless', () => {
  const house = new THREE.Group().add(
    new THREE.Mesh(new THREE.BoxGeometry(6, 4, 6)),
    new THREE.Mesh(new THREE.ConeGeometry(5, 2, 4).rotateY(Math.PI / 4).translate(0, 3, 0)),
  );
  const flock = createFlock({
    ...ROOST,
    obstacles: [house],
    perches: [house],
    rest: { after: [0, 2], seconds: [4, 8] },
  });
  const [events, heights] = [listen(flock), [] as number[]];
  flock.on('land', ({ index }) => heights.push(flock.boid(index)!.y));
  run(flock, 1500);
  expect(heights.length).toBeGreaterThan(40);
  expect(Math.min(...heights)).toBeGreaterThan(2);
  expect(events.filter(({ name }) => name === 'restless').length).toBeGreaterThan(20);
});

test.each([
  ['a herd grazes', { preset: 'herd', dimensions: 3 }, 1.2],
  ['fish rest', { preset: 'fish', dimensions: 2 }, 115],
] as const)('%s where they are, and bolt', (_, options, top) => {
  const flock = run(createFlock({ count: 30, ...options, rest: { after: 1, seconds: 100 } }), 300);
  expect(sitting(flock)).toBe(30);
  flock.startle();
  for (const boid of boidsOf(run(flock, 30))) expect(speedOf(boid)).toBeGreaterThan(top / 2);
});

test('a save resumes to the bit on either kernel, and birds leave a perch that is gone', () => {
  const flock = run(createFlock(ROOST), 500);
  flock.remove([0, 7]);
  flock.add(3);
  const save = JSON.parse(JSON.stringify(flock.snapshot()));
  const [twin, edited] = [
    createFlock({ ...ROOST, kernel: 'plain' }),
    createFlock({ ...ROOST, perches: [] }),
  ];
  expect(twin.restore(save)).toMatchObject({ adjusted: [], dropped: [], fresh: [] });
  expect(edited.restore(save).adjusted).toEqual([
    `${sitting(flock)} boids left perches that are no longer there`,
  ]);
  for (const each of [flock, twin]) each.startle([0, 4, 0]);
  expect(run(twin, 200).hash()).toBe(run(flock, 200).hash());
  expect(sitting(run(edited, 60))).toBe(0);
});

test('wind carries birds downwind, and leaves fish alone', () => {
  const drift = (preset: 'bats' | 'fish', speed: number) => {
    const wind = createWind({ direction: [1, 0, 0], speed });
    return centreOf(run(createFlock({ count: 40, preset, roam: 0, wind }), 400))[0];
  };
  expect(drift('bats', 8) - drift('bats', 0.001)).toBeGreaterThan(5);
  expect(drift('fish', 8)).toBe(drift('fish', 0.001));
});
