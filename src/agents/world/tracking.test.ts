import { expect, test } from 'vitest';
import { groundDistance } from '../ground.js';
import { kindsKnown, mapOf, record, run, STAND, worldOf } from '../testing/worlds.js';

/** Plays frames as a game does: it moves the player, then advances the agents. */
function play(world, seconds, move, rate = 60) {
  for (let frame = 0; frame < seconds * rate; frame++) {
    move(1 / rate);
    world.advance(1 / rate);
  }
}

test('a body is seen and followed, and is not one of the agents', () => {
  const player = { x: 5, y: 0 };
  const world = worldOf({ behaviour: { follow: 'player' } }, { bodies: { player } });
  play(world, 10, (seconds) => (player.y += seconds));
  expect(groundDistance(world.agent(0).at, [player.x, player.y])).toBeLessThan(2.2);
  expect([world.count, world.agents.length]).toEqual([1, 1]);
  expect(world.body('player')).toMatchObject({ id: 1, clip: 'walk', facing: 90 });
  expect(() => world.body('playr')).toThrow(/player/);
  expect(() => world.move(1, [0, 0])).toThrow(/is a body/);
  expect(() => world.order(1, 'wander')).toThrow(/is a body/);
  expect(() => world.add('player', [0, 0])).toThrow(/is a body/);
});

test.each([30, 60, 144])('its speed reads true at %i frames a second', (rate) => {
  const position = { x: 0, y: 0, z: 0 };
  const rest = { bodies: { player: { position } }, stepsPerSecond: 60 };
  const world = worldOf({ at: [0, 0, -5], behaviour: STAND }, rest);
  const walk = (seconds) => (position.z += 3 * seconds);
  play(world, 1, walk, rate);
  const check = (seconds) => {
    expect(Math.abs(world.body('player').velocity[2] - 3)).toBeLessThan(0.4);
    walk(seconds);
  };
  play(world, 1, check, rate);
  position.x = 50;
  run(world, 0.1);
  expect(world.body('player').speed).toBe(0);
});

test('a runner behind is heard and chased; one who creeps is not', () => {
  const started = (speed) => {
    const player = { x: -4, y: -2 };
    const interrupts = [{ when: { hears: 'player' }, go: 'player' }];
    const world = worldOf({ behaviour: { do: STAND, interrupts } }, { bodies: { player } });
    const names = record(world);
    play(world, 4 / speed, (seconds) => (player.y += speed * seconds));
    return names;
  };
  expect(started(1)).toEqual(['idle']);
  expect(started(5)).toContain('go');
});

test('a condition reads the speed of what is seen', () => {
  const player = { x: 5, y: -3 };
  const rules = [{ when: { sees: 'player', speed: 2 }, play: 'shout' }, STAND];
  const world = worldOf({ behaviour: { rules } }, { bodies: { player } });
  play(world, 2, (seconds) => (player.y += seconds));
  expect(world.agent(0).action).toBe('idle');
  play(world, 0.8, (seconds) => (player.y += 3 * seconds));
  expect(world.why(0).because).toBe('it sees "player" moving at 2 or more');
  expect(() => worldOf({ behaviour: { when: { speed: 1 }, do: 'idle' } })).toThrow(/beside sees/);
});

test.each([STAND, { go: [12, 0] }])(
  'agents keep clear of a body that comes at them',
  (behaviour) => {
    const player = { x: 8, y: 0.05 };
    const world = worldOf({ behaviour }, { bodies: { player }, stepsPerSecond: 60 });
    play(world, 8, (seconds) => {
      expect(groundDistance(world.agent(0).at, [player.x, player.y])).toBeGreaterThan(0.55);
      player.x -= 1.4 * seconds;
    });
  },
);

test('a body may be nowhere, stands where no agent could, and outlasts a bad frame', () => {
  let at = null;
  const map = mapOf('.....', '..~..', '.....');
  const world = worldOf({ at: [0.5, 1.5], behaviour: STAND }, { map, bodies: { ghost: () => at } });
  run(world, 1);
  expect([kindsKnown(world), world.body('ghost').opacity]).toEqual([[], 0]);
  for (at of [
    [2.5, 1.5],
    [NaN, 0],
  ]) {
    run(world, 1);
    expect(world.agent(0).nearest('ghost')?.at).toEqual([2.5, 1.5]);
  }
});

test('an agent that stood in for the player in a save becomes its body', () => {
  const objects = { bed: { at: [2, 0], seconds: 99 } };
  const player = { at: [1, 1], knows: ['bed'], behaviour: { use: 'bed' } };
  const old = worldOf({ behaviour: STAND }, { agents: { player }, objects });
  run(old, 4);
  const world = worldOf({ behaviour: STAND }, { bodies: { player: { x: 5, y: 5 } }, objects });
  world.restore(old.snapshot());
  run(world, 0.5);
  expect(world.body('player')).toMatchObject({ position: [5, 5], clip: 'idle', pose: 'stand' });
  expect(world.objects[0].users).toEqual([undefined]);
});

test('a save resumes exactly, and says where the body was', () => {
  const make = () => {
    const player = { x: 3, y: 0 };
    const world = worldOf(
      { behaviour: { first: [{ follow: 'player' }, 'idle'] } },
      { bodies: { player } },
    );
    return [world, player, (seconds) => (player.y += 2 * seconds)];
  };
  const [[world, , move], [copy, player, moveCopy]] = [make(), make()];
  play(world, 2, move, 20);
  expect(copy.restore(world.snapshot())).toMatchObject({ dropped: [], adjusted: [] });
  [player.x, player.y] = copy.body('player').position;
  expect(copy.hash()).toBe(world.hash());
  play(world, 2, move, 20);
  play(copy, 2, moveCopy, 20);
  expect(copy.hash()).toBe(world.hash());
});
