/** @module-tag slow */
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { diskFiles } from '../hosts/node/index.js';
import { AstirError, createScene } from '../index.js';

const idle = (clips) => ({ clips, loop: 'rest', params: { joy: 0 } });
const FLAT = {
  version: 1,
  actors: {
    cat: { count: 2, idle: idle({ rest: 1, hop: 1 }), ambient: { sway: true } },
    dog: { idle: { ...idle({ rest: 1, bark: 1 }), params: { joy: 'some' } } },
    birds: { count: 3, flock: {}, ambient: { sway: true } },
    folk: { count: 3, agent: { behaviour: 'wander' }, ambient: { breathe: true } },
    cells: { life: { pattern: 'glider' } },
  },
};
const BONED = {
  version: 1,
  actors: {
    person: { motion: { model: 'examples/assets/character.glb' } },
    arm: { motion: { model: 'test/compatibility/v1/arm.bvh' } },
  },
};

test('each key of a set goes to the blocks that know it', async () => {
  const scene = await createScene(FLAT);
  scene.send({ to: 'birds', type: 'set', value: { speed: [7, 7], sway: { degrees: 90 } } });
  scene.send({ to: 'folk', type: 'set', value: { speed: 90, breathe: false } });
  let widest = 0;
  for (let step = 0; step < 600; step++) {
    scene.step();
    widest = Math.max(widest, Math.abs(scene.channels('birds.0.sway')[0].value()));
  }
  const velocity = scene.channels('birds.0.v[xy]').map((channel) => channel.value());
  expect(Math.hypot(...velocity)).toBeCloseTo(7, 1);
  expect(widest).toBeGreaterThan(30);
  expect(scene.channels('folk.0.*').map(({ name }) => name)).not.toContain('folk.0.breathe');
});

test('a key that no block knows is refused, with the nearest of any block', async () => {
  const scene = await createScene(FLAT);
  const refusal = (value) => errorOf(() => scene.send({ to: 'birds', type: 'set', value }));
  expect(refusal({ cohesion: 1, swey: true })).toMatchObject({ code: 'unknown-key' });
  expect(refusal({ swey: true }).message).toMatch(/Did you mean "sway"/);
  expect(refusal({ cohesian: 1 }).message).toMatch(/Did you mean "cohesion"/);
});

test('a flock is not set through one of its boids', async () => {
  const scene = await createScene(FLAT);
  const input = { to: 'birds.1', type: 'set', value: { cohesion: 0 } };
  expect(errorOf(() => scene.send(input)).message).toMatch(/whole actor/);
});

test('an input copies no state', async () => {
  const scene = await createScene(FLAT);
  const systems = scene.actors.flatMap((actor) => [...actor.systems.values()]);
  const spies = systems.map((system) => vi.spyOn(system, 'snapshot'));
  scene.send({ type: 'wake' });
  scene.send({ type: 'set', value: { intensity: 0.5 } });
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

const settings = fc.record(
  {
    speed: fc.constantFrom(5, [1, 9], -1),
    cohesion: fc.constantFrom(2, 'much'),
    sway: fc.constantFrom({ degrees: 9 }, { degrees: 900 }),
    seek: fc.constantFrom('cat', 'nobody', [1, 2, 3]),
    rule: fc.constantFrom('B36/S23', 'B3/S23:T2,2', 'B9'),
    sight: fc.constantFrom({ radius: 9 }, { nearest: 3 }),
  },
  { requiredKeys: [] },
);
const inputOf = (to, type, value) =>
  fc.record({ to: fc.constantFrom(undefined, ...to), type, value });

test.each([
  [
    'flat',
    FLAT,
    fc.oneof(
      inputOf(['birds', 'folk', 'cat.1'], fc.constant('set'), settings),
      inputOf(
        ['cat', 'cat.0', 'folk.1', 'birds'],
        fc.constantFrom('interrupt', 'hold', 'params', 'intensity', 'pointer', 'add', 'order'),
        fc.constantFrom('hop', 'bark', 'rest', { joy: 1 }, { joy: 'none' }, 0.5, 2, [5, 5], null),
      ),
    ),
  ],
  [
    'boned',
    BONED,
    inputOf(
      ['person'],
      fc.constantFrom('play', 'gesture', 'lookAt', 'reach', 'posture'),
      fc.constantFrom('walk', 'motion', [0, 1, 1], { walk: 1 }, { joint: 'head' }, null),
    ),
  ],
])(
  'in a %s scene, an input applies whole and replays, or changes nothing',
  async (_, made, any) => {
    const options = { files: diskFiles(), recordInputs: true };
    const [live, again] = [await createScene(made, options), await createScene(made, options)];
    const inputs = fc.sample(any, 400);
    for (const input of inputs) {
      const before = live.hash();
      try {
        live.send(input);
      } catch (error) {
        expect(error).toBeInstanceOf(AstirError);
        expect(live.hash(), JSON.stringify(input)).toBe(before);
      }
      live.step();
    }
    expect(live.inputLog.length).toBeGreaterThan(15);
    expect(live.inputLog.length).toBeLessThan(inputs.length - 15);
    again.replay(live.inputLog);
    again.seek(live.time);
    expect(again.hash()).toBe(live.hash());
  },
);
