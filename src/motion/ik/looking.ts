import { AstirError, type OptionPath } from '../../core/error.js';
import { atan2, clamp, cos, hypot, RADIANS_PER_DEGREE, sin, smoothstep } from '../../core/maths.js';
import { toModel, type Placement } from '../geometry/placement.js';
import {
  aboutAxis,
  between,
  fromTurn,
  multiply,
  rotate,
  toTurn,
  wrapAngle,
} from '../geometry/quaternion.js';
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
  type Vector,
} from '../geometry/vector.js';
import { ease, fadeToward, type Spring } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import type { Posture } from '../skeleton/posture.js';
import { findJoint } from '../skeleton/skeleton.js';
import { locate } from './spot.js';
import {
  freeze,
  isLive,
  toSpot,
  type FixedTarget,
  type LiveTarget,
  type Target,
} from './target.js';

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

export interface LookingState {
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
  eye: Vector;
}

/** Turns the spine, head and eyes toward a target, each within its limit. */
export class Looking {
  state: LookingState;
  readonly #rig: Rig;
  readonly #gaze: Gaze;
  readonly #posture: Posture;
  readonly #placement: Placement;
  #object: LiveTarget | undefined;

  constructor(rig: Rig, gaze: Gaze, posture: Posture, placement: Placement) {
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

  lookAt(target: Target | null, weight: number, fade: number, path: OptionPath = []): void {
    if (!target) return void Object.assign(this.state, { wanted: false, fade });
    if (!this.#gaze.chain.length) {
      throw new AstirError(
        'invalid-call',
        'this model has no head to turn. Name its joints in the option "gaze"',
        { path },
      );
    }
    const fixed = freeze(target);
    toSpot(this.#rig, this.#placement, fixed, path);
    if (isLive(target)) this.#object = target;
    Object.assign(this.state, {
      target: fixed,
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
    if (state.follows && this.#object) state.target = freeze(this.#object, state.target);
    const settling = state.progress > 0 && seconds < Infinity ? HEAD_SETTLING : 0;
    const [yaw, pitch] = this.#bearingOf(subtract(this.#point(), state.eye));
    // A target that passes behind is watched over the same shoulder until it is well round.
    const kept = state.bearing[0][0] * yaw < 0 && Math.abs(yaw) > 2.8 && settling ? -yaw : yaw;
    state.bearing = [
      ease(state.bearing[0], kept, settling, seconds),
      ease(state.bearing[1], pitch, settling, seconds),
    ];
    state.weight = ease(state.weight, state.wantedWeight, settling, seconds);
    state.progress = fadeToward(state.progress, Number(state.wanted), state.fade, seconds);
  }

  /**
   * Turns the trunk, calls `meanwhile` for the arms, then turns the head and eyes. While there is
   * no target, the head and the eyes stray from the clip's by the two bearings in `wander`.
   */
  solve(wander: readonly [head: Bearing, eyes: Bearing] | undefined, meanwhile: () => void): void {
    const { state } = this;
    const { chain, trunk } = this.#gaze;
    const weight = smoothstep(state.progress) * state.weight[0];
    if (!chain.length || (weight === 0 && !wander)) meanwhile();
    else {
      const facing = this.#bearingOf(this.#facing(chain[chain.length - 1].joint));
      const [head, eyes] = (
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
      for (let at = 0; at < trunk; at++) this.#turn(at, head);
      meanwhile();
      for (let at = trunk; at < chain.length; at++) this.#turn(at, head);
      for (const eye of this.#gaze.eyes) this.#aimEye(eye, eyes, weight);
    }
    state.eye = this.#eye();
  }

  #point(): Vector {
    const { target } = this.state;
    return 'joint' in target
      ? locate(this.#posture, toSpot(this.#rig, this.#placement, target))
      : toModel(this.#placement, target);
  }

  #eye(): Vector {
    const { eyes, chain } = this.#gaze;
    const from = eyes.length ? eyes : chain.slice(-1);
    return from.reduce(
      (sum, { joint }) => add(sum, this.#posture.position(joint), 1 / from.length),
      ZERO,
    );
  }

  #facing(joint: number): Vector {
    const { rest, forward } = this.#rig.anatomy;
    return rotate(this.#posture.turnFrom(rest, joint), forward);
  }

  #bearingOf(direction: Vector): Bearing {
    const { left, forward } = this.#rig.anatomy;
    const [side, ahead] = [dot(direction, left), dot(direction, forward)];
    return [atan2(side, ahead), atan2(direction[1], hypot(side, ahead))];
  }

  /** Each joint takes a share of what is left in proportion to its limit, so all run out together. */
  #turn(at: number, [yaw, pitch]: Bearing): void {
    const { chain } = this.#gaze;
    const facing = this.#facing(chain[chain.length - 1].joint);
    const now = this.#bearingOf(facing);
    const gap = yaw - now[0];
    const [across, up] = [
      Math.abs(yaw) > 2 && Math.abs(now[0]) < 2 ? gap : wrapAngle(gap),
      pitch - now[1],
    ];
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
    const turn = toTurn(
      between(this.#facing(joint), add(scaled(stray, 1 - weight), direct, weight)),
    );
    // Eyes give up on what is behind the head, rather than flick from side to side.
    const angle = length(turn);
    const allowed = Math.min(angle, limit) * clamp((Math.PI - angle) * 2, 0, 1);
    this.#posture.turn(joint, fromTurn(scaled(unit(turn), allowed)));
  }
}
