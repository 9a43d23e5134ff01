import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { createCharacter } from '../character.js';
import { fromDegrees, multiply } from '../../core/math/quat.js';
import { distance } from '../../core/math/vec3.js';
import { samplerOf } from '../sampler/sampler.js';
import { Rig } from '../rig.js';
import { loadCharacter } from '../testing/files.js';
import { angleOf, chain, degreesBetween, held, run, sweep } from '../testing/models.js';

const everywhere = (degrees: number) =>
  Object.fromEntries([0, 1, 2, 3].map((joint) => [`j${joint}`, held([0, 0, degrees])]));
const model = chain([1, 1, 1], {
  zero: everywhere(0),
  one: everywhere(1),
  ten: everywhere(10),
  ninety: everywhere(90),
  x: { j0: held([100, 0, 0]) },
  y: { j0: held([0, 120, 0]) },
  z: { j0: held([0, 0, 140]) },
  up: { j0: sweep(0, 40) },
  down: { j0: sweep(40, 0, 2) },
  other: { j1: sweep(0, 20, 0.5) },
  flipped: { j0: { times: [0, 1], rotation: [fromDegrees([0, 0, 10]), fromDegrees([0, 0, 390])] } },
  negative: { j0: held(fromDegrees([0, 0, 370])) },
  empty: {},
});
const pip = await loadCharacter();

describe('layers', () => {
  test('a 90° overlay at full weight gives 90°, not 45°', () => {
    const character = createCharacter({
      model,
      play: 'zero',
      layers: { over: { clip: 'ninety', mask: 'j2' } },
    });
    expect(
      ['j1', 'j2', 'j3'].map((joint) => Math.round(angleOf(character, joint) * 1e6) / 1e6),
    ).toEqual([0, 90, 90]);
  });

  test('a mask has soft edges and holes', () => {
    const angles = (move: object) => {
      const character = createCharacter({ model, play: { clip: 'ninety', ...move } });
      return [0, 1, 2, 3].map((joint) => Math.round(angleOf(character, `j${joint}`)));
    };
    expect(angles({ mask: 'j1', soften: 2 })).toEqual([0, 30, 60, 90]);
    expect(angles({ mask: { j0: 1, j2: 0, j3: 0.5 } })).toEqual([90, 90, 0, 45]);
  });

  test('a 1° offset on a held 10° pose is still 11° after 60 frames', () => {
    const character = createCharacter({
      model,
      play: 'ten',
      layers: { offset: { clip: 'one', additive: true } },
    });
    run(character, 60);
    expect(angleOf(character, 'j1')).toBeCloseTo(11, 4);
  });

  test('an additive move multiplies, at any weight and from any reference', () => {
    const rotation = (over: object) =>
      createCharacter({ model, play: 'x', params: { w: 0.5 }, layers: { over } }).jointRotation(
        'j0',
      );
    const after = (z: number) => multiply(fromDegrees([100, 0, 0]), fromDegrees([0, 0, z]));
    expect(
      degreesBetween(rotation({ clip: 'z', additive: true, weight: 'w' }), after(70)),
    ).toBeLessThan(5e-5);
    expect(degreesBetween(rotation({ clip: 'z', additive: 'ten' }), after(130))).toBeLessThan(5e-5);
  });

  test('a wave over a walk is whole, and a hunch over a walk keeps all of both', () => {
    const [walk, wave, hunch, waving, hunched] = [
      { play: 'walk' },
      { play: 'wave' },
      { play: 'hunch' },
      { play: 'walk', layers: { arm: { clip: 'wave', mask: 'rightShoulder' } } },
      { play: 'walk', layers: { back: { clip: 'hunch', additive: true } } },
    ].map((options) => {
      const character = createCharacter({ model: pip, ...options });
      character.seek(1.1);
      const pose = character.pose();
      return (joint: string) =>
        [3, 4, 5, 6].map((part) => pose[pip.skeleton.joints.indexOf(joint) * 10 + part]) as never;
    });
    expect(degreesBetween(waving('rightUpperArm'), wave('rightUpperArm'))).toBeLessThan(1e-6);
    expect(degreesBetween(waving('leftUpperArm'), walk('leftUpperArm'))).toBeLessThan(1e-6);
    for (const joint of ['chest', 'leftUpperLeg']) {
      expect(degreesBetween(hunched(joint), multiply(walk(joint), hunch(joint)))).toBeLessThan(
        1e-6,
      );
    }
  });
});

describe('blends', () => {
  test('two clips lie on the arc between them', () => {
    expect(
      angleOf(createCharacter({ model, play: { blend: { zero: 3, z: 1 } } }), 'j0'),
    ).toBeCloseTo(35, 4);
  });

  test('three about one axis give the weighted angle', () => {
    expect(
      angleOf(createCharacter({ model, play: { blend: { zero: 2, ninety: 1, z: 1 } } }), 'j0'),
    ).toBeCloseTo(57.5, 4);
  });

  test('a three-way blend is the same in any order', () => {
    const weights = { x: 0.5, y: 0.3, z: 0.2 };
    const poses = ['xyz', 'xzy', 'yxz', 'yzx', 'zxy', 'zyx'].map((order) => {
      const names = [...order] as (keyof typeof weights)[];
      const { rest } = model.skeleton;
      const sampler = samplerOf(Rig.of(model), 'auto');
      const slots = names.map((play) =>
        sampler.between(rest, createCharacter({ model, play }).pose(), 1),
      );
      const mean = sampler.borrow(sampler.rest);
      sampler.average(
        mean,
        slots,
        names.map((name) => weights[name]),
        3,
      );
      const direct = sampler.read(mean, rest, rest.slice());
      const blend = Object.fromEntries(names.map((name) => [name, weights[name]]));
      const pose = createCharacter({ model, play: { blend } }).pose();
      pose.forEach((value, at) => expect(direct[at]).toBeCloseTo(value, 6));
      return pose;
    });
    for (const pose of poses) expect(pose).toEqual(poses[0]);
  });

  test('opposite quaternions are the same rotation, between keys and between clips', () => {
    const character = createCharacter({ model, play: 'flipped' });
    character.seek(0.5);
    expect(angleOf(character, 'j0')).toBeCloseTo(20, 4);
    for (const blend of [
      { ten: 1, negative: 1 },
      { ten: 1, negative: 1, flipped: 1 },
    ]) {
      expect(angleOf(createCharacter({ model, play: { blend } }), 'j0')).toBeCloseTo(10, 4);
    }
  });

  test('a plane gives each clip whole at its own place, and moves smoothly between', () => {
    const space = { zero: [0, 0], ten: [2, 0], ninety: [0, 45], z: [2, 45] } as const;
    const at = (a: number, b: number) =>
      angleOf(createCharacter({ model, play: { space, by: ['a', 'b'] }, params: { a, b } }), 'j0');
    expect(
      [at(0, 0), at(2, 0), at(0, 45), at(9, 99), at(1, 0), at(1, 22.5)].map(Math.round),
    ).toEqual([0, 10, 90, 140, 5, 60]);
    const unit = fc.double({ min: -1, max: 2, noNaN: true });
    fc.assert(
      fc.property(
        unit,
        unit,
        (a, b) => Math.abs(at(a * 2, b * 45) - at(a * 2 + 0.002, b * 45 + 0.045)) < 1,
      ),
    );
  });

  test('no weight at all, and an empty clip, leave the rest pose', () => {
    for (const play of [
      { blend: { x: 'unset' } },
      'empty',
      { sequence: ['empty', 'empty'] },
      { gaits: ['empty'] },
    ]) {
      const character = createCharacter({ model, play, rootMotion: 'move' });
      run(character, 3);
      expect([character.pose(), character.position]).toEqual([model.skeleton.rest, [0, 0, 0]]);
    }
  });
});

describe('gestures', () => {
  const moves = {
    both: { together: ['up', 'other'] },
    fast: { clip: 'down', rate: 2 },
    all: { sequence: ['both', 'fast'], overlap: 0 },
  };

  test('are composed in sequence and in parallel, and keep their events', () => {
    const character = createCharacter({
      model,
      moves,
      events: { down: { half: 1 }, other: { begun: 0 } },
    });
    const events: string[] = [];
    character.on('*', ({ type, name, time }) => events.push(`${type} ${name} ${time.toFixed(4)}`));
    character.play('all', { loop: false });
    const seen = [0.25, 0.75, 1.25, 3].map((time) => {
      character.seek(time);
      return [angleOf(character, 'j0'), angleOf(character, 'j1')].map(Math.round);
    });
    expect(seen).toEqual([
      [10, 10],
      [30, 20],
      [30, 0],
      [0, 0],
    ]);
    expect(events).toEqual([
      'start all 0.0000',
      'mark begun 0.0000',
      'mark half 1.5000',
      'end all 2.0000',
    ]);
  });

  test('cross-fade where they overlap', () => {
    const character = createCharacter({
      model,
      play: { sequence: ['zero', 'ninety'], overlap: 0.4 },
    });
    character.seek(0.8);
    expect(angleOf(character, 'j0')).toBeCloseTo(45, 4);
  });

  test('can be mirrored, mask and all', () => {
    const hand = (play: object, joint: string) => {
      const character = createCharacter({
        model: pip,
        play,
        moves: { hello: { clip: 'wave', mask: 'rightShoulder' } },
      });
      character.seek(1);
      return character.jointPosition(joint);
    };
    const [x, y, z] = hand({ clip: 'hello' }, 'rightHand');
    expect(y).toBeGreaterThan(1.1);
    expect(distance(hand({ clip: 'hello', mirror: true }, 'leftHand'), [-x, y, z])).toBeLessThan(
      1e-6,
    );
  });
});

test.each([
  [{ play: 'ninty' }, 'play: unknown clip or move "ninty". Did you mean "ninety"?'],
  [{ play: { clip: 'x', mask: 'j9' } }, 'play.mask: unknown joint "j9"'],
  [{ play: { clip: 'x', blend: {} } }, 'found clip and blend, expected one of'],
  [{ play: { clp: 'x' } }, 'Did you mean "clip"?'],
  [{ play: { sequence: [] } }, 'expected one clip or move at least'],
  [{ play: { space: { x: [0, 1] }, by: 'a' } }, 'one for each coordinate'],
  [{ play: { blend: { x: 1 }, by: 'a' } }, 'play.by: this is only for space or gaits'],
  [{ moves: { a: { sequence: ['b'] }, b: 'a' } }, 'contains itself'],
  [
    {
      moves: Object.fromEntries(
        [0, 1, 2, 3, 4].map((n) => [`m${n}`, { together: Array(9).fill(n ? `m${n - 1}` : 'x') }]),
      ),
    },
    '1000 parts',
  ],
  [{ events: { x: { late: 2 } } }, 'events.x.late: found 2'],
])('%#: a bad move says what is wrong', (options, words) => {
  expect(errorOf(() => createCharacter({ model, ...options } as never)).message).toContain(words);
});
