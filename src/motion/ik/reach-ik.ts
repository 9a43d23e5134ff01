import { quote, type OptionPath } from '../../core/error.js';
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
import type { Body, Modifier } from '../modifier.js';
import { ease, fadeToward, type Spring } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import { goalKey, ifStillThere, type Refit } from '../save/refit.js';
import { mixPoses, type Pose } from '../skeleton/pose.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import { isWithin, pathDown } from '../skeleton/skeleton.js';
import { ChainFollower, MAX_TURN } from './chain-follower.js';
import { bonesFor, type Bones, type Goal } from './goal.js';
import { beginGoalBlend, continueGoalBlend, type GoalBlend } from './goal-blend.js';
import { bendOf } from './limb.js';
import { runInOrder } from './order.js';
import type { JointRule } from './rules.js';
import {
  chainLength,
  locate,
  pointAtRest,
  wantedRotation,
  type Aim,
  type JointPoint,
} from './joint-point.js';
import type { Corrections } from './warm-start.js';
import { toJointPoint, type FixedTarget, type Follows } from './target.js';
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

export interface Hold {
  readonly joint: number;
  goal: Goal<FixedTarget>;
  /** Which of the goal's targets move. */
  follows: { readonly to: Follows; readonly pole: Follows };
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
  readonly holds: readonly (Omit<Hold, 'joint'> & { readonly joint: string })[];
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
export class ReachIk implements Modifier<ReachIkState> {
  readonly name = 'reach';
  readonly #body: Body;
  readonly #rig: Rig;
  readonly #rules: ReadonlyMap<number, JointRule>;
  readonly #placement: Placement;
  readonly #follower: ChainFollower;
  #holds: Hold[] = [];
  #blend: GoalBlend | undefined;
  /** The pose before a limb is bent. */
  #unbent: Pose | undefined;

  constructor(body: Body, rules: ReadonlyMap<number, JointRule>) {
    this.#body = body;
    this.#rig = body.rig;
    this.#rules = rules;
    this.#placement = body.placement;
    this.#follower = new ChainFollower(body.posture, body.rig.anatomy.rest, rules);
  }

  get isActive(): boolean {
    return (
      this.#holds.length > 0 || this.#blend !== undefined || this.#follower.corrections.length > 0
    );
  }

  get holds(): readonly Readonly<Hold>[] {
    return this.#holds;
  }

  reach(joint: number, given: Goal, path: OptionPath = []): void {
    const bones = bonesFor(this.#rig, this.#rules, joint, given, path);
    const old = this.#holds.findLast((hold) => hold.joint === joint);
    const { tracker } = this.#body;
    tracker.check(given.to, [...path, 'to']);
    tracker.check(given.pole, [...path, 'pole']);
    const to = tracker.find(given.to);
    const pole = given.pole === undefined ? undefined : tracker.find(given.pole);
    const goal = { ...given, to: to ?? old?.goal.to ?? ZERO, pole };
    toJointPoint(this.#rig, this.#placement, goal.to, [...path, 'to']);
    if (pole) toJointPoint(this.#rig, this.#placement, pole, [...path, 'pole']);
    const hold: Hold = {
      joint,
      goal,
      follows: {
        to: tracker.follow(`to ${joint}`, given.to),
        pole: tracker.follow(`pole ${joint}`, given.pole),
      },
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
      else this.#startBlend(hold);
    }
    if (old) this.#holds[this.#holds.indexOf(old)] = hold;
    else this.#holds.push(hold);
  }

  release(joint: number, fade: number = DEFAULT_FADE): void {
    for (const hold of this.#holds) {
      if (hold.joint === joint && hold.wanted) Object.assign(hold, { wanted: false, fade });
    }
    this.#drop();
  }

  #update(seconds: number): void {
    const { tracker } = this.#body;
    for (const hold of this.#holds) {
      const { goal, fade } = hold;
      const to = hold.wanted ? tracker.followed(`to ${hold.joint}`, hold.follows.to) : undefined;
      const pole = hold.wanted
        ? tracker.followed(`pole ${hold.joint}`, hold.follows.pole)
        : undefined;
      if (to !== undefined) {
        const seen = tracker.find(to, hold.absent ? undefined : goal.to);
        Object.assign(hold, { absent: !seen, goal: { ...goal, to: seen ?? goal.to } });
      }
      if (pole !== undefined) hold.goal = { ...hold.goal, pole: tracker.find(pole, goal.pole) };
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

  apply(seconds: number): void {
    if (!this.isActive) return;
    this.#update(seconds);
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
        // A blend hides the jump, which must then be made all at once.
        this.#blend?.measured === false ? Infinity : seconds,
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

  finish(seconds: number): void {
    this.#blend &&= continueGoalBlend(this.#posture, this.#blend, seconds);
    for (const hold of this.#holds) hold.reach = this.#judge(hold);
  }

  capture(): ReachIkState | undefined {
    if (!this.isActive) return undefined;
    const { corrections, lead } = this.#follower;
    const { joints } = this.#rig.skeleton;
    const holds = this.#holds.map((hold) => ({ ...hold, joint: joints[hold.joint] }));
    return { holds, corrections, lead, handover: this.#blend };
  }

  resume(state: ReachIkState | undefined, refit: Refit): void {
    const { joints } = this.#rig.skeleton;
    const edited = this.#holds.filter(({ joint }) => refit.isEdited(goalKey(joints[joint])));
    const kept = (state?.holds ?? []).flatMap((saved) => {
      const hold = { ...saved, joint: joints.indexOf(saved.joint) };
      if (edited.some(({ joint }) => joint === hold.joint)) return [];
      if (!refit.isEdited(goalKey(saved.joint)) && this.#fits(hold)) return [hold];
      refit.note('dropped', `the goal of ${quote(saved.joint)}`);
      return [];
    });
    // Of a goal that no longer fits, what the options ask for that joint stands.
    const hadGoal = ({ joint }: Hold): boolean =>
      !kept.some((hold) => hold.joint === joint) &&
      Boolean(state?.holds.some((hold) => hold.wanted && hold.joint === joints[joint]));
    this.#holds = [
      ...kept,
      ...this.#holds.filter((hold) => edited.includes(hold) || hadGoal(hold)),
    ];
    const { corrections = [], lead, handover } = (refit.isSameSkeleton && state) || {};
    this.#blend = handover;
    Object.assign(this.#follower, { corrections, lead });
  }

  get #posture(): ModelSpacePose {
    return this.#body.posture;
  }

  /** Whether the joints and targets that a saved goal names are all still there. */
  #fits(hold: Hold): boolean {
    const check = (): Bones => {
      this.#body.tracker.check(hold.follows.to);
      this.#body.tracker.check(hold.follows.pole);
      this.#carriers(hold);
      return this.#bones(hold);
    };
    return hold.joint >= 0 && ifStillThere(check) !== undefined;
  }

  /** Has a goal start from the target, pole and rotation of one of the same kind. */
  #glide(old: Hold, hold: Hold): void {
    const posture = this.#posture;
    const jump = (from: FixedTarget, to: FixedTarget): Vec3 =>
      subtract(locate(posture, this.#point(from)), locate(posture, this.#point(to)));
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

  #startBlend(hold: Hold): void {
    const { parents } = this.#posture;
    const joints = [...this.#holds, hold].flatMap((each) =>
      pathDown(parents, this.#bones(each).top, each.joint),
    );
    const earlier = this.#blend?.turns.map(([joint]) => joint) ?? [];
    this.#blend = beginGoalBlend(this.#posture, [...earlier, ...joints], hold.fade);
  }

  #drop(): void {
    this.#holds = this.#holds.filter(({ wanted, progress }) => wanted || progress > 0);
  }

  #bones({ joint, goal }: Hold): Bones {
    return bonesFor(this.#rig, this.#rules, joint, goal);
  }

  /** The joints that carry its target and pole. */
  #carriers({ goal: { to, pole } }: Hold): number[] {
    return [to, pole].flatMap((each) => (each && 'joint' in each ? this.#point(each).joint : []));
  }

  #point(target: FixedTarget, lag?: Lag): JointPoint {
    const { joint, offset } = toJointPoint(this.#rig, this.#placement, target);
    if (!lag) return { joint, offset };
    const behind = rotate(inverse(this.#posture.rotation(joint)), valueOf(lag));
    return { joint, offset: add(offset, behind) };
  }

  #aim({ joint, goal, lag, turnLag }: Hold, lagging: boolean): Aim {
    const { rest } = this.#rig.anatomy;
    const tip = pointAtRest(rest, joint, goal.offset ?? ZERO);
    const target = this.#point(goal.to, lagging ? lag : undefined);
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
    const before = (this.#unbent ??= posture.pose.slice());
    if (weight < 1) before.set(posture.pose);
    const rotation = aim.rotation && wantedRotation(posture, target, aim.rotation);
    const job = {
      upper,
      middle,
      // Once the joint's rotation is given, so is the place of the joint itself.
      tip: rotation ? { ...tip, offset: ZERO } : tip,
      target: subtract(locate(posture, target), rotation ? rotate(rotation, tip.offset) : ZERO),
      pole: pole && locate(posture, this.#point(pole, hold.poleLag)),
      bend: bendOf(rig.anatomy, posture, limb ?? { upper, middle, end: tip.joint }),
      soften,
    };
    solveTwoBone(posture, job);
    hold.upper = limitSwivel(posture, job, hold.upper, MAX_TURN * seconds);
    if (rotation) posture.orient(tip.joint, rotation);
    if (weight < 1) {
      mixPoses(posture.pose, before, rig.joints, 1 - weight);
      posture.invalidate(upper);
    }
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
