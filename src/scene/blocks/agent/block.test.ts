/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { rejectionOf } from '../../../../test/support/errors.js';
import { describeWith, sharedPath } from '../../../../test/support/needs.js';
import type { SpritesDrawable } from '../../../core/draw/drawing.js';
import { loadScene } from '../../../hosts/node/index.js';
import { diskFiles } from '../../../hosts/node/read.js';
import { createScene } from '../../create-scene.js';
import { sceneOf, shapesOf, valueOf, worldOfScene } from './testing/scenes.js';

test('actors share one world, in any order, each with its own channels and events', async () => {
  const scene = await sceneOf(`
  sheep: { count: 2, place: { row: [[300, 100], [300, 140]] }, agent: { needs: { hunger: 99 } } }
  dog: { place: { at: [100, 100] }, agent: { facing: 0, behaviour: [{ go: sheep }, { say: woof }, { wait: 99 }] } }
  grass: { place: { at: [320, 120] }, object: { satisfies: { hunger: 1 } } }`);
  const events: string[] = [];
  scene.on('say', ({ source, name }) => events.push(`${source} ${name}`));
  scene.seek(20);
  expect(events).toEqual(['dog woof']);
  const names = scene.channels().map(({ name }) => name);
  expect(names).toEqual(
    expect.arrayContaining(['sheep.1.need.hunger', 'dog.action', 'grass.users']),
  );
  expect(names).not.toContain('dog.need.hunger');
});

test('inputs reach one copy or all, and are replayed', async () => {
  const actors = `
  folk: { count: 2, place: { row: [[100, 100], [100, 300]] }, agent: { needs: { hunger: 1e9 }, behaviour: { wait: 99 } } }`;
  const scene = await createScene(`version: 1\nactors:${actors}`, { recordInputs: true });
  scene.send({ to: 'folk.1', type: 'order', value: { go: [200, 300] } });
  scene.send({ to: 'folk', type: 'tell', value: { needs: { hunger: 1 } } });
  scene.send({ type: 'pointer', value: [1, 2] });
  scene.seek(8);
  expect(scene.channels('*.x').map((x) => Math.round(Number(x.value()) / 50))).toEqual([2, 4]);
  expect(scene.channels('*.hunger').map((need) => need.value())).toEqual([1, 1]);
  const again = await sceneOf(actors);
  again.replay(scene.inputLog);
  again.seek(8);
  expect(again.hash()).toBe(scene.hash());
});

test.each([
  [
    'agent: { behaviour: [idle, { use: bedd }] }',
    'a.yaml:5:',
    'actors.b.agent.behaviour[1].use: unknown kind of object "bedd". Did you mean "bed"?',
  ],
  [
    'object: { satisfies: { hungr: 1 } }',
    'a.yaml:5:',
    'actors.b.object.satisfies.hungr: unknown need',
  ],
  ['object: { mark: z }', 'a.yaml:5:', 'actors.b.object.mark: unknown mark on the map "z"'],
  ['map: { rows: "..\\n.%" }', 'a.yaml:5:', 'actors.b.map.rows: in row 2, column 2: found "%"'],
  ['map: {}', 'a.yaml:5:', 'either "src" or "rows"'],
  ['map: lost.tmj', '', 'lost.tmj'],
])('a mistake is reported where it is: %s', async (block, line, message) => {
  const error = await rejectionOf(
    sceneOf(`\n  a: { agent: { needs: { hunger: 9 } } }\n  b: { ${block} }\n  bed: { object: {} }`),
  );
  expect(error.message).toContain(line);
  expect(error.message).toContain(message);
});

describe('acting through artwork', () => {
  const tags = ['idle', 'walk', 'eat', 'hop', 'slump', 'tired'];
  const sheet = JSON.stringify({
    frames: tags.map((_, x) => ({ frame: { x, y: 0, w: 1, h: 1 }, duration: 500 })),
    meta: { image: 'a.png', frameTags: tags.map((name, at) => ({ name, from: at, to: at })) },
  });
  const files = { 'a.json': sheet, 'a.png': '' };

  async function framesOver(seconds: number, actors: string) {
    const scene = await sceneOf(actors, files);
    const shown: string[] = [];
    for (let time = 0; time < seconds; time += 0.25) {
      scene.seek(time);
      const { layers } = scene
        .drawables()
        .find(({ kind }) => kind === 'sprites') as SpritesDrawable;
      const names = layers.flatMap(([frame]) => (frame ? tags[frame.x] : [])).join('+');
      if (names !== shown.at(-1)) shown.push(names);
    }
    return shown;
  }

  test.each(['', ', idle: { rest: idle, loop: idle }'])(
    'a sprite walks, eats and idles%s',
    async (idle) => {
      const actors = `
  me: { place: { at: [0, 0] }, sprite: a.json, agent: { facing: 0, behaviour: [{ use: pie }, { wait: 99 }] }${idle} }
  pie: { place: { at: [90, 0] }, object: { action: eat, seconds: 2 } }`;
      expect(await framesOver(8, actors)).toEqual(['idle', 'walk', 'eat', 'idle']);
    },
  );

  test('a clip that an agent held is let go when a save opens without the agent', async () => {
    const actor = (agent) => `
  me: { sprite: a.json, idle: { rest: idle, loop: idle, clips: { eat: {} } }${agent} }`;
    const scene = await sceneOf(actor(', agent: { behaviour: { play: eat, seconds: 99 } }'), files);
    scene.seek(2);
    expect(valueOf(scene, 'me.clip')).toBe('eat');
    const edited = await sceneOf(actor(''), files);
    expect(edited.restore(scene.snapshot()).adjusted.join()).toContain('held have ended');
    edited.seek(4);
    expect(valueOf(edited, 'me.clip')).toBe('idle');
  });

  test('a sheet with sides shows the one that suits, and those in front are drawn last', async () => {
    const sides = ['hero_walk_up', 'hero_walk_down', 'hero_walk_right'];
    const frameTags = sides.map((name, at) => ({ name, from: at, to: at }));
    const json = JSON.stringify({ ...JSON.parse(sheet), meta: { image: 'a.png', frameTags } });
    const actors = `
  me:
    count: 2
    place: { points: [[200, 200], [600, 20]] }
    sprite: a.json
    agent: { speed: 100, behaviour: [{ go: [200, 400] }, { go: [0, 400] }, { go: [0, 0] }, { wait: 99 }] }`;
    const scene = await sceneOf(actors, { ...files, 'a.json': json });
    const shown = [1, 3.4, 6, 12].map((time) => {
      scene.seek(time);
      const { layers, figures, order } = scene.drawables().find(({ kind }) => kind === 'sprites');
      if (time === 1) expect(order).toEqual([1, 0]);
      return [sides[layers[0][0].x], figures.heading[0]];
    });
    expect(shown.slice(0, 3)).toEqual([
      ['hero_walk_down', 0],
      ['hero_walk_right', -1],
      ['hero_walk_up', 0],
    ]);
    expect(shown[3][0]).toBe('hero_walk_up');
  });

  test('mood shows in idle weights and in a face', async () => {
    const shown = (tiredness: number) =>
      framesOver(
        30,
        `
  me:
    sprite: a.json
    idle:
      params: { tiredness: 0 }
      loop: { hop: { param: tiredness, weights: [1, 0] }, slump: { param: tiredness, weights: [0, 1] } }
    agent: { needs: { tiredness: { start: ${tiredness}, seconds: 1e9 } }, behaviour: idle }`,
      );
    expect([(await shown(0)).at(-1), (await shown(1)).at(-1)]).toEqual(['hop', 'slump+tired']);
  });
});

test('agents and objects draw themselves only where they are given no look', async () => {
  const scene = await sceneOf(`
  plain: { agent: {} }
  dots: { agent: {}, look: { shape: dot } }
  throng: { count: 300, agent: {} }
  bed: { object: {} }
  box: { object: {}, look: { color: red } }`);
  const drawn = scene.actors.map(({ id }) => shapesOf(scene, id).length > 0);
  expect(drawn).toEqual([true, false, false, true, false]);
  const overlays = (time: number) => (
    scene.seek(time),
    scene.overlays('plain').map((shape) => shape.overlay)
  );
  scene.send({ to: 'plain', type: 'order', value: { go: [-500, 0] } });
  expect(new Set(overlays(1))).toEqual(new Set(['sight', 'path', 'memory']));
});

test("a routine keeps to the scene's clock, which an input can put forward", async () => {
  const folk =
    '{ agent: { owns: [house], behaviour: { routine: { 7: wander, 21:30: { use: house } } } } }';
  const actors = `\n  ann: ${folk}\n  bob: ${folk}\n  house: { object: { indoors: true } }`;
  const scene = await sceneOf(actors, {}, 'clock: { day: 2400, start: 09:00 }');
  scene.send({ type: 'set', value: { hour: '22:20' } });
  scene.seek(30);
  const { clock, agents } = worldOfScene(scene);
  expect([clock.day, clock.text]).toEqual([0, '22:38']);
  expect(agents.map(({ pose }) => pose)).toEqual(['indoors', 'indoors']);
  expect(shapesOf(scene, 'ann')).toEqual([]);
});

describe('a map', () => {
  const folk = '\n  bed: { object: { mark: b } }\n  folk: { count: 30, agent: {} }';

  test('fits the stage, places its marks, and has nobody start in a wall or a closed room', async () => {
    const files = { 'a.txt': '###b...b\n#.#.....\n###.....\n........' };
    const scene = await sceneOf(
      `\n  land: { map: a.txt }${folk}`,
      files,
      'stage: { width: 80, height: 60 }',
    );
    const { objects, agents } = worldOfScene(scene);
    expect(objects.map(({ at }) => at)).toEqual([
      [35, 5],
      [75, 5],
    ]);
    expect(agents.filter(({ at: [x, y] }) => x < 30 && y < 30)).toEqual([]);
    expect(valueOf(scene, 'bed.users')).toBe(0);
  });

  test.each([
    ['##\n##', 0.3, 1],
    ['#.#\n#.#', 0.75, 1],
    ['###\n##.', 0.3, 0],
  ])('%j warns of an agent of radius %d if it fits nowhere', async (map, radius, warnings) => {
    const actors = `\n  land: { map: a.txt }\n  me: { agent: { radius: ${radius} } }`;
    const scene = await sceneOf(actors, { 'a.txt': map });
    const warning = `the map has no room for "me", of radius ${radius}, so it cannot walk`;
    expect(scene.warnings).toEqual(Array(warnings).fill(warning));
  });

  test('is shapes when small, cells when large, and boxes under a 3D scene', async () => {
    const kindOf = async (side: number, more = '') => {
      const files = { 'a.txt': `${'#'.padEnd(side, '.')}\n`.repeat(side) };
      const [drawn] = (await sceneOf(`\n  land: { map: a.txt }${more}`, files)).drawables();
      return drawn.kind === 'shapes' ? drawn.shapes[0].type : drawn.kind;
    };
    const solid = '\n  me: { place: { at: [2, 0, 2] }, agent: {} }';
    expect([await kindOf(8), await kindOf(80), await kindOf(8, solid)]).toEqual([
      'polygon',
      'cells',
      'box',
    ]);
  });
});

test("a skeleton's first clip starts once, though the agent moves it to its place", async () => {
  const scene = await loadScene('examples/cup.yaml');
  const starts = [];
  scene.on('start', ({ time, name }) => time === 0 && starts.push(name));
  scene.step();
  expect(starts).toEqual(['idle']);
});

describeWith(['shared'], 'a real Tiled map', () => {
  test('takes twenty villagers in a few lines', async () => {
    const text = `
version: 1
actors:
  city: { map: example-city.tmj }
  bed: { count: 30, object: { action: sleep, satisfies: { tiredness: 1 } } }
  stall: { count: 30, object: { action: eat, satisfies: { hunger: 1 }, slots: 3 } }
  folk: { count: 20, agent: { needs: { hunger: 150, tiredness: 200, company: 200 } } }`;
    const file = sharedPath('data/tiled/city.yaml');
    const scene = await createScene(text, { file, files: diskFiles() });
    const world = worldOfScene(scene);
    const done = world.agents.map(() => new Set<string>());
    scene.on('done', ({ index, name }) => done[index!].add(name));
    for (let time = 1; time < 400; time++) {
      scene.seek(time);
      expect(world.agents.every(({ at }) => world.population.world.grid!.isOpen(at))).toBe(true);
    }
    expect(done.filter((names) => names.has('eat') && names.has('sleep'))).toHaveLength(20);
  });
});
