import type { OptionPath } from '../../core/error.js';
import { RADIANS_PER_DEGREE, smoothstep } from '../../core/maths.js';
import { rotationOf, type Placement } from '../geometry/placement.js';
import { inverse, multiply, rotate, toTurn } from '../geometry/quaternion.js';
import { toQuaternion } from '../geometry/schema.js';
import { add, distance, length, subtract, ZERO, type Vector } from '../geometry/vector.js';
import { ease, fadeToward, type Spring } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import { mixPoses } from '../skeleton/pose.js';
import type { Posture } from '../skeleton/posture.js';
import { ChainFollower, type Corrections } from './chain-follower.js';
import { bonesFor, type Bones, type Goal } from './goal.js';
import { bendOf } from './limb.js';
import type { JointRule } from './rules.js';
import { chainLength, locate, spotAtRest, wantedRotation, type Aim } from './spot.js';
import { freeze, isLive, toSpot, type FixedTarget, type LiveTarget } from './target.js';
import { solveTwoBone } from './two-bone.js';

/** How near a joint has come to its goal. */
export interface Reach {
  /** Within a millimetre for each metre of its chain, and within a degree of any rotation. */
  readonly reached: boolean;
  /** In world units. */
  readonly distance: number;
  /** From the rotation that was asked for, or 0. */
  readonly degrees: number;
}

interface Hold {
  readonly joint: number;
  goal: Goal<FixedTarget>;
  /** Which of the goal's targets are objects, and so move. */
  follows: { readonly to: boolean; readonly pole: boolean };
  /** False once it has been let go, and is fading out. */
  wanted: boolean;
  fade: number;
  /** From 0 to 1. */
  progress: number;
  weight: Spring;
  /** What is left of the way from an earlier target, along each of the model's axes. */
  lag: readonly Spring[];
  reach: Reach;
}

export interface ReachingState {
  readonly holds: readonly Hold[];
  readonly corrections: Corrections;
}

const NO_LAG: readonly Spring[] = [
  [0, 0],
  [0, 0],
  [0, 0],
];
const DEFAULT_FADE = 0.3;

/** The goals of one character: fading them in and out, and meeting them. */
export class Reaching {
  readonly #rig: Rig;
  readonly #rules: ReadonlyMap<number, JointRule>;
  readonly #posture: Posture;
  readonly #placement: Placement;
  readonly #follower: ChainFollower;
  #holds: Hold[] = [];
  /** The objects that each joint was last told to follow. A save cannot hold them, so they outlive it. */
  readonly #objects = new Map<number, { to?: LiveTarget; pole?: LiveTarget }>();

  constructor(
    rig: Rig,
    rules: ReadonlyMap<number, JointRule>,
    posture: Posture,
    placement: Placement,
  ) {
    this.#rig = rig;
    this.#rules = rules;
    this.#posture = posture;
    this.#placement = placement;
    this.#follower = new ChainFollower(posture, rig.anatomy.rest, rules);
  }

  get holds(): readonly Readonly<Hold>[] {
    return this.#holds;
  }

  reach(joint: number, given: Goal, path: OptionPath = []): void {
    const goal = { ...given, to: freeze(given.to), pole: given.pole && freeze(given.pole) };
    const bones = bonesFor(this.#rig, this.#rules, joint, goal, path);
    const target = toSpot(this.#rig, this.#placement, goal.to, [...path, 'to']);
    if (goal.pole) toSpot(this.#rig, this.#placement, goal.pole, [...path, 'pole']);
    const fade = goal.fade ?? DEFAULT_FADE;
    const follows = { to: isLive(given.to), pole: isLive(given.pole) };
    const manner = (of: Goal<unknown>, { top, middle }: Bones): string =>
      [top, middle, of.offset, of.rotation?.length, !of.pole].join();
    const hold = this.#holds.find((old) => old.joint === joint && old.wanted);
    if (hold && manner(hold.goal, this.#bones(hold)) === manner(goal, bones)) {
      const jump = subtract(
        locate(this.#posture, toSpot(this.#rig, this.#placement, hold.goal.to)),
        locate(this.#posture, target),
      );
      const lag = hold.lag.map(([value, velocity], axis): Spring => [value + jump[axis], velocity]);
      Object.assign(hold, { goal, follows, fade, lag });
    } else {
      // A goal of another kind cannot take over smoothly, so one fades out as the other fades in.
      this.release(joint, fade);
      const reach = { reached: false, distance: Infinity, degrees: 0 };
      this.#holds.push({
        joint,
        goal,
        follows,
        wanted: true,
        fade,
        progress: 0,
        weight: [goal.weight ?? 1, 0],
        lag: NO_LAG,
        reach,
      });
    }
    this.#objects.set(joint, {
      ...this.#objects.get(joint),
      ...(isLive(given.to) && { to: given.to }),
      ...(isLive(given.pole) && { pole: given.pole }),
    });
  }

  release(joint: number, fade: number = DEFAULT_FADE): void {
    for (const hold of this.#holds) {
      if (hold.joint === joint && hold.wanted) Object.assign(hold, { wanted: false, fade });
    }
    this.#drop();
  }

  /** Pass Infinity to finish every fade. */
  update(seconds: number): void {
    for (const hold of this.#holds) {
      const { goal, fade } = hold;
      const { to, pole } = (hold.wanted && this.#objects.get(hold.joint)) || {};
      if (to && hold.follows.to) hold.goal = { ...hold.goal, to: freeze(to, goal.to) };
      if (pole && hold.follows.pole) hold.goal = { ...hold.goal, pole: freeze(pole, goal.pole) };
      const settling = seconds < Infinity ? fade * 0.7 : 0;
      hold.progress = fadeToward(hold.progress, Number(hold.wanted), fade, seconds);
      hold.weight = ease(hold.weight, goal.weight ?? 1, settling, seconds);
      hold.lag = hold.lag.map((spring) => ease(spring, 0, settling, seconds));
    }
    this.#drop();
  }

  /** Chains go first, since they may move the body that the limbs hang from. */
  solve(seconds: number): void {
    const jobs = this.#holds
      .map((hold) => ({
        ...this.#aim(hold, true),
        ...this.#bones(hold),
        hold,
        soften: hold.goal.soften ?? 0,
        weight: smoothstep(hold.progress) * hold.weight[0],
      }))
      .filter(({ weight }) => weight > 0);
    const chains = jobs.filter(({ middle }) => middle < 0);
    const limbs = jobs.filter(({ middle }) => middle >= 0);
    // A limb that is giving way to a chain goes under it.
    const yields = ({ hold }: { hold: Hold }): boolean =>
      !hold.wanted && chains.some((chain) => chain.hold.joint === hold.joint && chain.hold.wanted);
    for (const job of limbs) if (yields(job)) this.#bend(job, job.hold.goal, job.weight);
    this.#follower.follow(chains, seconds);
    for (const job of limbs) if (!yields(job)) this.#bend(job, job.hold.goal, job.weight);
    for (const hold of this.#holds)
      hold.reach = this.#judge(this.#aim(hold, false), this.#bones(hold).top);
  }

  capture(): ReachingState {
    return { holds: this.#holds, corrections: this.#follower.corrections };
  }

  apply({ holds, corrections }: ReachingState): void {
    this.#holds = [...holds];
    this.#follower.corrections = corrections;
  }

  #drop(): void {
    this.#holds = this.#holds.filter(({ wanted, progress }) => wanted || progress > 0);
  }

  #bones({ joint, goal }: Hold): Bones {
    return bonesFor(this.#rig, this.#rules, joint, goal);
  }

  #aim({ joint, goal, lag }: Hold, lagging: boolean): Aim {
    const { rest } = this.#rig.anatomy;
    const spot = toSpot(this.#rig, this.#placement, goal.to);
    const behind: Vector = lagging ? [lag[0][0], lag[1][0], lag[2][0]] : ZERO;
    const frame = spot.joint < 0 ? rotationOf(this.#placement) : rest.rotation(spot.joint);
    return {
      tip: spotAtRest(rest, joint, goal.offset ?? ZERO),
      target: {
        ...spot,
        offset: add(spot.offset, rotate(inverse(this.#posture.rotation(spot.joint)), behind)),
      },
      rotation:
        goal.rotation &&
        multiply(inverse(frame), multiply(toQuaternion(goal.rotation), rest.rotation(joint))),
    };
  }

  #bend(job: Aim & Bones, { pole, soften }: Goal<FixedTarget>, weight: number): void {
    const [rig, posture] = [this.#rig, this.#posture];
    const { tip, target, top: upper, middle, limb } = job;
    const before = rig.borrow(posture.pose);
    const rotation = job.rotation && wantedRotation(posture, target, job.rotation);
    solveTwoBone(posture, {
      upper,
      middle,
      // Once the joint's rotation is given, so is the place of the joint itself.
      tip: rotation ? posture.position(tip.joint) : locate(posture, tip),
      target: subtract(locate(posture, target), rotation ? rotate(rotation, tip.offset) : ZERO),
      pole: pole && locate(posture, toSpot(rig, this.#placement, pole)),
      bend: limb && bendOf(rig.anatomy, posture, limb),
      soften,
    });
    if (rotation) posture.orient(tip.joint, rotation);
    if (weight < 1) {
      mixPoses(posture.pose, before, rig.joints, 1 - weight);
      posture.refresh(upper);
    }
    rig.release(before);
  }

  #judge({ tip, target, rotation }: Aim, top: number): Reach {
    const posture = this.#posture;
    const gap = distance(locate(posture, tip), locate(posture, target));
    const turn =
      rotation &&
      multiply(wantedRotation(posture, target, rotation), inverse(posture.rotation(tip.joint)));
    const degrees = turn ? length(toTurn(turn)) / RADIANS_PER_DEGREE : 0;
    const reached = gap <= Math.max(1e-9, chainLength(posture, top, tip) / 1000) && degrees <= 1;
    return { reached, distance: gap * this.#placement.scale, degrees };
  }
}
