import { fract, smoothstep } from '../../../src/core/math/scalar.js';
import type { Clip } from '../../../src/motion/clips/clip.js';
import { fromDegrees, rotate } from '../../../src/core/math/quat.js';
import { add, subtract, type Vec3 } from '../../../src/core/math/vec3.js';
import { film, pitched, type Puppet } from './puppet.js';
import { placeOf, SIDES } from './skeleton.js';

/** One stride. Lengths are metres, and angles degrees. */
interface Gait {
  readonly seconds: number;
  readonly length: number;
  /** To the left, over the stride. */
  readonly turn: number;
  /** The share of the stride for which each foot is down. */
  readonly contact: number;
  readonly lift: number;
  readonly crouch: number;
  /** How far the hips rise as they pass over a foot; in a run they sink. */
  readonly bounce: number;
  readonly lean: number;
  readonly swing: number;
  readonly elbow: number;
}

const WALK: Gait = {
  seconds: 0.8,
  length: 0.72,
  turn: 0,
  contact: 0.58,
  lift: 0.055,
  crouch: 0.016,
  bounce: 0.013,
  lean: 3,
  swing: 27,
  elbow: 18,
};
const RUN: Gait = {
  seconds: 0.6,
  length: 1.38,
  turn: 0,
  contact: 0.32,
  lift: 0.17,
  crouch: 0.035,
  bounce: -0.024,
  lean: 12,
  swing: 42,
  elbow: 80,
};

/** The root's place after a number of strides: along a line, or round a circle. */
function rootAt({ length, turn }: Gait, strides: number): Vec3 {
  if (!turn) return [0, 0, length * strides];
  const radians = (turn * Math.PI) / 180;
  const radius = length / radians;
  return [radius * (1 - Math.cos(radians * strides)), 0, radius * Math.sin(radians * strides)];
}

/** `middle` is a stride count at which this foot is down, right under the body. */
function placeFoot(puppet: Puppet, gait: Gait, side: string, t: number, middle: number): void {
  const { contact, turn, lift } = gait;
  const phase = fract(t - middle + contact / 2);
  const planted = t - phase + contact / 2;
  const print = (strides: number): Vec3 =>
    add(rootAt(gait, strides), rotate(fromDegrees([0, turn * strides, 0]), placeOf(`${side}Foot`)));
  const swung = Math.max(0, (phase - contact) / (1 - contact));
  const ankle = add(
    print(planted),
    subtract(print(planted + 1), print(planted)),
    smoothstep(swung),
  );
  // The heel lands first, and peels up as the body passes on.
  const peel = smoothstep((phase / contact - 0.65) / 0.5) * (1 - smoothstep(swung / 0.7));
  const heel = swung ? smoothstep((swung - 0.5) / 0.45) : 1 - smoothstep(phase / contact / 0.25);
  const facing = pitched(turn * (planted + smoothstep(swung)), 30 * peel - 14 * heel);
  const [, rise] = subtract(rotate(facing, [0, 0.08, -0.13]), [0, 0.08, 0]);
  puppet.step(
    side,
    add(ankle, [0, Math.max(0, rise) + 0.012 * heel + lift * Math.sin(Math.PI * swung) ** 2, 0]),
    facing,
  );
}

function stride(name: string, gait: Gait): Clip {
  return film(name, gait.seconds, (puppet, t) => {
    const wave = (turns: number): number => Math.cos(2 * Math.PI * turns);
    // At the start the right foot is down, and the left is passing it.
    const [over, lead] = [-wave(t), wave(t - 0.25)];
    const bank = -gait.turn * 0.1;
    puppet.shift('root', rootAt(gait, t));
    puppet.turn('root', [0, gait.turn * t, 0]);
    puppet.shift('hips', [0.014 * over, gait.bounce * wave(2 * t) - gait.crouch, 0]);
    puppet.turn('hips', [gait.lean * 0.4, -7 * lead, 2.5 * over + bank]);
    puppet.turn('spine', [gait.lean * 0.4 + wave(2 * t - 0.2), 5 * lead, -2 * over]);
    puppet.turn('chest', [gait.lean * 0.2, 7 * lead + gait.turn * 0.1, -1.5 * over]);
    puppet.turn('neck', [-gait.lean * 0.4, -3 * lead, 0]);
    puppet.turn('head', [
      -gait.lean * 0.3 + 1.5 * wave(2 * t - 0.35),
      -2 * lead + gait.turn * 0.3,
      1.5 * over - bank,
    ]);
    puppet.turn('sprout', [12 * wave(2 * t - 0.5) - gait.lean, 0, 7 * wave(t - 0.2)]);
    for (const [side, x] of SIDES) {
      const [back, trailing] = [x * wave(t - 0.28), x * wave(t - 0.36)];
      puppet.turn(`${side}Shoulder`, [0, 3 * back * x, 0]);
      puppet.turn(`${side}UpperArm`, [gait.swing * back + gait.elbow * 0.15, 0, -5 * x]);
      puppet.turn(`${side}LowerArm`, [-gait.elbow + 14 * trailing, -gait.elbow * 0.25 * x, 0]);
      puppet.turn(`${side}Hand`, [8 * trailing, 0, 0]);
      placeFoot(puppet, gait, side, t, x > 0 ? 0.5 : 0);
    }
  });
}

export const GAITS: readonly Clip[] = [
  stride('walk', WALK),
  stride('run', RUN),
  stride('turn', { ...WALK, turn: 45 }),
];
