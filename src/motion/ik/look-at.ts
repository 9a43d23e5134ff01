import { AstirError, type OptionPath } from '../../core/error.js';
import {
  atan2,
  clamp,
  cos,
  hypot,
  lerp,
  RADIANS_PER_DEGREE,
  sin,
  smoothstep,
} from '../../core/math/scalar.js';
import { toModel } from '../geometry/placement.js';
import {
  aboutAxis,
  fromUnitVectors,
  fromRotationVector,
  multiply,
  quat,
  rotate,
  toRotationVector,
  wrapAngle,
} from '../../core/math/quat.js';
import {
  add,
  cross,
  dot,
  length,
  scaled,
  subtract,
  unit,
  UP,
  vec3,
  ZERO,
  type Vec3,
} from '../../core/math/vec3.js';
import type { Body, Modifier } from '../modifier.js';
import { ease, fadeToward, type Spring } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import { GAZE_KEY, ifStillThere, type Refit } from '../save/refit.js';
import { findJoint } from '../skeleton/skeleton.js';
import { MAX_TURN } from './chain-follower.js';
import type { ReachIk } from './reach-ik.js';
import { locate } from './joint-point.js';
import { toJointPoint, type FixedTarget, type Follows, type Target } from './target.js';

/** Radians: to the left, and upward. */
export type Bearing = readonly [yaw: number, pitch: number];

interface Turner {
  readonly joint: number;
  /** Radians: the most that looking turns it. */
  readonly limit: number;
}

/** The joints that share a look, from the hips up; the last is the head. */
export interface Gaze {
  readonly chain: readonly Turner[];
  readonly eyes: readonly Turner[];
  /** How many of the chain are the trunk, which turns before the arms reach. */
  readonly trunk: number;
}

const NATURAL_GAZE = { spine: 10, chest: 20, neck: 30, head: 45, leftEye: 20, rightEye: 20 };
/** Seconds for the head to come round to a new target. */
const HEAD_SETTLING = 0.35;

/** The short way round, except that what is behind the body is looked at over its own shoulder. */
function yawGap(from: number, to: number): number {
  return Math.abs(to) > 2 && Math.abs(from) < 2 ? to - from : wrapAngle(to - from);
}

export function compileGaze({ skeleton }: Rig, degrees?: Readonly<Record<string, number>>): Gaze {
  const { roles } = skeleton;
  const entries = degrees
    ? Object.entries(degrees)
    : Object.entries(NATURAL_GAZE).filter(([role]) => roles.has('head') && roles.has(role));
  const turners = entries
    .map(([name, limit]) => ({
      joint:
        (degrees ? undefined : roles.get(name)) ??
        findJoint(skeleton, name, { path: ['gaze', name] }),
      limit: limit * RADIANS_PER_DEGREE,
    }))
    .sort((a, b) => a.joint - b.joint);
  const isEye = ({ joint }: Turner): boolean =>
    joint === roles.get('leftEye') || joint === roles.get('rightEye');
  const chain = turners.filter((turner) => !isEye(turner));
  const chest = roles.get('upperChest') ?? roles.get('chest') ?? -1;
  return {
    chain,
    eyes: turners.filter(isEye),
    trunk: chain.filter(({ joint }) => joint <= chest).length,
  };
}

export interface LookAtState {
  target: FixedTarget;
  follows: Follows;
  wanted: boolean;
  fade: number;
  progress: number;
  weight: Spring;
  wantedWeight: number;
  /** Where the head is turning to. */
  bearing: readonly [Spring, Spring];
  /** Between the eyes, in model space, after the last step. */
  eye: Vec3;
  /** True while the target is a function that gives nothing. */
  absent?: boolean;
  /** Radians to the left by which the last step turned the head from the clip's. */
  turned?: number | undefined;
}

/** Where the head and the eyes stray from the clip's, while there is no target. */
export interface Straying {
  readonly stray: readonly [head: Bearing, eyes: Bearing] | undefined;
}

const STILL: Spring = [0, 0];
const AHEAD: Bearing = [0, 0];
const AT_REST: LookAtState = {
  target: ZERO,
  follows: false,
  wanted: false,
  fade: 0,
  progress: 0,
  weight: [1, 0],
  wantedWeight: 1,
  bearing: [STILL, STILL],
  eye: ZERO,
};

/**
 * Turns the spine, head and eyes toward a target, each within its limit. The trunk turns before the
 * arms reach, and the head and eyes after.
 */
export class LookAt implements Modifier<Partial<LookAtState>> {
  readonly name = 'gaze';
  state: LookAtState = { ...AT_REST };
  readonly #body: Body;
  readonly #rig: Rig;
  readonly #gaze: Gaze;
  readonly #goals: Pick<ReachIk, 'goesBy'>;
  readonly #straying: Straying | undefined;
  /** Within a step: where the head is to face, and the first joint of the chain yet to turn. */
  #head: Bearing | undefined;
  #eyes = AHEAD;
  #next = 0;
  readonly #work = { turn: quat(), nod: quat(), facing: vec3(), axis: vec3() };

  constructor(body: Body, gaze: Gaze, goals: Pick<ReachIk, 'goesBy'>, straying?: Straying) {
    this.#body = body;
    this.#rig = body.rig;
    this.#gaze = gaze;
    this.#goals = goals;
    this.#straying = straying;
  }

  get isActive(): boolean {
    return this.state.wanted || this.state.progress > 0;
  }

  /** Throws unless it can look there. Returns the target as it can be saved. */
  check(target: Target, path: OptionPath = []): FixedTarget | undefined {
    if (!this.#gaze.chain.length) {
      throw new AstirError(
        'invalid-call',
        'this model has no head to turn. Name its joints in the option "gaze"',
        { path },
      );
    }
    const { tracker, placement } = this.#body;
    tracker.check(target, path);
    const fixed = tracker.find(target);
    if (fixed) toJointPoint(this.#rig, placement, fixed, path);
    return fixed;
  }

  lookAt(target: Target | null, weight: number, fade: number, path: OptionPath = []): void {
    if (target === null) return void Object.assign(this.state, { wanted: false, fade });
    const fixed = this.check(target, path);
    if (!this.isActive) this.state = { ...AT_REST, turned: this.state.turned, eye: this.#eye() };
    Object.assign(this.state, {
      target: fixed ?? this.state.target,
      absent: !fixed,
      follows: this.#body.tracker.follow(this.name, target),
      wanted: true,
      fade,
      wantedWeight: weight,
    });
  }

  apply(seconds: number): void {
    const { state } = this;
    const { chain, trunk } = this.#gaze;
    if (this.isActive) this.#update(seconds);
    const stray = this.#straying?.stray;
    if (!chain.length || (this.#weight === 0 && !stray)) {
      state.turned = this.#head = undefined;
      return;
    }
    const facing = this.#bearingOf(this.#facing(chain[chain.length - 1].joint));
    const head = this.#swept(facing, this.#wanted(facing, stray?.[0]), seconds);
    this.#head = head;
    this.#eyes = this.#wanted(facing, stray?.[1]);
    // A hand that goes to the head must wait until that has turned.
    const isNeeded = trunk < chain.length && this.#goals.goesBy(chain[trunk].joint);
    this.#next = isNeeded ? chain.length : trunk;
    for (let at = 0; at < this.#next; at++) this.#turn(at, head);
  }

  finish(): void {
    const { chain, eyes } = this.#gaze;
    if (this.#head) {
      for (let at = this.#next; at < chain.length; at++) this.#turn(at, this.#head);
      for (const eye of eyes) this.#aimEye(eye, this.#eyes, this.#weight);
    }
    if (this.isActive) this.state.eye = this.#eye();
  }

  capture(): Partial<LookAtState> | undefined {
    const { turned } = this.state;
    if (this.isActive) return this.state;
    return turned === undefined ? undefined : { turned };
  }

  resume(saved: Partial<LookAtState> | undefined, refit: Refit): void {
    const state = { ...AT_REST, ...saved };
    const isEdited = refit.isEdited(GAZE_KEY);
    const check = (): boolean => {
      this.#body.tracker.check(state.follows);
      return Boolean(this.check(state.target));
    };
    if (!isEdited && (!(state.wanted || state.progress > 0) || ifStillThere(check)))
      this.state = state;
    else if (state.wanted && !(isEdited && this.isActive)) refit.note('dropped', 'the gaze');
  }

  get #weight(): number {
    return smoothstep(this.state.progress) * this.state.weight[0];
  }

  /** Between where the clip faces, with any straying, and the target. */
  #wanted(facing: Bearing, stray: Bearing = AHEAD): Bearing {
    const { bearing } = this.state;
    const weight = this.#weight;
    return [
      lerp(facing[0] + stray[0], bearing[0][0], weight),
      lerp(facing[1] + stray[1], bearing[1][0], weight),
    ];
  }

  #update(seconds: number): void {
    const { state } = this;
    const { tracker } = this.#body;
    const followed = tracker.followed(this.name, state.follows);
    if (followed !== undefined) {
      const seen = tracker.find(followed, state.absent ? undefined : state.target);
      [state.target, state.absent] = [seen ?? state.target, !seen];
    }
    const settling = state.progress > 0 && seconds < Infinity ? HEAD_SETTLING : 0;
    const [yaw, pitch] = this.#bearingOf(subtract(this.#point(), state.eye));
    // A target that passes behind is watched over the same shoulder until it is well round.
    const kept = state.bearing[0][0] * yaw < 0 && Math.abs(yaw) > 2.8 && settling ? -yaw : yaw;
    state.bearing = [
      ease(state.bearing[0], kept, settling, seconds),
      ease(state.bearing[1], pitch, settling, seconds),
    ];
    state.weight = ease(state.weight, state.wantedWeight, settling, seconds);
    const isOn = state.wanted && !state.absent;
    state.progress = fadeToward(state.progress, Number(isOn), state.fade, seconds);
  }

  /** When a clip turns the body past its target, the head sweeps to the other shoulder. */
  #swept([own]: Bearing, [yaw, pitch]: Bearing, seconds: number): Bearing {
    const { state } = this;
    const room = this.#gaze.chain.reduce((sum, { limit }) => sum + limit, 0);
    const turn = clamp(yawGap(own, yaw), -room, room);
    const [last, most] = [state.turned ?? turn, MAX_TURN * seconds];
    state.turned = clamp(turn, last - most, last + most);
    return [state.turned === turn ? yaw : own + state.turned, pitch];
  }

  #point(): Vec3 {
    const { target } = this.state;
    return 'joint' in target
      ? locate(this.#body.posture, toJointPoint(this.#rig, this.#body.placement, target))
      : toModel(this.#body.placement, target);
  }

  #eye(): Vec3 {
    const { eyes, chain } = this.#gaze;
    const from = eyes.length ? eyes : chain.slice(-1);
    return from.reduce(
      (sum, { joint }) => add(sum, this.#body.posture.position(joint), 1 / from.length),
      ZERO,
    );
  }

  /** The result is reused. */
  #facing(joint: number): Vec3 {
    const { rest, forward } = this.#rig.anatomy;
    const { turn, facing } = this.#work;
    return rotate(this.#body.posture.turnFrom(rest, joint, turn), forward, facing);
  }

  #bearingOf(direction: Vec3): Bearing {
    const { left, forward } = this.#rig.anatomy;
    const side = dot(direction, left);
    const ahead = dot(direction, forward);
    return [atan2(side, ahead), atan2(direction[1], hypot(side, ahead))];
  }

  /** Each joint takes a share of what is left in proportion to its limit, so all run out together. */
  #turn(at: number, head: Bearing): void {
    const { chain } = this.#gaze;
    const facing = this.#facing(chain[chain.length - 1].joint);
    const now = this.#bearingOf(facing);
    const across = yawGap(now[0], head[0]);
    const up = head[1] - now[1];
    let room = 0;
    for (let later = at; later < chain.length; later++) room += chain[later].limit;
    const share = chain[at].limit / Math.max(room, hypot(across, up), 1e-9);
    const { turn, nod, axis } = this.#work;
    aboutAxis(unit(cross(UP, facing, axis), this.#rig.anatomy.left, axis), -up * share, nod);
    multiply(aboutAxis(UP, across * share, turn), nod, turn);
    this.#body.posture.turn(chain[at].joint, turn);
  }

  #aimEye({ joint, limit }: Turner, [yaw, pitch]: Bearing, weight: number): void {
    const { left, forward } = this.#rig.anatomy;
    const level = add(scaled(forward, cos(yaw)), left, sin(yaw));
    const stray = add(scaled(level, cos(pitch)), UP, sin(pitch));
    const direct =
      weight > 0 ? unit(subtract(this.#point(), this.#body.posture.position(joint))) : ZERO;
    const turn = toRotationVector(
      fromUnitVectors(this.#facing(joint), add(scaled(stray, 1 - weight), direct, weight)),
    );
    // Eyes give up on what is behind the head, rather than flick from side to side.
    const angle = length(turn);
    const allowed = Math.min(angle, limit) * clamp((Math.PI - angle) * 2, 0, 1);
    this.#body.posture.turn(joint, fromRotationVector(scaled(unit(turn), allowed)));
  }
}
