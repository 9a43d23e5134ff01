import { smoothstep } from '../../../src/core/math/scalar.js';
import type { Clip } from '../../../src/motion/clips/clip.js';
import { add, subtract, type Vec3 } from '../../../src/core/math/vec3.js';
import { film, pitched, type Puppet } from './puppet.js';
import { placeOf, SIDES } from './skeleton.js';

const wave = (turns: number): number => Math.sin(2 * Math.PI * turns);
const between = (from: Vec3, to: Vec3, t: number): Vec3 => add(from, subtract(to, from), t);

/** Rises from 0 to 1 over the first `edge` of a clip, and falls again over the last. */
const swell = (t: number, edge: number): number =>
  smoothstep(t / edge) * smoothstep((1 - t) / edge);

function stand(puppet: Puppet, height = 0, pointing = 0): void {
  for (const [side, x] of SIDES) {
    puppet.step(
      side,
      add(placeOf(`${side}Foot`), [0.012 * x, height, 0]),
      pitched(8 * x, pointing),
    );
  }
}

/** Carries a wrist from the side to `raised` along an outward arc. Both are given for the left arm. */
function raise(
  puppet: Puppet,
  side: string,
  raised: Vec3,
  elbow: Vec3,
  t: number,
  arc: Vec3 = [0.16, 0, 0.12],
): void {
  const mirrored = ([x, y, z]: Vec3): Vec3 => [side === 'left' ? x : -x, y, z];
  const wrist = add(between([0.275, 0.565, 0.04], raised, t), arc, Math.sin(Math.PI * t));
  puppet.turn(`${side}Shoulder`, [
    0,
    0,
    (side === 'left' ? 22 : -22) * t * Math.max(0, raised[1] - 0.9) * 2,
  ]);
  puppet.hold(side, mirrored(wrist), mirrored(between([0.3, 0.7, -0.6], elbow, t)));
}

const idle = film('idle', 4, (puppet, t) => {
  puppet.shift('root', [0, 0, 0]);
  puppet.turn('root', [0, 0, 0]);
  puppet.shift('hips', [0.006 * wave(t), -0.006 + 0.002 * wave(2 * t), 0]);
  puppet.turn('hips', [0, 1.5 * wave(t + 0.2), wave(t)]);
  puppet.turn('spine', [0.8 * wave(2 * t), 0, -wave(t)]);
  puppet.turn('chest', [0, -wave(t + 0.2), 0]);
  puppet.turn('neck', [0, 0, 0]);
  puppet.turn('head', [wave(2 * t - 0.15), 0, 2 * wave(t - 0.15)]);
  puppet.turn('sprout', [4 * wave(2 * t - 0.3), 0, 7 * wave(t - 0.3)]);
  for (const [side, x] of SIDES) {
    puppet.turn(`${side}Shoulder`, [0, 0, 0]);
    puppet.turn(`${side}UpperArm`, [1.5 * wave(t - 0.1 * x), 0, -7 * x]);
    puppet.turn(`${side}LowerArm`, [-10 + 2 * wave(2 * t - 0.2), 0, 0]);
  }
  stand(puppet);
});

const greeting = film('wave', 2.2, (puppet, t) => {
  const up = swell(t, 0.22);
  puppet.turn('spine', [0, 0, -3 * up]);
  puppet.turn('chest', [-2 * up, -5 * up, -4 * up]);
  puppet.turn('head', [-3 * up, 0, -7 * up + 1.5 * up * wave(4 * t - 0.2)]);
  raise(
    puppet,
    'right',
    [0.42 + 0.07 * wave(4 * t), 1.23 - 0.025 * wave(4 * t), 0.1],
    [0.8, 0.6, -0.1],
    up,
  );
  puppet.turn('rightHand', [0, 0, 22 * up * wave(4 * t - 0.15)]);
  raise(puppet, 'left', [0.3, 0.58, 0], [0.3, 0.7, -0.6], up, [0, 0, 0]);
  puppet.express('grin', up);
});

const nod = film('nod', 1, (puppet, t) => {
  const dip = (late: number): number => swell(t, 0.15) * (1 - Math.cos(4 * Math.PI * (t - late)));
  puppet.turn('neck', [3.5 * dip(0), 0, 0]);
  puppet.turn('head', [6 * dip(0.03), 0, 0]);
  puppet.turn('sprout', [12 * dip(0.12), 0, 0]);
});

/** Postures are held poses that are meant to be added to other clips. */
function bearing(name: string, slump: number, mood: 'grin' | 'frown'): Clip {
  return film(name, 1, (puppet) => {
    puppet.turn('spine', [12 * slump, 0, 0]);
    puppet.turn('chest', [15 * slump, 0, 0]);
    puppet.turn('neck', [4 * slump, 0, 0]);
    puppet.turn('head', [slump > 0 ? -12 * slump : 3 * slump, 0, 0]);
    puppet.turn('sprout', [30 * slump, 0, 25 * slump]);
    for (const [side, x] of SIDES) {
      puppet.turn(`${side}Shoulder`, [0, -14 * slump * x, -8 * slump * x]);
      puppet.turn(`${side}UpperArm`, [-22 * slump, 0, 5 * slump * x]);
    }
    puppet.express(mood, 1);
  });
}

const cheer = film('cheer', 1.6, (puppet, t) => {
  const up = swell(t, 0.25);
  const flight = Math.max(0, 1 - ((t - 0.45) / 0.15) ** 2);
  const dip = (at: number): number => Math.exp(-(((t - at) / 0.07) ** 2));
  const crouch = dip(0.22) + dip(0.67);
  puppet.shift('hips', [0, 0.2 * flight - 0.09 * crouch - 0.006, -0.03 * crouch]);
  puppet.turn('spine', [12 * crouch - 6 * flight, 0, 0]);
  puppet.turn('head', [-12 * up + 10 * crouch, 0, 0]);
  puppet.turn('sprout', [30 * crouch - 25 * flight, 0, 0]);
  for (const [side] of SIDES)
    raise(puppet, side, [0.42, 1.3 - 0.12 * crouch, 0.08], [0.9, 0.8, -0.2], up);
  stand(puppet, 0.23 * flight, 25 * flight);
  puppet.express('grin', up);
});

const stretch = film('stretch', 3.2, (puppet, t) => {
  const up = swell(t, 0.28);
  const lean = up * wave((t - 0.2) / 0.6) * swell(t, 0.4);
  puppet.turn('spine', [-6 * up, 0, 7 * lean]);
  puppet.turn('chest', [-8 * up, 0, 8 * lean]);
  puppet.turn('head', [-10 * up, 0, 5 * lean]);
  for (const [side] of SIDES) raise(puppet, side, [0.39, 1.36, -0.03], [0.9, 1, -0.3], up);
  puppet.express('blink', smoothstep(up * 2 - 1));
});

const sip = film('sip', 2.4, (puppet, t) => {
  const [up, tip] = [swell(t, 0.28), smoothstep(swell(t, 0.45) * 2 - 1)];
  puppet.turn('head', [5 * up - 14 * tip, -5 * up, 0]);
  raise(puppet, 'right', [0.1, 1.06 + 0.04 * tip, 0.27], [0.7, 0.6, 0.1], up, [0, 0, 0.14]);
  puppet.express('blink', tip);
});

export const GESTURES: readonly Clip[] = [
  idle,
  greeting,
  nod,
  bearing('hunch', 1, 'frown'),
  bearing('proud', -0.35, 'grin'),
  cheer,
  stretch,
  sip,
];
