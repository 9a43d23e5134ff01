import type { OptionPath } from '../../core/error.js';
import { isLive } from '../../core/live-target.js';
import { RADIANS_PER_DEGREE, smoothstep } from '../../core/math/scalar.js';
import { rotationOf, type Placement } from '../geometry/placement.js';
import {
  fromRotationVector,
  inverse,
  multiply,
  rotate,
  toRotationVector,
  type Quaternion,
} from '../../core/math/quat.js';
import { toQuaternion } from '../geometry/schema.js';
import { add, distance, length, subtract, ZERO, type Vec3 } from '../../core/math/vec3.js';
import { ease, fadeToward, type Spring } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import { mixPoses } from '../skeleton/pose.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import { isWithin, pathDown } from '../skeleton/skeleton.js';
import { ChainFollower, MAX_TURN } from './chain-follower.js';
import { bonesFor, type Bones, type Goal } from './goal.js';
import { beginHandover, continueHandover, type GoalBlend } from './goal-blend.js';
import { bendOf } from './limb.js';
import { runInOrder } from './order.js';
import type { JointRule } from './rules.js';
import {
  chainLength,
  locate,
  spotAtRest,
  wantedRotation,
  type Aim,
  type JointPoint,
} from './joint-point.js';
import type { Corrections } from './warm-start.js';
import { freeze, toSpot, type FixedTarget, type LiveTarget } from './target.js';
import { limitSwivel, solveTwoBone } from './two-bone.js';

/** How near a joint has come to its goal. */
export interface Reach {
  /** Within a millimetre for each metre of its chain, and within a degree of any rotation. */
  readonly reached: boolean;
  /** In world units. */
  readonly distance: number;
  /** From the rotation that was asked for, or 0. */
  readonly degrees: number;
}

/** What is left of a jump, along or about each of the model's axes. */
type Lag = readonly Spring[];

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
  /** From an earlier target, pole and rotation. */
  lag: Lag;
  poleLag?: Lag;
  turnLag?: Lag;
  /** True while its target is a function that gives nothing. */
  absent?: boolean;
  /** For two bones: the upper one's rotation as last solved, against its parent's. */
  upper?: Quaternion | undefined;
  reach: Reach;
}

export interface ReachIkState {
  readonly holds: readonly Hold[];
  readonly corrections: Corrections;
  readonly lead?: Corrections | undefined;
  readonly handover?: GoalBlend | undefined;
}

const NO_LAG: Lag = [
  [0, 0],
  [0, 0],
  [0, 0],
];
const UNMET: Reach = { reached: false, distance: Infinity, degrees: 0 };
const DEFAULT_FADE = 0.3;

const valueOf = (lag: Lag = NO_LAG): Vec3 => [lag[0][0], lag[1][0], lag[2][0]];
const lengthened = (lag: Lag | undefined, jump: Vec3): Lag =>
  (lag ?? NO_LAG).map(([value, velocity], axis) => [value + jump[axis], velocity]);

/** The goals of one character: fading them in and out, and meeting them. */
export class ReachIk {
  readonly #rig: Rig;
  readonly #rules: ReadonlyMap<number, JointRule>;
  readonly #posture: ModelSpacePose;
  readonly #placement: Placement;
  readonly #follower: ChainFollower;
  #holds: Hold[] = [];
  #handover: GoalBlend | undefined;
  /** The objects that each joint was last told to follow. A save cannot hold them, so they outlive it. */
  readonly #objects = new Map<number, { to?: LiveTarget; pole?: LiveTarget }>();

  constructor(
    rig: Rig,
    rules: ReadonlyMap<number, JointRule>,
    posture: ModelSpacePose,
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
    const bones = bonesFor(this.#rig, this.#rules, joint, given, path);
    const old = this.#holds.findLast((hold) => hold.joint === joint);
    const [to, pole] = [freeze(given.to), given.pole && freeze(given.pole)];
    const goal = { ...given, to: to ?? old?.goal.to ?? ZERO, pole };
    toSpot(this.#rig, this.#placement, goal.to, [...path, 'to']);
    if (pole) toSpot(this.#rig, this.#placement, pole, [...path, 'pole']);
    const hold: Hold = {
      joint,
      goal,
      follows: { to: isLive(given.to), pole: isLive(given.pole) },
      wanted: true,
      absent: !to,
      fade: goal.fade ?? DEFAULT_FADE,
      progress: old?.progress ?? 0,
      weight: old?.progress ? old.weight : [goal.weight ?? 1, 0],
      lag: NO_LAG,
      reach: UNMET,
    };
    const manner = (of: Goal<unknown>, { top, middle }: Bones): string =>
      [top, middle, of.offset, !of.rotation, !of.pole].join();
    if (old?.progress) {
      if (manner(old.goal, this.#bones(old)) === manner(goal, bones)) this.#glide(old, hold);
      else this.#handOver(hold);
    }
    if (old) this.#holds[this.#holds.indexOf(old)] = hold;
    else this.#holds.push(hold);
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
      if (to && hold.follows.to) {
        const seen = freeze(to, hold.absent ? undefined : goal.to);
        Object.assign(hold, { absent: !seen, goal: { ...goal, to: seen ?? goal.to } });
      }
      if (pole && hold.follows.pole) hold.goal = { ...hold.goal, pole: freeze(pole, goal.pole) };
      const settling = seconds < Infinity ? fade * 0.7 : 0;
      hold.progress = fadeToward(hold.progress, Number(hold.wanted && !hold.absent), fade, seconds);
      hold.weight = ease(hold.weight, goal.weight ?? 1, settling, seconds);
      for (const key of ['lag', 'poleLag', 'turnLag'] as const) {
        const lag = hold[key];
        if (lag) hold[key] = lag.map((spring) => ease(spring, 0, settling, seconds));
      }
    }
    this.#drop();
  }

  /** Whether any goal's target or pole is a spot that this joint carries. */
  goesBy(joint: number): boolean {
    const { parents } = this.#posture;
    return this.#holds.some((hold) =>
      this.#carriers(hold).some((at) => isWithin(parents, at, joint)),
    );
  }

  solve(seconds: number): void {
    const { parents } = this.#posture;
    const jobs = this.#holds.flatMap((hold) => {
      const weight = smoothstep(hold.progress) * hold.weight[0];
      if (!(weight > 0)) hold.upper &&= undefined;
      const bones = this.#bones(hold);
      const needs = [parents[bones.top], ...this.#carriers(hold)];
      return weight > 0 ? [{ ...bones, hold, weight, needs, soften: hold.goal.soften ?? 0 }] : [];
    });
    const chains = jobs.filter(({ middle }) => middle < 0);
    const follow = (): void =>
      this.#follower.follow(
        chains.map((job) => ({ ...job, ...this.#aim(job.hold, true) })),
        // A handover hides the jump, which must then be made all at once.
        this.#handover?.measured === false ? Infinity : seconds,
      );
    runInOrder(parents, [
      {
        turns: chains.map(({ top }) => top),
        needs: chains.flatMap(({ needs }) => needs),
        run: follow,
      },
      ...jobs
        .filter(({ middle }) => middle >= 0)
        .map((job) => ({
          turns: [job.top],
          needs: job.needs,
          run: () => this.#bend(job.hold, job, job.weight, seconds),
        })),
    ]);
  }

  /** Call once all else has been posed. */
  finish(seconds: number): void {
    this.#handover &&= continueHandover(this.#posture, this.#handover, seconds);
    for (const hold of this.#holds) hold.reach = this.#judge(hold);
  }

  capture(): ReachIkState {
    const { corrections, lead } = this.#follower;
    return { holds: this.#holds, corrections, lead, handover: this.#handover };
  }

  apply({ holds, corrections, lead, handover }: ReachIkState): void {
    this.#holds = [...holds];
    this.#handover = handover;
    Object.assign(this.#follower, { corrections, lead });
  }

  /** Has a goal start from the target, pole and rotation of one of the same kind. */
  #glide(old: Hold, hold: Hold): void {
    const posture = this.#posture;
    const jump = (from: FixedTarget, to: FixedTarget): Vec3 =>
      subtract(locate(posture, this.#spot(from)), locate(posture, this.#spot(to)));
    const [before, after] = [old, hold].map((each) => {
      const { target, rotation } = this.#aim(each, each === old);
      return rotation && wantedRotation(posture, target, rotation);
    });
    Object.assign(hold, { reach: old.wanted ? old.reach : UNMET, upper: old.upper });
    hold.lag = lengthened(old.lag, jump(old.goal.to, hold.goal.to));
    if (old.goal.pole && hold.goal.pole)
      hold.poleLag = lengthened(old.poleLag, jump(old.goal.pole, hold.goal.pole));
    if (before && after) {
      const turn = toRotationVector(multiply(before, inverse(after)));
      hold.turnLag = lengthened(old.turnLag, subtract(turn, valueOf(old.turnLag)));
    }
  }

  #handOver(hold: Hold): void {
    const { parents } = this.#posture;
    const joints = [...this.#holds, hold].flatMap((each) =>
      pathDown(parents, this.#bones(each).top, each.joint),
    );
    const earlier = this.#handover?.turns.map(([joint]) => joint) ?? [];
    this.#handover = beginHandover(this.#posture, [...earlier, ...joints], hold.fade);
  }

  #drop(): void {
    this.#holds = this.#holds.filter(({ wanted, progress }) => wanted || progress > 0);
  }

  #bones({ joint, goal }: Hold): Bones {
    return bonesFor(this.#rig, this.#rules, joint, goal);
  }

  /** The joints that carry its target and pole. */
  #carriers({ goal: { to, pole } }: Hold): number[] {
    return [to, pole].flatMap((each) => (each && 'joint' in each ? this.#spot(each).joint : []));
  }

  #spot(target: FixedTarget, lag?: Lag): JointPoint {
    const { joint, offset } = toSpot(this.#rig, this.#placement, target);
    if (!lag) return { joint, offset };
    const behind = rotate(inverse(this.#posture.rotation(joint)), valueOf(lag));
    return { joint, offset: add(offset, behind) };
  }

  #aim({ joint, goal, lag, turnLag }: Hold, lagging: boolean): Aim {
    const { rest } = this.#rig.anatomy;
    const tip = spotAtRest(rest, joint, goal.offset ?? ZERO);
    const target = this.#spot(goal.to, lagging ? lag : undefined);
    if (!goal.rotation) return { tip, target };
    const frame = target.joint < 0 ? rotationOf(this.#placement) : rest.rotation(target.joint);
    const asked = multiply(
      inverse(frame),
      multiply(toQuaternion(goal.rotation), rest.rotation(joint)),
    );
    const behind = rotate(inverse(this.#posture.rotation(target.joint)), valueOf(turnLag));
    return { tip, target, rotation: lagging ? multiply(fromRotationVector(behind), asked) : asked };
  }

  #bend(hold: Hold, { top: upper, middle, limb }: Bones, weight: number, seconds: number): void {
    const [rig, posture] = [this.#rig, this.#posture];
    const { pole, soften } = hold.goal;
    const aim = this.#aim(hold, true);
    const { tip, target } = aim;
    const before = rig.borrow(posture.pose);
    const rotation = aim.rotation && wantedRotation(posture, target, aim.rotation);
    const job = {
      upper,
      middle,
      // Once the joint's rotation is given, so is the place of the joint itself.
      tip: rotation ? { ...tip, offset: ZERO } : tip,
      target: subtract(locate(posture, target), rotation ? rotate(rotation, tip.offset) : ZERO),
      pole: pole && locate(posture, this.#spot(pole, hold.poleLag)),
      bend: bendOf(rig.anatomy, posture, limb ?? { upper, middle, end: tip.joint }),
      soften,
    };
    solveTwoBone(posture, job);
    hold.upper = limitSwivel(posture, job, hold.upper, MAX_TURN * seconds);
    if (rotation) posture.orient(tip.joint, rotation);
    if (weight < 1) {
      mixPoses(posture.pose, before, rig.joints, 1 - weight);
      posture.refresh(upper);
    }
    rig.release(before);
  }

  #judge(hold: Hold): Reach {
    if (hold.absent) return UNMET;
    const posture = this.#posture;
    const { tip, target, rotation } = this.#aim(hold, false);
    const { top } = this.#bones(hold);
    const gap = distance(locate(posture, tip), locate(posture, target));
    const turn =
      rotation &&
      multiply(wantedRotation(posture, target, rotation), inverse(posture.rotation(tip.joint)));
    const degrees = turn ? length(toRotationVector(turn)) / RADIANS_PER_DEGREE : 0;
    const reached = gap <= Math.max(1e-9, chainLength(posture, top, tip) / 1000) && degrees <= 1;
    return { reached, distance: gap * this.#placement.scale, degrees };
  }
}
