import * as v from 'valibot';
import { hashText } from '../../core/math/hash.js';
import { deriveSeed, type Seed } from '../../core/math/random.js';
import { described, flag, number, object, type Schema } from '../../core/options/schema.js';
import { aboutAxis, fromUnitVectors } from '../../core/math/quat.js';
import { add, dot, scaled, subtract, unit, UP } from '../../core/math/vec3.js';
import { standingLimbs } from '../ik/foot-ik.js';
import { moveEnd } from '../ik/limb.js';
import type { Bearing } from '../ik/look-at.js';
import type { Rig } from '../rig.js';
import { limbLength, type Limb } from '../skeleton/anatomy.js';
import { STRIDE, type Pose } from '../skeleton/pose.js';
import { ModelSpacePose } from '../skeleton/model-pose.js';
import { blink, breath, glance, stance } from './signs.js';

/** How strongly each sign of life shows: 0 is off, and 1, the default, is natural. */
export interface AliveOptions {
  readonly breathe?: number;
  /** The weight moves from leg to leg. */
  readonly shift?: number;
  /** Needs a morph target that closes the eyes. */
  readonly blink?: number;
  /** The head and eyes stray while there is nothing to look at. */
  readonly glance?: number;
}

export function aliveSchema(): Schema<boolean | AliveOptions> {
  const amount = (help: string, most: number): v.OptionalSchema<Schema<number>, undefined> =>
    v.optional(described(`${help} 0 is off, and 1 is natural.`, number(0, most)));
  const amounts = object({
    breathe: amount('The chest and shoulders rise and fall.', 4),
    shift: amount('The weight moves from leg to leg.', 4),
    blink: amount('The eyes close, if a morph target does that.', 1),
    glance: amount('The head and eyes stray.', 4),
  });
  return v.union([flag(), amounts], 'true, false, or amounts for breathe, shift, blink and glance');
}

/** The rest pose with the arms let down, since a body that is alive does not stand in a T. */
export function relaxedStance(rig: Rig): Pose {
  const { limbs, left, forward } = rig.anatomy;
  const posture = new ModelSpacePose(rig.skeleton);
  for (const { kind, upper, middle, end } of limbs) {
    const bone = unit(subtract(posture.position(middle), posture.position(upper)));
    if (kind === 'leg' || Math.abs(dot(bone, left)) < 0.5) continue;
    const hanging = add(scaled(UP, -1), left, 0.22 * Math.sign(dot(bone, left)));
    posture.turn(upper, fromUnitVectors(bone, hanging));
    posture.turn(
      middle,
      fromUnitVectors(
        subtract(posture.position(end), posture.position(middle)),
        add(hanging, forward, 0.3),
      ),
    );
  }
  return posture.pose;
}

/** Breathing, shifting, blinking and glancing, laid over any pose. Parts that a model lacks are skipped. */
export class Alive {
  readonly #rig: Rig;
  readonly #amounts: Required<AliveOptions>;
  readonly #keys: Record<keyof AliveOptions, number>;
  readonly #legs: readonly Limb[];

  constructor(
    rig: Rig,
    { breathe = 1, shift = 1, blink = 1, glance = 1 }: AliveOptions,
    seed: Seed,
  ) {
    const key = (name: string): number => hashText(deriveSeed(seed, name));
    this.#rig = rig;
    this.#amounts = { breathe, shift, blink, glance };
    this.#keys = {
      breathe: key('breathe'),
      shift: key('shift'),
      blink: key('blink'),
      glance: key('glance'),
    };
    this.#legs = standingLimbs(rig);
  }

  /** From 0 to 1. */
  breathAt(time: number): number {
    return breath(this.#keys.breathe, time) * Math.min(1, this.#amounts.breathe);
  }

  /** Returns how far the head and the eyes should stray. */
  apply(posture: ModelSpacePose, time: number, intensity: number): [Bearing, Bearing] | undefined {
    const [amounts, keys] = [this.#amounts, this.#keys];
    if (intensity === 0) return undefined;
    if (amounts.breathe)
      this.#breathe(posture, (breath(keys.breathe, time) - 0.4) * amounts.breathe * intensity);
    if (amounts.shift) this.#shift(posture, stance(keys.shift, time) * amounts.shift * intensity);
    const shut = blink(keys.blink, time) * amounts.blink;
    for (const morph of this.#rig.skeleton.eyelids) {
      const at = this.#rig.joints * STRIDE + morph;
      posture.pose[at] += (1 - posture.pose[at]) * shut;
    }
    return amounts.glance ? glance(keys.glance, time, amounts.glance * intensity) : undefined;
  }

  #turn(posture: ModelSpacePose, role: string, about: 'left' | 'forward', radians: number): void {
    const { skeleton, anatomy } = this.#rig;
    const joint = skeleton.roles.get(role);
    if (joint !== undefined) posture.turn(joint, aboutAxis(anatomy[about], radians));
  }

  /** The chest tips back and the shoulders lift, while the head stays level and the arms hang. */
  #breathe(posture: ModelSpacePose, fullness: number): void {
    const { roles } = this.#rig.skeleton;
    this.#turn(posture, 'chest', 'left', -0.04 * fullness);
    if (roles.has('chest')) this.#turn(posture, 'neck', 'left', 0.03 * fullness);
    for (const [side, sign] of [
      ['left', 1],
      ['right', -1],
    ] as const) {
      if (!roles.has(`${side}Shoulder`)) continue;
      this.#turn(posture, `${side}Shoulder`, 'forward', 0.05 * fullness * sign);
      this.#turn(posture, `${side}UpperArm`, 'forward', -0.04 * fullness * sign);
    }
  }

  /** The hips slide over one foot and rise on that side; the spine leans back, and the feet stay. */
  #shift(posture: ModelSpacePose, lean: number): void {
    const { anatomy, skeleton } = this.#rig;
    const hips = skeleton.roles.get('hips');
    if (hips === undefined || !this.#legs.length) return;
    const feet = this.#legs.map(
      ({ end }) => [posture.position(end), posture.rotation(end)] as const,
    );
    const leg = limbLength(anatomy.rest, this.#legs[0]);
    // Dropping a little keeps both feet within reach of legs that were straight.
    const drop = 0.006 * lean * lean + 0.004 * Math.abs(lean);
    posture.shift(hips, scaled(add(scaled(anatomy.left, 0.035 * lean), UP, -drop), leg));
    this.#turn(posture, 'hips', 'forward', 0.035 * lean);
    this.#turn(posture, skeleton.roles.has('spine') ? 'spine' : 'chest', 'forward', -0.045 * lean);
    this.#legs.forEach((limb, at) => {
      moveEnd(anatomy, posture, limb, feet[at][0]);
      posture.orient(limb.end, feet[at][1]);
    });
  }
}
