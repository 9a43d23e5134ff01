import { describe, expect, test } from 'vitest';
import { rotate } from '../../core/math/quat.js';
import { dot, subtract, unit, Z_AXIS, type Vec3 } from '../../core/math/vec3.js';
import { diskFiles } from '../../hosts/node/read.js';
import { createScene } from '../../scene/create-scene.js';
import { createCharacter, type Character } from '../character.js';
import { readGltf } from '../gltf/read-gltf.js';
import type { CharacterOptions } from '../options.js';
import { AVATAR, load, loadCharacter } from '../testing/files.js';
import { withRoles } from '../with-roles.js';

const wren = await load(AVATAR);
const avatar = (options: Partial<CharacterOptions> = {}) =>
  createCharacter({ model: wren, springs: false, ...options });

/** The morph targets that show, to two places. */
function faceOf(character: Character): Record<string, number> {
  const { morphs } = character.model.skeleton;
  const weights = character.pose().slice(-morphs.length);
  return Object.fromEntries(
    morphs
      .map(({ name }, at) => [name, Number(weights[at].toFixed(2))])
      .filter(([, weight]) => weight),
  );
}

function headWith(targetNames: string[], extensions?: object) {
  return readGltf(
    JSON.stringify({
      asset: { version: '2.0' },
      nodes: [{ name: 'head', mesh: 0, children: [1] }, { name: 'chin' }],
      meshes: [{ primitives: [{ targets: targetNames.map(() => ({})) }], extras: { targetNames } }],
      extensions,
    }),
  );
}

describe('expressions', () => {
  test('blend from one to the next without a jump, even part way', () => {
    const face = avatar({ express: 'happy' });
    expect(faceOf(face)).toEqual({ happy: 1 });
    let last = 1;
    for (let step = 0; step < 90; step++) {
      if (step === 1) face.express('sad');
      if (step === 8) face.express({ happy: 0.5, angry: 0.25 });
      face.step();
      expect(Math.abs((faceOf(face).happy ?? 0) - last)).toBeLessThan(0.12);
      last = faceOf(face).happy ?? 0;
    }
    expect(faceOf(face)).toEqual({ happy: 0.5, angry: 0.25 });
    face.express(null);
    face.seek(4);
    expect(faceOf(face)).toEqual({});
  });

  test("are made from ARKit's shapes, however those are spelt", async () => {
    const model = await headWith([
      'mouthSmile_L',
      'mouthSmile_R',
      'blendShape1.JawOpen',
      'eyeBlink_L',
      'eyeLookOut_L',
    ]);
    const face = createCharacter({ model });
    const shown = (expression: string | Record<string, number>) => (
      face.express(expression),
      faceOf(face)
    );
    expect(shown('happy')).toEqual({ mouthSmile_L: 0.8, mouthSmile_R: 0.8 });
    expect(shown({ jawOpen: 0.3, eyeBlinkLeft: 1 })).toEqual({
      'blendShape1.JawOpen': 0.3,
      eyeBlink_L: 1,
    });
    expect(shown({ happy: 1, mouthSmileLeft: 1 }).mouthSmile_L).toBe(1);
    face.express(null);
    face.speak('aa');
    face.lookAt([1, 0, 0]);
    expect(faceOf(face)).toEqual({ 'blendShape1.JawOpen': 0.6, eyeLookOut_L: 1 });
  });

  test('come from a table, from which the standard ones are made', async () => {
    const model = await headWith(['Key 1', 'Key 2']);
    const expressions = {
      happy: { 'Key 1': 0.5 },
      aa: { 'Key 2': 1 },
      laugh: { happy: 1, aa: 0.5 },
    };
    const face = createCharacter({ model, expressions, express: 'laugh' });
    expect(faceOf(face)).toEqual({ 'Key 1': 0.5, 'Key 2': 0.5 });
    expect(face.expressions).toEqual(expect.arrayContaining(['relaxed', 'oh', 'surprised']));
  });

  test('mistakes are named, and change nothing', async () => {
    const face = avatar({ express: 'sad' });
    expect(() => face.express({ angry: 1, hapy: 1 })).toThrow(
      /unknown expression "hapy". Did you mean "happy"/,
    );
    expect(() => face.express({ happy: 2 })).toThrow(/from 0 to 1/);
    expect(() => face.speak('ah')).toThrow(/Did you mean "aa"/);
    expect(() => face.speak({ ah: 1 })).toThrow(/Did you mean "aa"/);
    expect(() =>
      face.speak([
        { time: 1, viseme: 'aa' },
        { time: 0, viseme: 'oh' },
      ]),
    ).toThrow(/order of time/);
    expect(() => avatar({ expressions: { smirk: { hapy: 1 } } })).toThrow(/expressions.smirk.hapy/);
    face.step();
    expect(faceOf(face)).toEqual({ sad: 1 });
    const mute = createCharacter({ model: await headWith([]) });
    expect(() => mute.speak(1)).toThrow(/no mouth/);
  });

  test('a malformed piece of a VRM is named, and the rest plays', async () => {
    const binds = [{ node: 0, index: 0, weight: 0.5 }, { node: 0, index: 9 }, { node: 'head' }];
    const model = await headWith(['x'], {
      VRMC_vrm: {
        expressions: { preset: { happy: { morphTargetBinds: binds }, sad: { isBinary: 3 } } },
      },
      VRMC_springBone: {
        springs: [{ joints: [{ node: 1 }, { node: 0 }, { node: 7 }], colliderGroups: [2] }],
      },
    });
    expect(faceOf(createCharacter({ model, express: 'happy' }))).toEqual({ x: 0.5 });
    for (const piece of [
      /sad.*isBinary/,
      /no morph target 9/,
      /morphTargetBinds\D2/,
      /joints\D2/,
      /group 2/,
      /does not hang/,
    ])
      expect(model.warnings).toContainEqual(expect.stringMatching(piece));
  });
});

describe('the mouth', () => {
  const opening = (face: Character) =>
    Object.values(faceOf(face)).reduce((sum, weight) => sum + weight, 0);

  test('takes timed visemes on time, and then closes', () => {
    const face = avatar();
    face.seek(1);
    face.speak([
      { time: 0.2, viseme: 'aa' },
      { time: 0.4, viseme: 'PP' },
      { time: 0.55, viseme: 'O', weight: 0.5 },
    ]);
    const at = (time: number) => (face.seek(1 + time), faceOf(face));
    expect(at(0.1)).toEqual({});
    expect(at(0.3).aa).toBeGreaterThan(0.9);
    expect(at(0.5).aa ?? 0).toBeLessThan(0.05);
    expect(at(0.68).oh).toBeCloseTo(0.5, 1);
    expect(at(1.2)).toEqual({});
  });

  test('opens with a level, through several vowels, and takes NaN for silence', () => {
    let level = 0.8;
    const face = avatar();
    const vowels = new Set<string>();
    face.speak(() => level);
    for (let step = 0; step < 120; step++) {
      face.step();
      expect(opening(face)).toBeCloseTo(0.8, 1);
      for (const name in faceOf(face)) vowels.add(name);
    }
    expect(vowels.size).toBeGreaterThan(3);
    level = NaN;
    face.seek(2.3);
    expect(faceOf(face)).toEqual({});
  });

  test("follows an analyser's loudness, and stays shut in hiss", () => {
    const open = (amplitude: number) => {
      const face = avatar();
      face.speak({
        fftSize: 64,
        getFloatTimeDomainData: (out) =>
          out.forEach((_, at) => (out[at] = amplitude * Math.sin(at))),
      });
      return opening(face);
    };
    expect(open(0.005)).toBe(0);
    expect(open(0.05)).toBeCloseTo(0.37, 1);
    expect(open(0.9)).toBeCloseTo(1, 1);
  });

  test('drops a jaw that is a joint', async () => {
    const face = createCharacter({ model: withRoles(await headWith([]), { jaw: 'chin' }) });
    face.speak('aa');
    expect(rotate(face.jointRotation('chin'), Z_AXIS)[1]).toBeCloseTo(-0.3, 1);
  });
});

test('a save goes on exactly in mid-word and mid-glance, and drops an expression that is gone', () => {
  const options = { alive: true, expressions: { smirk: { happy: 0.5 } } };
  const [face, resumed] = [avatar(options), avatar(options)];
  face.seek(1);
  face.express('smirk', { fade: 1 });
  face.speak([
    { time: 0, viseme: 'aa' },
    { time: 0.2, viseme: 'ou' },
  ]);
  face.lookAt([3, 1, 1]);
  face.seek(1.1);
  expect(avatar({ alive: true }).restore(face.snapshot()).dropped).toEqual([
    'the expression "smirk"',
  ]);
  resumed.restore(face.snapshot());
  for (let step = 0; step < 60; step++) {
    expect(resumed.hash()).toBe(face.hash());
    for (const each of [face, resumed]) each.step();
  }
});

describe('a living gaze', async () => {
  const model = await loadCharacter();
  const target: Vec3 = [0.5, 1.3, 2];
  const degreesOff = (pip: Character) =>
    (Math.acos(
      Math.min(
        1,
        dot(
          rotate(pip.jointRotation('leftEye'), Z_AXIS),
          unit(subtract(target, pip.jointPosition('leftEye'))),
        ),
      ),
    ) *
      180) /
    Math.PI;

  test.each([1, 2, 3])(
    'holds its target with small darts, and looks away now and then: seed %i',
    (seed) => {
      const pip = createCharacter({ model, seed, alive: { shift: 0 }, lookAt: target });
      const offs = Array.from({ length: 60 * 40 }, () => (pip.step(), degreesOff(pip)));
      const held = offs.filter((off) => off < 3);
      expect(held.length / offs.length).toBeGreaterThan(0.7);
      expect(offs.filter((off, at) => off > 8 && offs[at - 1] <= 8).length).toBeGreaterThan(3);
      expect(new Set(held.map((off) => off.toFixed(1))).size).toBeGreaterThan(10);
    },
  );

  test('is steady with glances off', () => {
    const pip = createCharacter({ model, alive: { glance: 0 }, lookAt: target });
    for (let step = 0; step < 600; step++) expect((pip.step(), degreesOff(pip))).toBeLessThan(0.1);
  });

  test('blinks on a large shift, and not on a small one', () => {
    const blinks = (to: Vec3) =>
      [1, 2, 3, 4, 5, 6, 7, 8].filter((seed) => {
        const pip = createCharacter({ model, seed, alive: true, lookAt: target });
        pip.seek(1);
        pip.lookAt(to);
        pip.seek(1.08);
        return faceOf(pip).blink > 0.9;
      }).length;
    expect(blinks([-2, 1, 1])).toBe(8);
    expect(blinks([0.3, 1.3, 2])).toBeLessThan(2);
  });
});

test('`alive` on a skeleton with no roles says so', async () => {
  const model = await readGltf(JSON.stringify({ asset: { version: '2.0' }, nodes: [{}] }));
  expect(createCharacter({ model, alive: true }).warnings).toEqual([
    expect.stringMatching(/withRoles/),
  ]);
  expect(avatar({ alive: true }).warnings).toEqual([]);
});

test("in a scene, an agent's emotion shows until an input overrules it", async () => {
  const agent = {
    emotion: {
      goals: { safety: 1 },
      events: { wolf: { affects: { safety: -1 }, likelihood: 0.9 } },
    },
  };
  const actors = {
    wren: { place: { at: [0, 0, 0] }, motion: { model: AVATAR, springs: false }, agent },
  };
  const scene = await createScene({ version: 1, actors }, { files: diskFiles() });
  const after = (type: string, value: unknown, name: string) => {
    scene.send({ to: 'wren', type, value });
    scene.seek(scene.time + 1);
    const [drawn] = scene.drawables().filter((each) => each.kind === 'poses');
    return drawn.weights?.[wren.skeleton.morphs.findIndex((morph) => morph.name === name)];
  };
  expect(after('speak', 'oh', 'oh')).toBeCloseTo(1);
  expect(after('speak', null, 'surprised')).toBe(0);
  expect(after('tell', { event: 'wolf' }, 'surprised')).toBeGreaterThan(0.15);
  expect(after('express', 'happy', 'surprised')).toBeCloseTo(0);
  expect(after('express', null, 'happy')).toBeLessThan(0.1);
});
