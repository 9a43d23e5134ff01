import type { OptionPath } from '../../../core/error.js';
import { unknownName } from '../../../core/options/suggest.js';
import { readSource, Targets } from '../../../core/space/target.js';
import type { Animator } from '../../../motion/animator.js';
import { vectorAt } from '../../../core/math/vec3.js';
import type { Goal } from '../../../motion/ik/goal.js';
import type { FixedTarget } from '../../../motion/ik/target.js';
import { LOOK_FADE } from '../../../motion/options.js';
import { GAZE_KEY, goalKey } from '../../../motion/save/refit.js';
import { findJoint } from '../../../motion/skeleton/skeleton.js';
import type { BlockContext } from '../../block.js';
import type { MotionBlockOptions, SceneTarget } from './options.js';

const POINTER = 'pointer';

/** Aims copies at the goals in a scene's options, some of which name things that move. */
export class SceneGoals {
  readonly targets: Targets = new Targets();
  readonly #options: MotionBlockOptions;
  readonly #context: BlockContext;
  readonly #place = new Float64Array(3);

  constructor(options: MotionBlockOptions, context: BlockContext) {
    this.#options = options;
    this.#context = context;
  }

  /** After the first time, only targets that move need aiming at again. `busy` has those overruled. */
  aim(animator: Animator, index: number, isFirst: boolean, busy: readonly string[] = []): void {
    if (this.#options.reach || this.#options.lookAt !== undefined)
      this.#aim(animator, index, isFirst, busy);
  }

  #aim(animator: Animator, index: number, isFirst: boolean, busy: readonly string[]): void {
    const { reach = {}, lookAt } = this.#options;
    const { skeleton } = animator.rig;
    const moves = (...targets: (SceneTarget | undefined)[]): boolean =>
      isFirst || targets.some((target) => typeof target === 'string');
    for (const [name, goal] of Object.entries(reach)) {
      if (!moves(goal.to, goal.pole)) continue;
      const path = ['reach', name];
      const joint = findJoint(skeleton, name, { path });
      if (!busy.includes(goalKey(skeleton.joints[joint])))
        this.#reach(animator, index, joint, goal, path);
    }
    if (lookAt === undefined || !moves(lookAt) || busy.includes(GAZE_KEY)) return;
    animator.gaze.lookAt(this.#find(lookAt, index, ['lookAt'], 'head'), 1, LOOK_FADE, ['lookAt']);
  }

  #reach(
    { goals }: Animator,
    index: number,
    joint: number,
    goal: Goal<SceneTarget>,
    path: OptionPath,
  ): void {
    const to = this.#find(goal.to, index, [...path, 'to']);
    const pole = goal.pole === undefined ? null : this.#find(goal.pole, index, [...path, 'pole']);
    // With no pointer yet, the goal is still taken up and let go, so that its mistakes show at once.
    if (to || !goals.holds.some((hold) => hold.joint === joint)) {
      goals.reach(joint, { ...goal, to: to ?? [0, 0, 0], pole: pole ?? undefined }, path);
    }
    if (!to) goals.release(joint, goal.fade);
  }

  /** Copies take the copies of another actor in turn. `role` picks a joint, if that actor has it. */
  #find(target: SceneTarget, index: number, path: OptionPath, role?: string): FixedTarget | null {
    if (typeof target !== 'string') return target;
    const { actors } = this.#context;
    const actor = actors.get(target);
    if (!actor && target === POINTER) {
      const sighting = readSource(this.targets.sourceOf(POINTER), 0, this.#place);
      return sighting === 'seen' ? vectorAt(this.#place, 0) : null;
    }
    if (!actor) throw unknownName('actor', target, [...actors.keys(), POINTER], { path });
    if (!actor.count) return null;
    const body = this.#context.take('body', actor);
    if (role && body?.hasRole(role)) body.jointPosition(index % actor.count, role, this.#place);
    else actor.locate(index % actor.count, this.#place);
    return vectorAt(this.#place, 0);
  }
}
