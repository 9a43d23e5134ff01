import { describe, expect, test } from 'vitest';
import { describeWith } from '../../../test/support/needs.js';
import { distance, subtract, type Vec3 } from '../../core/math/vec3.js';
import { createWind } from '../../core/space/wind.js';
import { createScene } from '../../scene/create-scene.js';
import { diskFiles } from '../../hosts/node/read.js';
import { createCharacter, type Character } from '../character.js';
import { createModel } from '../create-model.js';
import type { CharacterOptions } from '../options.js';
import { AVATAR, load, loadShared } from '../testing/files.js';

/** A post with a tail of three bones that sticks out behind. Its clip turns the post. */
function tailed(unit = 1, scale: Vec3 = [1, 1, 1]) {
  return createModel({
    joints: [
      { name: 'post', scale },
      { name: 'rump', parent: 'post', translation: [0, unit, 0], rotation: [0, 0, 40] },
      ...['rump', 'a', 'b', 'c'].map((parent, at) => ({
        name: ['a', 'b', 'c', 'tip'][at],
        parent,
        translation: [0, 0, -0.2 * unit] as const,
      })),
    ],
    clips: {
      wag: {
        post: {
          times: [0, 0.3, 0.6],
          rotation: [
            [0, 0, 0],
            [0, 60, 0],
            [0, 0, 0],
          ],
        },
      },
    },
  });
}
const tail = (options: Partial<CharacterOptions> = {}) =>
  createCharacter({ model: tailed(), springs: { a: true }, ...options });
const tipOf = (body: Character) => subtract(body.jointPosition('tip'), body.jointPosition('post'));
const REST = tipOf(tail({ springs: false }));

function widestSwing(body: Character, seconds: number, each?: (step: number) => void) {
  let widest = 0;
  for (let step = 0; step < seconds * 60; step++) {
    each?.(step);
    body.step();
    widest = Math.max(widest, distance(tipOf(body), REST));
  }
  return widest;
}

test('a tail trails as the body moves, swings back, and comes to rest', () => {
  const body = tail();
  widestSwing(body, 1, (step) => body.set({ at: [(step + 1) / 30, 0, 0] }));
  expect(tipOf(body)[0]).toBeLessThan(-0.2);
  widestSwing(body, 6);
  expect(widestSwing(body, 1)).toBeLessThan(1e-6);
});

test('with a center, it does not feel the body move', () => {
  const body = tail({ springs: { a: { center: 'post' } } });
  expect(widestSwing(body, 1, (step) => body.set({ at: [step / 30, 0, 0] }))).toBeLessThan(1e-9);
});

test('a teleport does not shake it, however far', () => {
  const body = tail();
  expect(widestSwing(body, 1, (step) => body.set({ at: [step % 2 ? 1e6 : 3, 0, 0] }))).toBeLessThan(
    1e-6,
  );
  body.set({ facing: 180 });
  body.step();
  expect(distance(tipOf(body), [-REST[0], REST[1], -REST[2]])).toBeLessThan(1e-6);
});

test('it hangs from the start, with no drop', () => {
  const body = tail({ springs: { a: { gravity: 1 } } });
  const first = tipOf(body);
  body.seek(2);
  expect(first[1]).toBeLessThan(0.6);
  expect(distance(tipOf(body), first)).toBeLessThan(0.002);
});

test('any frame rate gives the same bits, and any step rate much the same swing', () => {
  const at = (frames: number, stepsPerSecond = 60) => {
    const body = tail({ play: 'wag', stepsPerSecond });
    for (let frame = 0; frame < frames; frame++) body.advance(1 / frames);
    return body;
  };
  for (const frames of [24, 144]) expect(at(frames).hash()).toBe(at(60).hash());
  const lag = distance(
    tipOf(at(60)),
    tipOf(
      (() => {
        const stiff = tail({ play: 'wag', springs: false });
        stiff.seek(1);
        return stiff;
      })(),
    ),
  );
  for (const rate of [30, 240])
    expect(distance(tipOf(at(60, rate)), tipOf(at(60)))).toBeLessThan(lag / 4);
});

test('it swings alike in any units, at any scale and in a mirror', () => {
  const swung = (options: Partial<CharacterOptions>, by: Vec3) => {
    const body = tail({ play: 'wag', ...options });
    body.seek(0.5);
    const local = tipOf(body);
    return local.map((part, axis) => part / by[axis]) as unknown as Vec3;
  };
  const plain = swung({}, [1, 1, 1]);
  expect(distance(swung({ model: tailed(100) }, [100, 100, 100]), plain)).toBeLessThan(1e-5);
  expect(distance(swung({ scale: 3 }, [3, 3, 3]), plain)).toBeLessThan(1e-5);
  expect(distance(swung({ model: tailed(1, [1, -1, 1]) }, [1, -1, 1]), plain)).toBeLessThan(1e-5);
});

test.each([
  { joint: 'post', offset: [0, 0.6, -0.55], radius: 0.3 },
  { joint: 'post', offset: [-1, 0.6, -0.55], to: [1, 0.6, -0.55], radius: 0.3 },
] as const)('it lies still on a collider, and not in it: %o', (collider) => {
  const body = tail({ springs: { a: { gravity: 2, radius: 0.05 } }, colliders: [collider] });
  // It starts balanced on top, and must have slid off.
  for (let step = 0; step < 3; step++) {
    body.set({ facing: step * 5 - 10 });
    body.step();
  }
  body.seek(8);
  const before = tipOf(body);
  body.step();
  const gaps = ['b', 'c', 'tip'].map((joint) =>
    distance(body.jointPosition(joint), [0, 0.6, -0.55]),
  );
  expect(Math.min(...gaps)).toBeCloseTo(0.35, 2);
  expect(distance(tipOf(body), before)).toBeLessThan(1e-5);
});

test('wind blows it the same way in the world, whichever way the body faces', () => {
  for (const facing of [0, 180]) {
    const body = tail({ facing, wind: createWind({ direction: [1, 0, 0], gusts: 0 }) });
    body.seek(2);
    expect(tipOf(body)[0]).toBeGreaterThan(0.2);
  }
});

test("a scene's wind blows an avatar's hair", async () => {
  const read = async (wind?: object) => {
    const actors = { wren: { place: { at: [0, 0, 0] }, motion: { model: AVATAR } } };
    const scene = await createScene({ version: 1, actors, ...wind }, { files: diskFiles() });
    scene.seek(1);
    const [drawn] = scene.drawables().filter((each) => each.kind === 'poses');
    return drawn.matrices[drawn.joints.indexOf('leftTail5') * 16 + 12];
  };
  expect((await read({ wind: { gusts: 0 } })) - (await read())).toBeGreaterThan(0.1);
});

describe('a save', () => {
  const options = { play: 'wag', springs: { a: { center: 'rump' }, c: true } } as const;
  const swinging = () => {
    const body = tail(options);
    widestSwing(body, 0.4, (step) => body.set({ at: [step / 50, 0, 0] }));
    return body;
  };

  test('goes on exactly', () => {
    const [body, resumed] = [swinging(), tail(options)];
    expect(resumed.restore(body.snapshot())).toMatchObject({
      fresh: [],
      dropped: [],
      adjusted: [],
    });
    for (let step = 0; step < 20; step++) {
      expect(resumed.hash()).toBe(body.hash());
      for (const each of [body, resumed]) each.step();
    }
  });

  test('opens with fewer springs, none or more, and says so', () => {
    const saved = swinging().snapshot();
    const open = (springs: CharacterOptions['springs']) =>
      tail({ ...options, springs }).restore(saved);
    expect(open({ b: true }).dropped).toEqual(['the spring "a"']);
    expect(open(false).dropped).toEqual(['the springs']);
    expect(open({ rump: true }).fresh).toEqual(['the spring "rump"']);
  });
});

test('mistakes are named', () => {
  expect(() => tail({ springs: { tipp: true } })).toThrow(/springs.tipp.*Did you mean "tip"/);
  expect(() => tail({ springs: { a: { drag: 2 } } })).toThrow(/springs.a.drag/);
  expect(() => tail({ colliders: [{ joint: 'pst', radius: 1 }] })).toThrow(/colliders.*"post"/);
});

function calmsDown(model: CharacterOptions['model']) {
  const body = createCharacter({ model });
  for (let step = 0; step < 30; step++) {
    body.set({ at: [step / 20, 0, step / 30], facing: step * 9 });
    body.step();
  }
  const shaken = body.pose().slice();
  body.seek(10);
  const calm = body.pose().slice();
  body.step();
  const furthest = (pose: Float64Array) =>
    Math.max(...pose.map((value, at) => Math.abs(value - calm[at])));
  expect(furthest(shaken)).toBeGreaterThan(0.05);
  expect(furthest(body.pose())).toBeLessThan(1e-6);
}

test("our avatar's hair is calm at rest", async () => calmsDown(await load(AVATAR)));
describeWith(['shared'], 'a VRM 0.x', () => {
  test('is calm at rest', async () => calmsDown(await loadShared('vrm/godette.vrm')));
});
