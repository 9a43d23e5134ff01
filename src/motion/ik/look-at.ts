import { AstirError, type OptionPath } from '../../core/error.js';
import { isLive } from '../../core/live-target.js';
import {
  atan2,
  clamp,
  cos,
  hypot,
  RADIANS_PER_DEGREE,
  sin,
  smoothstep,
} from '../../core/math/scalar.js';
import { toModel, type Placement } from '../geometry/placement.js';
import {
  aboutAxis,
  fromUnitVectors,
  fromRotationVector,
  multiply,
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
  ZERO,
  type Vec3,
} from '../../core/math/vec3.js';
import { ease, fadeToward, type Spring } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import { findJoint } from '../skeleton/skeleton.js';
import { MAX_TURN } from './chain-follower.js';
import type { ReachIk } from './reach-ik.js';
import { locate } from './joint-point.js';
import { freeze, toSpot, type FixedTarget, type LiveTarget, type Target } from './target.js';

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
  follows: boolean;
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

/** Turns the spine, head and eyes toward a target, each within its limit. */
export class LookAt {
  state: LookAtState;
  readonly #rig: Rig;
  readonly #gaze: Gaze;
  readonly #posture: ModelSpacePose;
  readonly #placement: Placement;
  #object: LiveTarget | undefined;

  constructor(rig: Rig, gaze: Gaze, posture: ModelSpacePose, placement: Placement) {
    this.#rig = rig;
    this.#gaze = gaze;
    this.#posture = posture;
    this.#placement = placement;
    const still: Spring = [0, 0];
    this.state = {
      target: ZERO,
      follows: false,
      wanted: false,
      fade: 0,
      progress: 0,
      weight: [1, 0],
      wantedWeight: 1,
      bearing: [still, still],
      eye: this.#eye(),
    };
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
    const fixed = freeze(target);
    if (fixed) toSpot(this.#rig, this.#placement, fixed, path);
    return fixed;
  }

  lookAt(target: Target | null, weight: number, fade: number, path: OptionPath = []): void {
    if (!target) return void Object.assign(this.state, { wanted: false, fade });
    const fixed = this.check(target, path);
    if (isLive(target)) this.#object = target;
    Object.assign(this.state, {
      target: fixed ?? this.state.target,
      absent: !fixed,
      follows: isLive(target),
      wanted: true,
      fade,
      wantedWeight: weight,
    });
  }

  /** Pass Infinity to finish every fade. */
  update(seconds: number): void {
    const { state } = this;
    if (!state.wanted && state.progress === 0) return;
    if (state.follows && this.#object) {
      const seen = freeze(this.#object, state.absent ? undefined : state.target);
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

  /**
   * Turns the trunk, lets the arms reach, then turns the head and eyes. While there is
   * no target, the head and the eyes stray from the clip's by the two bearings in `wander`.
   */
  solve(
    wander: readonly [head: Bearing, eyes: Bearing] | undefined,
    reaching: ReachIk,
    seconds: number,
  ): void {
    const { state } = this;
    const { chain, trunk } = this.#gaze;
    const weight = smoothstep(state.progress) * state.weight[0];
    if (!chain.length || (weight === 0 && !wander)) {
      state.turned = undefined;
      reaching.solve(seconds);
    } else {
      const facing = this.#bearingOf(this.#facing(chain[chain.length - 1].joint));
      const [wanted, eyes] = (
        wander ?? [
          [0, 0],
          [0, 0],
        ]
      ).map((stray): Bearing => {
        const [yaw, pitch] = facing.map(
          (own, axis) => own + weight * (state.bearing[axis][0] - own) + (1 - weight) * stray[axis],
        );
        return [yaw, pitch];
      });
      const head = this.#swept(facing, wanted, seconds);
      // A hand that goes to the head must wait until that has turned.
      const first =
        trunk < chain.length && reaching.goesBy(chain[trunk].joint) ? chain.length : trunk;
      for (let at = 0; at < first; at++) this.#turn(at, head);
      reaching.solve(seconds);
      for (let at = first; at < chain.length; at++) this.#turn(at, head);
      for (const eye of this.#gaze.eyes) this.#aimEye(eye, eyes, weight);
    }
    state.eye = this.#eye();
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
      ? locate(this.#posture, toSpot(this.#rig, this.#placement, target))
      : toModel(this.#placement, target);
  }

  #eye(): Vec3 {
    const { eyes, chain } = this.#gaze;
    const from = eyes.length ? eyes : chain.slice(-1);
    return from.reduce(
      (sum, { joint }) => add(sum, this.#posture.position(joint), 1 / from.length),
      ZERO,
    );
  }

  #facing(joint: number): Vec3 {
    const { rest, forward } = this.#rig.anatomy;
    return rotate(this.#posture.turnFrom(rest, joint), forward);
  }

  #bearingOf(direction: Vec3): Bearing {
    const { left, forward } = this.#rig.anatomy;
    const [side, ahead] = [dot(direction, left), dot(direction, forward)];
    return [atan2(side, ahead), atan2(direction[1], hypot(side, ahead))];
  }

  /** Each joint takes a share of what is left in proportion to its limit, so all run out together. */
  #turn(at: number, [yaw, pitch]: Bearing): void {
    const { chain } = this.#gaze;
    const facing = this.#facing(chain[chain.length - 1].joint);
    const now = this.#bearingOf(facing);
    const [across, up] = [yawGap(now[0], yaw), pitch - now[1]];
    const room = chain.slice(at).reduce((sum, { limit }) => sum + limit, 0);
    const share = chain[at].limit / Math.max(room, hypot(across, up), 1e-9);
    const nod = aboutAxis(unit(cross(facing, UP), scaled(this.#rig.anatomy.left, -1)), up * share);
    this.#posture.turn(chain[at].joint, multiply(aboutAxis(UP, across * share), nod));
  }

  #aimEye({ joint, limit }: Turner, [yaw, pitch]: Bearing, weight: number): void {
    const { left, forward } = this.#rig.anatomy;
    const level = add(scaled(forward, cos(yaw)), left, sin(yaw));
    const stray = add(scaled(level, cos(pitch)), UP, sin(pitch));
    const direct = weight > 0 ? unit(subtract(this.#point(), this.#posture.position(joint))) : ZERO;
    const turn = toRotationVector(
      fromUnitVectors(this.#facing(joint), add(scaled(stray, 1 - weight), direct, weight)),
    );
    // Eyes give up on what is behind the head, rather than flick from side to side.
    const angle = length(turn);
    const allowed = Math.min(angle, limit) * clamp((Math.PI - angle) * 2, 0, 1);
    this.#posture.turn(joint, fromRotationVector(scaled(unit(turn), allowed)));
  }
}
