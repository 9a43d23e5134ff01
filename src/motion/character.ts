import * as v from 'valibot';
import { parseOptions } from '../core/options/parse.js';
import { named, number, object, simulationEntries, text } from '../core/options/schema.js';
import { Simulation } from '../core/sim/simulation.js';
import type { Channel, Explanation } from '../core/sim/system.js';
import { Animator, type AnimatorState } from './animator.js';
import { explain, jointInWorld, placementChannels, playingOn, strideChannel } from './explain.js';
import { rotationOf, type Placement } from './geometry/placement.js';
import { multiply, type Quaternion } from '../core/math/quat.js';
import { vector } from './geometry/schema.js';
import { subtract, type Vec3 } from '../core/math/vec3.js';
import type { MotionEvent } from './events.js';
import type { Ground } from './ik/foot-ik.js';
import { goalEntries, type Goal } from './ik/goal.js';
import type { Reach } from './ik/reach-ik.js';
import { targetSchema, type Target } from './ik/target.js';
import { modelSchema, type Model } from './model.js';
import { moveSchema, type Move } from './blend-tree/move.js';
import {
  gestureSchema,
  LOOK_FADE,
  lookSchema,
  motionEntries,
  playSchema,
  scaleSchema,
  stopSchema,
  type CharacterChanges,
  type CharacterOptions,
  type LookAtOptions,
  type PlayOptions,
  type StopOptions,
} from './options.js';
import type { Poses } from './poses.js';
import { createSetup } from './setup.js';
import { writeMatrices } from './skeleton/matrices.js';
import { STRIDE, type Pose } from './skeleton/pose.js';
import { findJoint } from './skeleton/skeleton.js';

const goalSchema = object(goalEntries(targetSchema()));
const changeEntries = {
  params: v.optional(named(number())),
  at: v.optional(vector()),
  facing: v.optional(number()),
  scale: v.optional(scaleSchema()),
  intensity: v.optional(number(0, 1)),
};
const changesSchema = object(changeEntries);
const releaseSchema = object({ fade: v.optional(number(0)) });
const schema = object({
  model: modelSchema(),
  ...motionEntries(),
  ...changeEntries,
  reach: v.optional(named(goalSchema), {}),
  lookAt: v.optional(targetSchema()),
  ground: v.optional(
    v.custom<Ground>((ground) => typeof ground === 'function', 'a function of x and z'),
  ),
  ...simulationEntries(),
});

/**
 * One moving body. Its events have type `start`, `end` (of a move that does not loop) or `mark`.
 * What is asked before the first step shows at once, without a fade.
 */
export class Character extends Simulation<unknown, MotionEvent> {
  readonly model: Model;
  readonly #animator: Animator;
  readonly #pose: Pose;
  readonly #matrices: Float32Array;
  readonly #weights: Float32Array;

  /** @internal */
  constructor(given: CharacterOptions) {
    const options = parseOptions(schema, given);
    super('character', options.stepsPerSecond);
    const { model, seed, at = [0, 0, 0], ground, intensity = 1 } = options;
    const report = (type: MotionEvent['type'], name: string, layer: string, ago: number): void => {
      this.emit({ time: this.time - ago, type, name, layer: layer || undefined });
    };
    this.model = model;
    this.#pose = model.skeleton.rest.slice();
    this.#matrices = new Float32Array(model.skeleton.joints.length * 16);
    this.#weights = new Float32Array(model.skeleton.morphs.length);
    const animator = (this.#animator = new Animator(
      createSetup(model, options),
      seed,
      at,
      report,
      ground,
    ));
    animator.intensity = intensity;
    animator.open();
    for (const [joint, goal] of Object.entries(options.reach)) {
      animator.reaching.reach(findJoint(model.skeleton, joint, { path: ['reach', joint] }), goal, [
        'reach',
        joint,
      ]);
    }
    if (options.lookAt) animator.looking.lookAt(options.lookAt, 1, LOOK_FADE, ['lookAt']);
    animator.settle();
  }

  /** In the world, at the time on display. */
  get position(): Vec3 {
    return this.#animator.placementAt(this.#fraction).position;
  }

  /** Degrees about +y, from +z toward +x, at the time on display. It counts whole turns. */
  get facing(): number {
    return this.#animator.facingAt(this.#fraction);
  }

  /** Plays a clip or move in place of what the layer had. It may cut into an earlier change. */
  play(move: string | Move, options: PlayOptions = {}): void {
    this.#change(({ player }) => {
      const { loop, ...cue } = parseOptions(playSchema, options);
      player.play(parseOptions(moveSchema(), move), { ...cue, ending: loop ? 'loop' : 'hold' });
    });
  }

  /** Plays a move once, by default on the layer `gesture`, and then gives way to what is under it. */
  gesture(move: string | Move, options: Omit<PlayOptions, 'loop'> = {}): void {
    this.#change(({ player }) => {
      player.play(parseOptions(moveSchema(), move), {
        ...parseOptions(gestureSchema, options),
        ending: 'leave',
      });
    });
  }

  /** Fades a layer out. */
  stop(options: StopOptions = {}): void {
    this.#change(({ player }) => player.stop(parseOptions(stopSchema, options)));
  }

  /** The name of what a layer plays, by default the body; empty if that is nothing or has no name. */
  playing(layer = ''): string {
    return playingOn(this.#animator, layer);
  }

  /** Parameters ease to their new values. The rest changes at once. */
  set(changes: CharacterChanges): void {
    this.#change((animator) => {
      const { params = {}, at, facing, scale, intensity } = parseOptions(changesSchema, changes);
      for (const [name, value] of Object.entries(params))
        animator.params.set(name, value, this.steps === 0);
      if (at) animator.jump({ position: at });
      if (facing !== undefined) animator.jump({ yaw: animator.yawFor(facing) });
      if (scale) animator.jump({ scale });
      animator.intensity = intensity ?? animator.intensity;
    });
  }

  /** Gives a joint a goal, which it holds until it lets go or is given another. */
  reach(joint: string, goal: Goal): void {
    this.#change(({ reaching }) =>
      reaching.reach(this.#joint(joint), parseOptions(goalSchema, goal)),
    );
  }

  /** Hands a joint back to the clips. */
  letGo(joint: string, options: Pick<Goal, 'fade'> = {}): void {
    this.#change(({ reaching }) =>
      reaching.release(this.#joint(joint), parseOptions(releaseSchema, options).fade),
    );
  }

  /** How near a joint came to its goal in the last step; nothing if it has none. */
  reachOf(joint: string): Reach | undefined {
    const index = this.#joint(joint);
    return this.#animator.reaching.holds.find((hold) => hold.joint === index && hold.wanted)?.reach;
  }

  /** Turns the spine, head and eyes toward a target, or with `null` back to the clips. */
  lookAt(target: Target | null, options: LookAtOptions = {}): void {
    this.#change(({ looking }) => {
      const { weight, fade } = parseOptions(lookSchema, options);
      looking.lookAt(target === null ? null : parseOptions(targetSchema(), target), weight, fade);
    });
  }

  /** Where a joint is in the world, after the last step. */
  jointPosition(joint: string): Vec3 {
    return jointInWorld(this.#animator, this.#joint(joint));
  }

  /** How a joint is turned in the world, after the last step. */
  jointRotation(joint: string): Quaternion {
    const { placement, posture } = this.#animator;
    return multiply(rotationOf(placement), posture.rotation(this.#joint(joint)));
  }

  /** Each joint relative to its parent, at the time on display. The buffer is reused. */
  pose(): Pose {
    return this.#animator.poseAt(this.#fraction, this.#pose);
  }

  /** Every joint in world space, at the time on display. The buffers are reused. */
  poses(): Poses {
    const { joints, parents, morphs } = this.model.skeleton;
    const pose = this.pose();
    writeMatrices(parents, pose, this.#matrices, 0, this.#animator.placementAt(this.#fraction));
    this.#weights.set(pose.subarray(joints.length * STRIDE));
    return { joints, parents, matrices: this.#matrices, morphs, weights: this.#weights };
  }

  why(): Explanation {
    return explain(this.#animator);
  }

  channels(): readonly Channel[] {
    const animators = [this.#animator];
    const clip = { name: 'clip', read: (): string => this.playing() };
    return [
      clip,
      ...placementChannels(animators, (time) => this.fractionAt(time)),
      strideChannel(animators),
    ];
  }

  /** @internal At the time on display. */
  protected placement(): Placement {
    return this.#animator.placementAt(this.#fraction);
  }

  /** @internal Puts what is on display at a place, and turns it by some radians. */
  protected displace(to: Vec3, yaw: number): void {
    const by = subtract(parseOptions(vector(), to, ['position']), this.position);
    const turn = parseOptions(number(), yaw, ['rotation']);
    this.#change((animator) => animator.displace(by, turn));
  }

  protected update(seconds: number): void {
    this.#animator.update(this.time, seconds);
  }

  protected capture(): unknown {
    return this.#animator.capture();
  }

  protected apply(state: unknown): void {
    this.#animator.prepare(state as AnimatorState)();
  }

  get #fraction(): number {
    return this.fractionAt(this.displayTime);
  }

  #joint(name: string): number {
    return findJoint(this.model.skeleton, parseOptions(text(), name, ['joint']));
  }

  #change(change: (animator: Animator) => void): void {
    this.checkLive();
    change(this.#animator);
    if (this.steps === 0) this.#animator.settle();
  }
}

/** Brings a model to life. Call `advance` each frame, then read its `pose` or `poses`. */
export function createCharacter(options: CharacterOptions): Character {
  return new Character(options);
}
