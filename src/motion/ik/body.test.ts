import { describe, expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { describeWith } from '../../../test/support/needs.js';
import { createCharacter, type Character } from '../character.js';
import { inverse, multiply, rotate } from '../../core/math/quat.js';
import { distance, dot, subtract, unit, type Vec3 } from '../../core/math/vec3.js';
import { loadCharacter, loadShared, QUATERNIUS } from '../testing/files.js';
import { chain, degreesBetween, largestStep, run } from '../testing/models.js';

const pip = await loadCharacter();

/** Degrees by which a joint's front, which is +z at rest, misses a point. */
function miss(character: Character, joint: string, point: Vec3) {
  const turn = multiply(
    character.jointRotation(joint),
    inverse(createCharacter({ model: character.model }).jointRotation(joint)),
  );
  const cosine = dot(
    rotate(turn, [0, 0, 1]),
    unit(subtract(point, character.jointPosition(joint))),
  );
  return (Math.acos(Math.min(1, cosine)) * 180) / Math.PI;
}

describe('looking', () => {
  test('is spread over spine, head and eyes, and holds through a walk', () => {
    const point = [2, 2, 1.5] as const;
    const character = createCharacter({ model: pip, play: 'walk', lookAt: point });
    run(character, 48, () => {
      expect(miss(character, 'head', point)).toBeLessThan(4);
      expect(miss(character, 'leftEye', point)).toBeLessThan(0.01);
    });
    const misses = ['hips', 'spine', 'chest', 'neck', 'head'].map((joint) =>
      miss(character, joint, point),
    );
    expect(misses).toEqual([...misses].sort((a, b) => b - a));
  });

  test('keeps within its limits, and does not snap as a target circles behind', () => {
    const target = { x: 0, y: 1.2, z: 3 };
    const character = createCharacter({ model: pip, lookAt: target, gaze: { neck: 20, head: 30 } });
    let furthest = 0;
    const largest = largestStep(character, 600, (step) => {
      Object.assign(target, { x: 3 * Math.sin(step / 60), z: 3 * Math.cos(step / 60) });
      furthest = Math.max(furthest, degreesBetween(character.jointRotation('head'), [0, 0, 0, 1]));
    });
    expect(furthest).toBeCloseTo(50, 0);
    expect(largest).toBeLessThan(20);
    character.lookAt(null);
    run(character, 30);
    expect(character.pose()).toEqual(pip.skeleton.rest);
  });

  test('needs a head', () => {
    expect(
      errorOf(() => createCharacter({ model: chain([1]), lookAt: [0, 0, 1] })).message,
    ).toContain('no head');
  });
});

describe('feet', () => {
  test('keep the height above uneven ground that they have above flat, with no locks', () => {
    const ground = (x: number, z: number) => 2 + 0.3 * x + 0.15 * Math.sin(z * 2);
    const [flat, hilly] = [undefined, ground].map((ground) =>
      createCharacter({ model: pip, play: 'walk', rootMotion: 'move', ground, plantFeet: false }),
    );
    run(hilly, 240, () => {
      flat.step();
      for (const foot of ['leftFoot', 'rightFoot']) {
        const [x, y, z] = flat.jointPosition(foot);
        expect(distance(hilly.jointPosition(foot), [x, y + ground(x, z), z])).toBeLessThan(0.012);
      }
    });
  });

  test('lie along a slope, take a step without a jump, and survive a hole in the map', () => {
    const sloped = createCharacter({ model: pip, ground: (_, z) => 0.3 * z });
    expect(
      distance(rotate(sloped.jointRotation('leftFoot'), [0, 1, 0]), unit([0, 1, -0.3])),
    ).toBeLessThan(1e-3);
    const character = createCharacter({
      model: pip,
      play: 'walk',
      rootMotion: 'move',
      ground: (_, z) => (z > 3 ? NaN : z > 1 ? 0.15 : 0),
    });
    let last = character.jointPosition('head');
    run(character, 240, () => {
      expect(distance(last, (last = character.jointPosition('head')))).toBeLessThan(0.04);
    });
    expect(character.position[1]).toBe(0.15);
  });
});

describe('life', () => {
  const still = { ...pip, clips: [] };

  test('breathes, shifts, blinks and glances with no clips, while the feet stay put', () => {
    const character = createCharacter({ model: still, alive: true });
    const foot = character.jointPosition('leftFoot');
    const [hips, shoulder, gaze]: number[][] = [[], [], []];
    let [blinks, shut] = [0, false];
    const largest = largestStep(character, 3600, () => {
      expect(distance(character.jointPosition('leftFoot'), foot)).toBeLessThan(1e-4);
      hips.push(character.jointPosition('hips')[0]);
      shoulder.push(character.jointPosition('leftUpperArm')[1]);
      gaze.push(character.jointRotation('head')[1]);
      const isShut = character.pose().at(-3)! > 0.9;
      [blinks, shut] = [blinks + Number(isShut && !shut), isShut];
    });
    const span = (values: number[]) => Math.max(...values) - Math.min(...values);
    expect([
      span(hips) > 0.015,
      span(shoulder) > 0.005,
      span(gaze) > 0.1,
      blinks > 10 && blinks < 25,
      largest < 16,
    ]).not.toContain(false);
  });

  test('differs by seed, and is still at intensity 0', () => {
    const [one, two] = [1, 2].map((seed) =>
      createCharacter({ model: still, alive: true, seed }).pose(),
    );
    expect(one).not.toEqual(two);
    expect(
      largestStep(createCharacter({ model: still, alive: true, intensity: 0 }), 120),
    ).toBeLessThan(1e-9);
  });
});

describeWith(['shared'], 'real rigs', () => {
  test('a humanoid in a T lets its arms down, and looks whatever its axes', async () => {
    const character = createCharacter({
      model: await loadShared(QUATERNIUS),
      alive: true,
      lookAt: [-2, 1, 2],
    });
    run(character, 30);
    expect(character.jointPosition('leftHand')[1]).toBeLessThan(1);
    expect(miss(character, 'head', [-2, 1, 2])).toBeLessThan(2);
  });

  test('a fox plants all four feet', async () => {
    const model = await loadShared('gltf/Fox.glb');
    const [flat, sloped] = [undefined, (_: number, z: number) => 0.15 * z].map((ground) =>
      createCharacter({ model, play: 'Survey', ground }),
    );
    for (const foot of ['leftHand', 'rightHand', 'leftFoot', 'rightFoot']) {
      const [, y, z] = flat.jointPosition(foot);
      expect(sloped.jointPosition(foot)[1]).toBeCloseTo(y + 0.15 * z, 1);
    }
  });
});
