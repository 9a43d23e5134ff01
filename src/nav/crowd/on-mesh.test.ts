import { describe, expect, test } from 'vitest';
import { errorOf, rejectionOf } from '../../../test/support/errors.js';
import { Random } from '../../core/math/random.js';
import { distance, type Vec3 } from '../../core/math/vec3.js';
import { createNavMesh, type NavMeshOptions } from '../mesh/index.js';
import { placesOn, slab, TWO_FLOORS, TWO_ROOMS } from '../testing/levels.js';
import { createCrowd, type Crowd } from './crowd.js';

const bakedFrom = async (positions: number[]) => {
  const baked = (await createNavMesh({ positions })).bake();
  return (options: NavMeshOptions = {}) => createNavMesh({ baked, ...options });
};
const [floors, rooms] = [await bakedFrom(TWO_FLOORS), await bakedFrom(TWO_ROOMS)];
const near = { from: [6, 0, 1.3], to: [6, 0, 2.7] } as const;
const far = { from: [6, 0, 7.3], to: [6, 0, 8.7] } as const;
const ladder = { from: [1, 0, 5.7], to: [1, 3, 4.5], clip: 'climb' } as const;

/** Runs until nobody is moving, and returns the events. */
function run(crowd: Crowd<Vec3>, each: () => void = () => undefined) {
  const events: string[] = [];
  const stop = crowd.on('*', ({ type, name }) => events.push(`${type} ${name}`));
  const ids = [...Array(crowd.count).keys()];
  const end = crowd.time + 90;
  do {
    crowd.step();
    each();
  } while (crowd.time < end && ids.some((id) => crowd.status(id) === 'moving'));
  stop();
  return events;
}

test('a walker takes the ramp to the floor above, and its points have heights', async () => {
  const mesh = await floors();
  const crowd = createCrowd({ mesh });
  const id = crowd.add({ at: [2, 0, 2], goal: [2, 3, 2] });
  expect(crowd.route(id).at(-1)).toEqual([2, 3, 2]);
  run(crowd, () => {
    const [at, before] = [[...crowd.positions], [...crowd.previous]];
    expect(crowd.velocities[1]).toBeCloseTo((at[1] - before[1]) * 60);
    expect(Math.abs(at[1] - before[1])).toBeLessThan(0.1);
    expect(at.slice(0, 3)).toEqual(crowd.positionOf(id));
  });
  expect(distance(crowd.positionOf(id), [2, 3, 2])).toBeLessThan(1e-5);
  expect(crowd.channels().map(({ name }) => name)).toContain('vz');
});

test('those on different floors pass over each other, and those on one do not', async () => {
  const swerve = async (y: number) => {
    const crowd = createCrowd({ mesh: await floors() });
    crowd.add({ at: [2, 0, 2], goal: [10, 0, 2] });
    crowd.add({ at: [10, y, 2], goal: [2, y, 2] });
    let most = 0;
    run(crowd, () => (most = Math.max(most, Math.abs(crowd.positions[2] - 2))));
    return most;
  };
  expect(await swerve(3)).toBe(0);
  expect(await swerve(0)).toBeGreaterThan(0.2);
});

describe('doors', () => {
  test('a walker stops to open a shut door, which shuts behind it', async () => {
    const mesh = await rooms({ doors: { near: { ...near, shutsAfter: 0.5 } } });
    const crowd = createCrowd({ mesh });
    const id = crowd.add({ at: [3, 0, 2], goal: [11, 0, 2] });
    let opening = 0;
    const events = run(crowd, () => {
      if (crowd.passage(id)?.clip === 'open') opening += 1 / 60;
      const isInDoorway = Math.abs(crowd.positions[0] - 6) < 0.299;
      if (isInDoorway) expect(mesh.door('near')).toBe('open');
    });
    expect(events).toEqual(['door near', 'arrive arrived']);
    expect(opening).toBeCloseTo(0.6, 1);
    expect(mesh.door('near')).toBe('shut');
  });

  test('it goes round a locked door, waits while all are locked, and goes on after', async () => {
    const mesh = await rooms({ doors: { near, far } });
    const crowd = createCrowd({ mesh });
    const id = crowd.add({ at: [3, 0, 2], goal: [9, 0, 2] });
    mesh.setDoor('near', 'locked');
    crowd.step();
    expect(Math.max(...crowd.route(id).map((at) => at[2]))).toBeGreaterThan(7);
    mesh.setDoor('far', 'locked');
    expect(run(crowd)).toEqual(['blocked blocked']);
    mesh.setDoor('far', 'shut');
    expect(run(crowd)).toEqual(['door far', 'arrive arrived']);
  });

  test('whoever stands in a door that is locked steps out of it', async () => {
    const mesh = await rooms({ doors: { near: { ...near, state: 'open' } } });
    const crowd = createCrowd({ mesh });
    crowd.add({ at: [6.1, 0, 2] });
    mesh.setDoor('near', 'locked');
    crowd.step();
    expect(crowd.positions[0]).toBeCloseTo(6.3);
  });
});

describe('links', () => {
  test('walkers take a ladder both ways, one at a time, without a jolt', async () => {
    const crowd = createCrowd({ mesh: await floors({ links: { ladder } }) });
    const ids = [1, 2, 3].flatMap((x) => [
      crowd.add({ at: [x, 0, 4], goal: [x, 3, 1] }),
      crowd.add({ at: [x, 3, 3], goal: [x, 0, 1] }),
    ]);
    let last = ids.map((id) => crowd.positionOf(id));
    const events = run(crowd, () => {
      const now = ids.map((id) => crowd.positionOf(id));
      expect(Math.max(...ids.map((id) => distance(now[id], last[id])))).toBeLessThan(0.05);
      expect(ids.filter((id) => crowd.passage(id)?.clip === 'climb').length).toBeLessThan(2);
      last = now;
    });
    expect(events.sort()).toEqual([
      ...ids.map(() => 'arrive arrived'),
      ...ids.map(() => 'link ladder'),
    ]);
  });

  test('a jump arcs over a gap, one way', async () => {
    const links = { jump: { from: [2.6, 0, 1], to: [5.4, 0, 1], arc: 0.8, oneWay: true } } as const;
    const positions = [...slab(0, 0, 3, 2, 0), ...slab(5, 0, 8, 2, 0)];
    const crowd = createCrowd({ mesh: await createNavMesh({ positions, links }) });
    const id = crowd.add({ at: [1, 0, 1], goal: [7, 0, 1] });
    let top = 0;
    const events = run(crowd, () => (top = Math.max(top, crowd.positions[1])));
    expect([events, top]).toEqual([['link jump', 'arrive arrived'], expect.closeTo(0.8)]);
    expect(crowd.goTo(id, [1, 0, 1])).toBe('unreachable');
  });
});

describe('saves', () => {
  const gate = { from: [10, 3, 5], to: [12, 3, 5], shutsAfter: 1 } as const;
  const busy = async (options: NavMeshOptions = { links: { ladder }, doors: { gate } }) => {
    const mesh = await floors(options);
    return { mesh, crowd: createCrowd({ mesh }) };
  };
  const filled = async () => {
    const { mesh, crowd } = await busy();
    const draw = placesOn(mesh, new Random('saves'));
    for (let count = 0; count < 16; count++) crowd.add({ at: draw(), goal: draw() });
    return { mesh, crowd };
  };

  test('after a restore at any moment, every later step matches', async () => {
    const { mesh, crowd } = await filled();
    const kinds = new Set<string>();
    crowd.on('*', ({ type }) => kinds.add(type));
    for (let round = 0; round < 12; round++) {
      if (round === 8) mesh.setDoor('gate', 'locked');
      const twin = (await busy()).crowd;
      expect(twin.restore(JSON.parse(JSON.stringify(crowd.snapshot()))).adjusted).toEqual([]);
      for (let step = 0; step < 50; step++) for (const each of [crowd, twin]) each.step();
      expect(twin.snapshot().hash).toBe(crowd.snapshot().hash);
    }
    expect([...kinds]).toEqual(expect.arrayContaining(['link', 'door']));
  });

  test('a save opens on a mesh whose doors and links have gone, and all arrive', async () => {
    const { mesh, crowd } = await filled();
    crowd.seek(3);
    mesh.setDoor('gate', 'locked');
    const edited = (await busy({})).crowd;
    expect(edited.restore(crowd.snapshot()).dropped.join()).toContain('gate');
    run(edited);
    for (let id = 0; id < 16; id++) expect(edited.status(id)).toBe('arrived');
  });
});

test('bad input is named', async () => {
  const mesh = await floors();
  const message = (call: () => unknown) => errorOf(call).message;
  expect(message(() => createCrowd({ mesh, radius: 0.5 }))).toContain('at most 0.3');
  expect(message(() => createCrowd({ mesh }).add({ at: [1, 0, 1], radius: 1 }))).toContain('0.3');
  expect(message(() => createCrowd({ mesh: floors() as never }))).toContain('resolved');
  expect(message(() => mesh.setDoor('front', 'open'))).toContain('"front"');
  const astray = { from: [1, 0, 1], to: [30, 0, 1] } as const;
  expect((await rejectionOf(floors({ links: { astray } }))).message).toContain('links.astray.to');
  const aloft = { from: [1, 9, 1], to: [2, 9, 1] } as const;
  expect((await rejectionOf(floors({ doors: { aloft } }))).message).toContain('doors.aloft');
});
