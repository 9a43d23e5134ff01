import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { diskFiles } from '../../hosts/node/index.js';
import { createScene } from '../../scene/create-scene.js';
import { createCharacter, createModel, createTroupe } from '../index.js';
import { loadCharacter } from '../testing/files.js';
import { angleOf, chain, run, sweep } from '../testing/models.js';
import { busyCharacter } from '../testing/workout.js';

const model = await loadCharacter();
const stored = JSON.parse(readFileSync(new URL('version-1.saves.json', import.meta.url), 'utf8'));
const saveOf = (system) => JSON.parse(JSON.stringify(system.snapshot()));
const without = (name) => ({ ...model, clips: model.clips.filter((clip) => clip.name !== name) });
const read = (system, name, index = 0) =>
  system
    .channels()
    .find((channel) => channel.name === name)
    .read(index, system.time);
const UNTOUCHED = { fresh: [], dropped: [], adjusted: [] };

describe('a character', () => {
  test('that only plays saves no pose, and resumes exactly, looked at or not', () => {
    const [seen, unseen] = [0, 1].map(() => createCharacter({ model, play: 'walk' }));
    run(seen, 9, () => seen.jointPosition('head'));
    expect(JSON.stringify(seen.snapshot()).length).toBeLessThan(1500);
    expect(unseen.restore(saveOf(seen))).toMatchObject(UNTOUCHED);
    for (let frame = 0; frame < 60; frame++) {
      if (frame === 5)
        for (const each of [seen, unseen]) each.play('run', { transition: 'inertial' });
      if (frame === 25) for (const each of [seen, unseen]) each.lookAt([1, 1, 1]);
      if (frame === 30) for (const each of [seen, unseen]) each.lookAt(null, { fade: 0.1 });
      if (frame % 7 === 0) unseen.restore(saveOf(unseen));
      for (const each of [seen, unseen]) each.step();
      seen.poses();
      expect(unseen.hash()).toBe(seen.hash());
    }
    expect(unseen.pose()).toEqual(seen.pose());
  });

  test('goes on in a model whose joints were added to and reordered', () => {
    const arm = [
      { name: 'upper', parent: 'root' },
      { name: 'lower', parent: 'upper', translation: [0, 1, 0] },
      { name: 'hand', parent: 'lower', translation: [0, 1, 0] },
    ];
    const [root, tail] = [{ name: 'root' }, { name: 'tail', parent: 'root' }];
    const clips = { wag: { tail: sweep(0, 60) } };
    const before = createCharacter({ model: createModel({ joints: [root, ...arm, tail], clips }) });
    before.play('wag');
    before.reach('hand', { to: [1, 1, 0] });
    before.seek(0.5);
    const joints = [root, { name: 'ear', parent: 'root' }, tail, ...arm];
    const after = createCharacter({ model: createModel({ joints, clips }) });
    expect(after.restore(saveOf(before)).dropped).toEqual([]);
    expect(angleOf(after, 'tail')).toBeCloseTo(30, 4);
    expect(after.reachOf('hand').reached).toBe(true);
    const armless = createCharacter({ model: createModel({ joints: [root, tail], clips }) });
    expect(armless.restore(saveOf(before)).dropped).toEqual(['the goal of "hand"']);
  });

  test('falls back on its options when a clip is gone, and takes up those that were edited', () => {
    const before = createCharacter({ model, play: 'idle', layers: { a: 'nod' }, params: { p: 1 } });
    before.play('run');
    before.set({ at: [5, 0, 0] });
    before.seek(1);
    const options = { play: 'idle', layers: { b: 'wave' }, params: { p: 2 }, at: [1, 0, 0] };
    const after = createCharacter({ model: without('run'), ...options });
    expect(after.restore(saveOf(before))).toMatchObject({
      fresh: ['the layer "b"'],
      dropped: [expect.stringContaining('"run"'), 'the layer "a"'],
      adjusted: ['the parameter "p"'],
    });
    expect(['', 'a', 'b'].map((layer) => after.playing(layer))).toEqual(['idle', '', 'wave']);
    expect(after.position).toEqual([5, 0, 0]);
  });

  test('refuses a save with no joint or clip in common, and changes nothing', () => {
    const other = createCharacter({ model: chain([1]) });
    const before = other.hash();
    expect(errorOf(() => other.restore(saveOf(busyCharacter(model)))).code).toBe('invalid-save');
    expect(other.hash()).toBe(before);
  });

  test('follows a named target after a save, and lets go of one that is gone', () => {
    const make = (targets) => createCharacter({ model, targets });
    const before = make({ cup: { x: -0.2, y: 1, z: 0.25 } });
    before.reach('rightHand', { to: 'cup' });
    before.lookAt('cup');
    before.seek(1);
    const cup = { x: -0.25, y: 1.1, z: 0.2 };
    const after = make({ cup });
    expect(after.restore(saveOf(before))).toMatchObject(UNTOUCHED);
    after.step();
    expect(after.jointPosition('rightHand')[1]).toBeCloseTo(cup.y, 3);
    expect(make({}).restore(saveOf(before)).dropped).toEqual([
      'the gaze',
      'the goal of "rightHand"',
    ]);
    expect(errorOf(() => after.lookAt('cop')).message).toContain('Did you mean "cup"?');
  });
});

test('a troupe opens with another count and other clips', () => {
  const before = createTroupe({ model, count: 3, clips: ['idle', 'walk', 'run'], play: 'idle' });
  before.play('walk', { index: 0 });
  before.play('run', { index: 1 });
  before.seek(0.4);
  const after = createTroupe({ model, count: 4, clips: ['walk', 'idle'], play: 'idle' });
  expect(after.restore(saveOf(before))).toMatchObject({
    fresh: ['copy 3'],
    dropped: ['the clip "run"'],
  });
  expect([0, 1, 2, 3].map((copy) => read(after, 'clip', copy))).toEqual([
    'walk',
    'idle',
    'idle',
    'idle',
  ]);
  expect(read(after, 'phase')).toBe(read(before, 'phase'));
  const other = createTroupe({ model, count: 1, clips: ['nod'] });
  expect(errorOf(() => other.restore(saveOf(before))).code).toBe('invalid-save');
});

describe('version 1', () => {
  const layers = { back: { clip: 'hunch', additive: true, weight: 'tired' } };
  const options = { play: 'walk', rootMotion: 'move', params: { tired: 0 }, layers };
  const sceneOf = (motion, count = 1) =>
    createScene(
      {
        version: 1,
        actors: {
          pip: {
            ...(count > 1 && { count }),
            place: { at: [0, 0, 0] },
            motion: { model: 'examples/assets/character.glb', ...motion },
          },
        },
      },
      { files: diskFiles(), resume: stored.scene },
    );

  test('of a character keeps all that was set, also when a clip is gone', () => {
    const character = createCharacter({ model, ...options });
    expect(character.restore(stored.character)).toMatchObject(UNTOUCHED);
    expect(character.jointPosition('leftHand')).toEqual(stored.hand);
    character.step();
    expect(character.why().text).toMatch(
      /plays run, adds hunch at 0.8, has leftHand at its goal, looks/,
    );
    const edited = createCharacter({ model: without('run'), ...options });
    expect(edited.restore(stored.character).dropped).toHaveLength(1);
    expect(edited.playing()).toBe('walk');
  });

  test('of a troupe opens with fewer copies', () => {
    const troupe = createTroupe({ model, count: 2, clips: ['run', 'walk'] });
    expect(troupe.restore(stored.troupe).dropped).toEqual(['copy 2']);
    expect([troupe.positions[0], read(troupe, 'clip', 0), read(troupe, 'clip', 1)]).toEqual([
      7,
      'walk',
      'run',
    ]);
  });

  test('of a scene opens as it was, and under edits keeps its inputs', async () => {
    const same = await sceneOf({ play: 'walk' });
    expect(same.resumed).toMatchObject(UNTOUCHED);
    expect(same.channels('pip.head.x')[0].value()).toBe(stored.head);
    const edited = await sceneOf({ play: 'run' }, 2);
    expect(edited.resumed.fresh).toEqual(['pip.motion: copy 1']);
    expect(edited.actor('pip').systems.get('motion').why(0).text).toBe(
      'It plays run, looks at a target.',
    );
  });
});
