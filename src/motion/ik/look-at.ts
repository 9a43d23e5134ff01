import { AstirError, type OptionPath } from '../../core/error.js';
import { multiply, quat, rotate } from '../../core/math/quat.js';
import { RADIANS_PER_DEGREE, smoothstep, TAU } from '../../core/math/scalar.js';
import {
  cross,
  subtract,
  unit,
  UP,
  vec3,
  vectorAt,
  ZERO,
  type Vec3Out,
} from '../../core/math/vec3.js';
import type { Glances } from '../alive/signs.js';
import { bearing, Compass, sinesAndCosines, type Bearing } from '../face/bearing.js';
import { damped, Damper, type Damped } from '../face/damper.js';
import { Eyes, type Sight, type Turner } from '../face/eyes.js';
import type { Body, Modifier } from '../modifier.js';
import { fadeToward } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import { GAZE_KEY, ifStillThere, type Refit } from '../save/refit.js';
import { findJoint } from '../skeleton/skeleton.js';
import type { EyeRanges } from '../vrm/avatar.js';
import { MAX_TURN } from './chain-follower.js';
import { locate, type JointPoint } from './joint-point.js';
import type { ReachIk } from './reach-ik.js';
import { toJointPoint, type FixedTarget, type Follows, type Target } from './target.js';

/** The joints that share a look, from the hips up; the last is the head. */
export interface Gaze {
  readonly chain: readonly Turner[];
  readonly eyes: readonly Turner[];
  /** A VRM's own, unless the user has given the eyes limits. */
  readonly ranges: EyeRanges | undefined;
  /** Radians: the sum of the chain's limits. */
  readonly room: number;
  /** How many of the chain are the trunk, which turns before the arms reach. */
  readonly trunk: number;
}

const NATURAL_GAZE = { spine: 10, chest: 20, neck: 30, head: 45, leftEye: 20, rightEye: 20 };
/** Seconds for the head to come round to a new target. */
const HEAD_SETTLING = 0.35;
/** Radians that the gaze has to jump by for the eyes to blink. */
const LARGE_SHIFT = 0.45;
/** Seconds after a large shift in which another brings no blink, and in which it does not look away. */
const BLINK_REST = 0.6;
const ATTENTION = 1.5;
/** Seconds after which a shift is forgotten. */
const LONG_AGO = 20;
/** The share of a look away that the head joins in. */
const HEAD_AWAY = 0.4;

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
    ranges: degrees && turners.some(isEye) ? undefined : skeleton.avatar?.eyes,
    room: chain.reduce((sum, { limit }) => sum + limit, 0),
    trunk: chain.filter(({ joint }) => joint <= chest).length,
  };
}

export interface LookAtState {
  target: FixedTarget;
  follows: Follows;
  wanted: boolean;
  fade: number;
  progress: number;
  weight: Damped;
  wantedWeight: number;
  /** Where the head is turning to. */
  bearing: readonly [Damped, Damped];
  /** Between the eyes, in model space, after the last step. */
  eye: Vec3Out;
  /** True while the target is a function that gives nothing. */
  absent: boolean;
  /** Radians to the left by which the last step turned the head from the clip's. */
  turned: number;
  /** Where the last step wanted to look, and the seconds since that made a large jump. */
  sought: Bearing;
  sinceShift: number;
}

/** What the eyes do by themselves. */
export interface Straying {
  readonly glances: Glances | undefined;
  /** Blinks, if the gaze has just shifted. */
  blinkAfter(shift: { readonly sinceShift: number }): void;
}

/** Copies what a save has, which may lack keys, so that each state has one shape. NaN stands for "none". */
function stateOf(saved: Partial<LookAtState> = {}): LookAtState {
  return {
    target: saved.target ?? ZERO,
    follows: saved.follows ?? false,
    wanted: saved.wanted ?? false,
    fade: saved.fade ?? 0,
    progress: saved.progress ?? 0,
    weight: Object.assign(damped(), saved.weight ?? [1, 0]),
    wantedWeight: saved.wantedWeight ?? 1,
    bearing: [
      Object.assign(damped(), saved.bearing?.[0]),
      Object.assign(damped(), saved.bearing?.[1]),
    ],
    eye: Object.assign(vec3(), saved.eye),
    absent: saved.absent ?? false,
    turned: saved.turned ?? NaN,
    sought: Object.assign(bearing(), saved.sought ?? [NaN, NaN]),
    sinceShift: saved.sinceShift ?? LONG_AGO,
  };
}

/**
 * Turns the spine, head and eyes toward a target, each within its limit. The trunk turns before the
 * arms reach, and the head and eyes after.
 */
export class LookAt implements Modifier<Partial<LookAtState>> {
  readonly name = 'gaze';
  state: LookAtState = stateOf();
  readonly eyes: Eyes;
  readonly #body: Body;
  readonly #gaze: Gaze;
  readonly #goals: Pick<ReachIk, 'goesBy' | 'isActive'>;
  readonly #straying: Straying | undefined;
  readonly #compass: Compass;
  readonly #damper = new Damper(0);
  readonly #sight: Sight = { stray: bearing(), point: vec3(), weight: -0, offset: bearing() };
  /** Where the head faces, as a direction and as angles, and where it is to face. */
  readonly #facing = vec3();
  readonly #now = bearing();
  readonly #head = bearing();
  /** Where a live target is. */
  readonly #seen = vec3();
  /** Of the target. */
  readonly #toward = bearing();
  /** Within a step: the first joint of the chain yet to turn, or −1 if none is to. */
  #next = -1;
  /** The target, if that is a spot on the body, as it was last worked out. */
  #spot: readonly [FixedTarget, JointPoint] | undefined;
  readonly #work = {
    turn: quat(),
    nod: quat(),
    axis: vec3(),
    angles: bearing(),
    gap: bearing(),
    halves: bearing(),
    sines: bearing(),
    cosines: bearing(),
  };

  constructor(
    body: Body,
    gaze: Gaze,
    goals: Pick<ReachIk, 'goesBy' | 'isActive'>,
    straying?: Straying,
  ) {
    this.eyes = new Eyes(body, gaze.chain.at(-1)?.joint ?? 0, gaze.eyes, gaze.ranges);
    this.#body = body;
    this.#gaze = gaze;
    this.#goals = goals;
    this.#straying = straying;
    this.#compass = new Compass(body.rig.anatomy);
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
    const { tracker, placement, rig } = this.#body;
    tracker.check(target, path);
    const fixed = tracker.find(target);
    if (fixed && 'joint' in fixed) toJointPoint(rig, placement, fixed, path);
    return fixed;
  }

  lookAt(target: Target | null, weight: number, fade: number, path: OptionPath = []): void {
    if (target === null) return void Object.assign(this.state, { wanted: false, fade });
    const fixed = this.check(target, path);
    if (!this.isActive) {
      this.state = stateOf({ turned: this.state.turned });
      this.eyes.origin(this.state.eye);
    }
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
    const glances = this.#straying?.glances;
    const sight = this.#sight;
    this.#next = -1;
    sight.weight = 0;
    if (chain.length && (this.isActive || glances || this.eyes.followsClips)) this.#measure();
    if (this.isActive) this.#update(seconds);
    if (!chain.length || (sight.weight === 0 && !glances && !this.eyes.followsClips)) {
      state.turned = NaN;
      return;
    }
    // Both go between where the clip faces, with any straying, and the target.
    for (let axis = 0; axis < 2; axis++) {
      const own = this.#now[axis];
      const wanted = state.bearing[axis][0] * sight.weight;
      this.#head[axis] = wanted + (own + (glances ? glances.head[axis] : 0)) * (1 - sight.weight);
      sight.stray[axis] = wanted + (own + (glances ? glances.eyes[axis] : 0)) * (1 - sight.weight);
    }
    this.#sweep(seconds);
    // A hand that goes to the head must wait until that has turned.
    const isNeeded =
      trunk < chain.length && this.#goals.isActive && this.#goals.goesBy(chain[trunk].joint);
    this.#next = isNeeded ? chain.length : trunk;
    for (let at = 0; at < this.#next; at++) this.#turn(at);
  }

  finish(): void {
    const { chain } = this.#gaze;
    if (this.#next < 0) this.eyes.looks.fill(0);
    else {
      this.#measure();
      for (let at = this.#next; at < chain.length; at++) this.#turn(at);
      if (this.#sight.weight > 0) this.#locate();
      this.eyes.aim(this.#sight);
    }
    if (this.isActive) this.eyes.origin(this.state.eye);
  }

  capture(): Partial<LookAtState> | undefined {
    const { turned } = this.state;
    if (this.isActive) return this.state;
    return Number.isNaN(turned) ? undefined : { turned };
  }

  resume(saved: Partial<LookAtState> | undefined, refit: Refit): void {
    const state = stateOf(saved);
    const isEdited = refit.isEdited(GAZE_KEY);
    const check = (): boolean => {
      this.#body.tracker.check(state.follows);
      return Boolean(this.check(state.target));
    };
    if (!isEdited && (!(state.wanted || state.progress > 0) || ifStillThere(check)))
      this.state = state;
    else if (state.wanted && !(isEdited && this.isActive)) refit.note('dropped', 'the gaze');
  }

  #update(seconds: number): void {
    const { state } = this;
    const { tracker } = this.#body;
    const followed = tracker.followed(this.name, state.follows);
    if (followed !== undefined) {
      const seen = tracker.find(followed, state.absent ? undefined : state.target, this.#seen);
      state.target = seen ?? state.target;
      state.absent = !seen;
    }
    this.#locate();
    this.#compass.bearingOf(subtract(this.#sight.point, state.eye, this.#work.axis), this.#toward);
    this.#notice(seconds);
    this.#ease(seconds);
    const goal = state.wanted && !state.absent ? 1 : 0;
    if (state.progress !== goal)
      state.progress = fadeToward(state.progress, goal, state.fade, seconds);
    this.#sight.weight = (state.progress < 1 ? smoothstep(state.progress) : 1) * state.weight[0];
  }

  /** People blink as they make a large shift of gaze: to a target, from one to another, or back. */
  #notice(seconds: number): void {
    const { state } = this;
    const { sought } = state;
    const from = Number.isNaN(sought[0]) ? this.#now : sought;
    const to = state.wanted && !state.absent ? this.#toward : this.#now;
    const across = Math.min(Math.abs(to[0] - from[0]), TAU - Math.abs(to[0] - from[0]));
    const up = to[1] - from[1];
    const jump = Math.sqrt(across * across + up * up) * state.wantedWeight;
    const isShift = jump > LARGE_SHIFT && state.sinceShift > BLINK_REST && seconds < Infinity;
    state.sinceShift = isShift ? 0 : Math.min(LONG_AGO, state.sinceShift + seconds);
    sought[0] = to[0];
    sought[1] = to[1];
    this.#straying?.blinkAfter(state);
  }

  #ease(seconds: number): void {
    const { state } = this;
    const toward = this.#toward;
    const damper = this.#damper;
    const glances = this.#straying?.glances;
    const isEasing = state.progress > 0 && seconds < Infinity;
    const strays = glances !== undefined && state.sinceShift - glances.awaySince > ATTENTION;
    damper.settling = isEasing ? HEAD_SETTLING : 0;
    damper.begin(seconds);
    // A target that passes behind is watched over the same shoulder until it is well round.
    if (isEasing && state.bearing[0][0] * toward[0] < 0 && Math.abs(toward[0]) > 2.8)
      toward[0] = -toward[0];
    for (let axis = 0; axis < 2; axis++) {
      const away = strays ? glances.away[axis] : 0;
      this.#sight.offset[axis] = away + (glances ? glances.dart[axis] : 0);
      damper.goal = toward[axis] + away * HEAD_AWAY;
      damper.move(state.bearing[axis]);
    }
    damper.goal = state.wantedWeight;
    damper.move(state.weight);
  }

  /** When a clip turns the body past its target, the head sweeps to the other shoulder. */
  #sweep(seconds: number): void {
    const { state } = this;
    const { room } = this.#gaze;
    const own = this.#now[0];
    const turn = Math.max(-room, Math.min(room, this.#gap()[0]));
    const last = Number.isNaN(state.turned) ? turn : state.turned;
    state.turned = Math.max(last - MAX_TURN * seconds, Math.min(last + MAX_TURN * seconds, turn));
    if (state.turned !== turn) this.#head[0] = own + state.turned;
  }

  /** Finds the target in model space. */
  #locate(): void {
    const { target } = this.state;
    const { posture, placement, rig } = this.#body;
    const { point } = this.#sight;
    if (!('joint' in target)) {
      const { angles, sines, cosines } = this.#work;
      const { position, yaw, scale } = placement;
      const x = (target[0] - position[0]) / scale;
      const z = (target[2] - position[2]) / scale;
      angles[0] = yaw - TAU * Math.round(yaw / TAU);
      sinesAndCosines(angles, sines, cosines);
      point[0] = x * cosines[0] - z * sines[0];
      point[1] = (target[1] - position[1]) / scale;
      point[2] = x * sines[0] + z * cosines[0];
      return;
    }
    if (this.#spot?.[0] !== target) this.#spot = [target, toJointPoint(rig, placement, target)];
    vectorAt(locate(posture, this.#spot[1], point), 0, point);
  }

  /** Finds where the head faces. */
  #measure(): void {
    const { posture, rig } = this.#body;
    const { chain } = this.#gaze;
    const turn = posture.turnFrom(rig.anatomy.rest, chain[chain.length - 1].joint, this.#work.turn);
    this.#compass.bearingOf(rotate(turn, rig.anatomy.forward, this.#facing), this.#now);
  }

  /** Each joint takes a share of what is left in proportion to its limit, so all run out together. */
  #turn(at: number): void {
    const { chain } = this.#gaze;
    const { turn, halves } = this.#work;
    const gap = this.#gap();
    let room = 0;
    for (let later = at; later < chain.length; later++) room += chain[later].limit;
    const share =
      chain[at].limit / Math.max(room, Math.sqrt(gap[0] * gap[0] + gap[1] * gap[1]), 1e-9);
    for (let axis = 0; axis < 2; axis++) {
      halves[axis] = (gap[axis] * share) / 2;
      // Placing the head again after each joint would only find the same.
      this.#now[axis] += gap[axis] * share;
    }
    this.#now[0] -= TAU * Math.round(this.#now[0] / TAU);
    this.#compose();
    this.#body.posture.turn(chain[at].joint, turn);
    rotate(turn, this.#facing, this.#facing);
  }

  /** What the head has yet to turn: the short way round, except that what is behind the body is looked at over its own shoulder. */
  #gap(): Bearing {
    const { gap } = this.#work;
    const now = this.#now;
    const head = this.#head;
    gap[0] = head[0] - now[0];
    gap[1] = head[1] - now[1];
    if (!(Math.abs(head[0]) > 2 && Math.abs(now[0]) < 2)) gap[0] -= TAU * Math.round(gap[0] / TAU);
    return gap;
  }

  /** The turn that adds twice `halves` to the head's bearing: a nod, and then a turn about the upright. */
  #compose(): void {
    const { turn, nod, axis, halves, sines, cosines } = this.#work;
    sinesAndCosines(halves, sines, cosines);
    unit(cross(UP, this.#facing, axis), this.#body.rig.anatomy.left, axis);
    for (let part = 0; part < 3; part++) {
      nod[part] = -axis[part] * sines[1];
      turn[part] = UP[part] * sines[0];
    }
    nod[3] = cosines[1];
    turn[3] = cosines[0];
    multiply(turn, nod, turn);
  }
}
