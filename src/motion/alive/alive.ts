import * as v from 'valibot';
import { hashText } from '../../core/math/hash.js';
import { deriveSeed, type Seed } from '../../core/math/random.js';
import { described, flag, number, object, type Schema } from '../../core/options/schema.js';
import { aboutAxis, fromUnitVectors, quat } from '../../core/math/quat.js';
import { add, dot, scaled, subtract, unit, UP, vec3 } from '../../core/math/vec3.js';
import { standingLimbs } from '../ik/foot-ik.js';
import { LimbMover } from '../ik/limb.js';
import type { Bearing, Straying } from '../ik/look-at.js';
import type { Body, Modifier } from '../modifier.js';
import { fadeToward } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import { limbLength } from '../skeleton/anatomy.js';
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

const stances = new WeakMap<Rig, Pose>();

/** The rest pose with the arms let down, since a body that is alive does not stand in a T. */
export function relaxedStance(rig: Rig): Pose {
  const known = stances.get(rig);
  if (known) return known;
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
  stances.set(rig, posture.pose);
  return posture.pose;
}

/** Seconds over which a sign gives way to a clip that claims it, and comes back. */
const YIELDING = { blink: 0.05, breathe: 0.5 };
const SHOULDERS = [
  { shoulder: 'leftShoulder', arm: 'leftUpperArm', sign: 1 },
  { shoulder: 'rightShoulder', arm: 'rightUpperArm', sign: -1 },
];

/** How far each sign has given way, from 0 to 1. */
type Yielded = Record<keyof typeof YIELDING, number>;

/** Breathing, shifting, blinking and glancing, laid over any pose. Parts that a model lacks are skipped. */
export class Alive implements Modifier<Yielded>, Straying {
  readonly name = 'alive';
  /** The signs that something else has taken over. Set before each step. */
  readonly claimed: Record<keyof Yielded, boolean> = { blink: false, breathe: false };
  stray: [Bearing, Bearing] | undefined;
  readonly #body: Body;
  readonly #rig: Rig;
  readonly #amounts: Required<AliveOptions>;
  readonly #keys: Record<keyof AliveOptions, number>;
  readonly #legs: readonly LimbMover[];
  readonly #legLength: number;
  readonly #rotation = quat();
  readonly #slide = vec3();
  #yielded: Yielded = { blink: 0, breathe: 0 };

  constructor(
    body: Body,
    { breathe = 1, shift = 1, blink = 1, glance = 1 }: AliveOptions,
    seed: Seed,
  ) {
    const { rig } = body;
    const key = (name: string): number => hashText(deriveSeed(seed, name));
    this.#body = body;
    this.#rig = rig;
    this.#amounts = { breathe, shift, blink, glance };
    this.#keys = {
      breathe: key('breathe'),
      shift: key('shift'),
      blink: key('blink'),
      glance: key('glance'),
    };
    this.#legs = standingLimbs(rig).map((limb) => new LimbMover(rig.anatomy, limb));
    this.#legLength = this.#legs.length && limbLength(rig.anatomy.rest, this.#legs[0].limb);
  }

  get isActive(): boolean {
    return this.#body.intensity > 0;
  }

  /** From 0 to 1. */
  breathAt(time: number): number {
    const depth = Math.min(1, this.#amounts.breathe) * (1 - this.#yielded.breathe);
    return breath(this.#keys.breathe, time) * depth;
  }

  capture(): Yielded | undefined {
    return this.#yielded.blink || this.#yielded.breathe ? this.#yielded : undefined;
  }

  resume(state: Yielded | undefined): void {
    this.#yielded = state ?? { blink: 0, breathe: 0 };
  }

  apply(seconds: number, time: number): void {
    const { posture, intensity } = this.#body;
    const amounts = this.#amounts;
    const keys = this.#keys;
    const yielded = this.#yielded;
    this.stray = undefined;
    if (intensity === 0) return;
    yielded.blink = fadeToward(yielded.blink, Number(this.claimed.blink), YIELDING.blink, seconds);
    yielded.breathe = fadeToward(
      yielded.breathe,
      Number(this.claimed.breathe),
      YIELDING.breathe,
      seconds,
    );
    const depth = amounts.breathe * intensity * (1 - yielded.breathe);
    if (depth) this.#breathe(posture, (breath(keys.breathe, time) - 0.4) * depth);
    if (amounts.shift) this.#shift(posture, stance(keys.shift, time) * amounts.shift * intensity);
    const shut = blink(keys.blink, time) * amounts.blink * (1 - yielded.blink);
    for (const morph of this.#rig.skeleton.eyelids) {
      const at = this.#rig.joints * STRIDE + morph;
      posture.pose[at] += (1 - posture.pose[at]) * shut;
    }
    if (amounts.glance) this.stray = glance(keys.glance, time, amounts.glance * intensity);
  }

  #turn(posture: ModelSpacePose, role: string, about: 'left' | 'forward', radians: number): void {
    const { skeleton, anatomy } = this.#rig;
    const joint = skeleton.roles.get(role);
    if (joint !== undefined)
      posture.turn(joint, aboutAxis(anatomy[about], radians, this.#rotation));
  }

  /** The chest tips back and the shoulders lift, while the head stays level and the arms hang. */
  #breathe(posture: ModelSpacePose, fullness: number): void {
    const { roles } = this.#rig.skeleton;
    this.#turn(posture, 'chest', 'left', -0.04 * fullness);
    if (roles.has('chest')) this.#turn(posture, 'neck', 'left', 0.03 * fullness);
    for (const { shoulder, arm, sign } of SHOULDERS) {
      if (!roles.has(shoulder)) continue;
      this.#turn(posture, shoulder, 'forward', 0.05 * fullness * sign);
      this.#turn(posture, arm, 'forward', -0.04 * fullness * sign);
    }
  }

  /** The hips slide over one foot and rise on that side; the spine leans back, and the feet stay. */
  #shift(posture: ModelSpacePose, lean: number): void {
    const { anatomy, skeleton } = this.#rig;
    const hips = skeleton.roles.get('hips');
    if (hips === undefined || !this.#legs.length) return;
    for (const leg of this.#legs) leg.hold(posture);
    // Dropping a little keeps both feet within reach of legs that were straight.
    const drop = 0.006 * lean * lean + 0.004 * Math.abs(lean);
    const slide = this.#slide;
    add(scaled(anatomy.left, 0.035 * lean, slide), UP, -drop, slide);
    posture.shift(hips, scaled(slide, this.#legLength, slide));
    this.#turn(posture, 'hips', 'forward', 0.035 * lean);
    this.#turn(posture, skeleton.roles.has('spine') ? 'spine' : 'chest', 'forward', -0.045 * lean);
    for (const leg of this.#legs) leg.solve(posture);
  }
}
