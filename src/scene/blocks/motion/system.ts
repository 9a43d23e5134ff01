import type { Drawable, Figures, Shape } from '../../../core/draw/drawing.js';
import { createFigures, resetFigures } from '../../../core/draw/figures.js';
import { deriveSeed, Random } from '../../../core/math/random.js';
import { Simulation } from '../../../core/sim/simulation.js';
import { invalidSave } from '../../../core/sim/snapshot.js';
import type { Channel, Explanation, InputHandler } from '../../../core/sim/system.js';
import { Animator, OPENING, type AnimatorState } from '../../../motion/animator.js';
import { boneShapes, explain, jointInWorld, strideOf } from '../../../motion/explain.js';
import { rotationOf, type Placement } from '../../../motion/geometry/placement.js';
import { rotate } from '../../../core/math/quat.js';
import { vectorAt, type Vec3 } from '../../../core/math/vec3.js';
import type { Model } from '../../../motion/model.js';
import { DEFAULT_FADE } from '../../../motion/options.js';
import type { Cue } from '../../../motion/playback/player.js';
import { createSetup, type Setup } from '../../../motion/setup.js';
import { writeMatrices } from '../../../motion/skeleton/matrices.js';
import { STRIDE, type Pose } from '../../../motion/skeleton/pose.js';
import { findJoint } from '../../../motion/skeleton/skeleton.js';
import type { ActorHandle, BlockContext } from '../../block.js';
import type { ClipPort, PositionPort } from '../../ports.js';
import { motionChannels } from './channels.js';
import { createInputs, type Copy, type Orders } from './inputs.js';
import {
  ACTION,
  defaultClip,
  followTrack,
  GESTURE,
  guessGaits,
  IDLE,
  idleLayer,
  WALK,
  WALKING_SPEED,
} from './layers.js';
import type { MotionBlockOptions } from './options.js';
import { steer, yawToward } from './steering.js';
import { Targets } from './targets.js';

interface State {
  readonly copies: readonly (readonly [AnimatorState, Orders])[];
  readonly pointer: Vec3 | null;
}

/** The copies of one actor's skeleton. It follows the actor's idle, and whatever moves the actor. */
export class MotionSystem extends Simulation<State> {
  readonly drawsFigures = true;
  readonly inputs: Readonly<Record<string, InputHandler>>;
  readonly model: Model;
  /** The path of the model's file, unless that is a capture and so has no meshes. */
  readonly file: string | undefined;
  /** Seconds of each clip and named move. */
  readonly clips: ReadonlyMap<string, number>;
  readonly #options: MotionBlockOptions;
  readonly #actor: ActorHandle;
  readonly #seed: string;
  readonly #setup: Setup;
  readonly #copies: readonly Copy[];
  readonly #targets: Targets;
  /** What the actor's other systems say of its copies. */
  readonly #sensed: Figures;
  readonly #pose: Pose;
  readonly #matrices: Float32Array;
  readonly #weights: Float32Array;
  #mover: PositionPort | undefined;
  #chooser: ClipPort | undefined;
  /** Whether its own root motion carries the actor. */
  #carries = false;

  constructor(model: Model, options: MotionBlockOptions, context: BlockContext) {
    super('motion', context.stepsPerSecond);
    const { actor, seed } = context;
    const { joints, morphs, rest } = model.skeleton;
    const setup = (this.#setup = createSetup(model, options));
    this.model = model;
    this.file = /\.bvh$/i.test(options.model) ? undefined : context.resolve(options.model);
    this.#options = options;
    this.#actor = actor;
    this.#seed = seed;
    this.#targets = new Targets(options, context);
    this.#sensed = createFigures(actor.count, 3);
    this.#pose = rest.slice();
    this.#matrices = new Float32Array(actor.count * joints.length * 16);
    this.#weights = new Float32Array(actor.count * morphs.length);
    const params = { get: (name: string): number => Number(options.params?.[name]) || 0 };
    this.clips = new Map(
      setup.repertoire.names.map((name) => [
        name,
        setup.repertoire.compile(name, []).seconds(params),
      ]),
    );
    const gaits = options.gaits ?? (options.rootMotion === 'keep' ? [] : guessGaits(setup.rig));
    this.#copies = Array.from({ length: actor.count }, (_, index) =>
      this.#createCopy(index, deriveSeed(seed, index), gaits),
    );
    this.inputs = createInputs({
      fade: options.fade ?? DEFAULT_FADE,
      targets: this.#targets,
      select: (index) => (
        this.checkLive(),
        index === undefined ? this.#copies : this.#copies.slice(index, index + 1)
      ),
    });
  }

  /** Joins whatever moves the actor and chooses its clips, once they exist. */
  begin(mover: PositionPort | undefined, chooser: ClipPort | undefined): void {
    this.#carries = mover === this;
    this.#mover = this.#carries ? undefined : mover;
    this.#chooser = chooser;
    const isDirected = this.#options.play !== undefined || chooser;
    const fallback = isDirected ? undefined : defaultClip(this.model, this.#options);
    const sensed = this.#sense(0);
    this.#copies.forEach(({ animator }, index) => {
      const yaw = this.#mover && yawToward(animator, vectorAt(sensed.heading, index * 3));
      animator.jump({
        position: vectorAt(sensed.position, index * 3),
        yaw: yaw ?? animator.placement.yaw,
      });
      if (fallback !== undefined)
        animator.player.play(fallback, { ...OPENING, ...this.#variation(index) });
      this.#followIdle(animator, index, 0, 1);
      animator.player.layer(GESTURE);
      this.#targets.aim(animator, index, true);
      animator.settle();
    });
  }

  locate(index: number, position: Float64Array): void {
    const copy = this.#copies.at(index);
    if (copy) position.set(copy.animator.placement.position);
  }

  /** Writes where a joint is in the world, after the last step. */
  jointPosition(index: number, joint: string, position: Float64Array): void {
    position.set(jointInWorld(this.#copies[index].animator, findJoint(this.model.skeleton, joint)));
  }

  /** Whether a joint has a goal, and was at it after the last step. */
  reached(index: number, joint: string): boolean {
    const wanted = findJoint(this.model.skeleton, joint);
    return this.#copies[index].animator.reaching.holds.some(
      (hold) => hold.joint === wanted && hold.wanted && hold.reach.reached,
    );
  }

  /** One copy as it is drawn, given the arranged figures. The pose's buffer is reused. */
  shown(figures: Figures, index: number, time: number): { pose: Pose; placement: Placement } {
    const { animator } = this.#copies[index];
    const { yaw, scale } = animator.placementAt(this.fractionAt(time));
    return {
      pose: animator.poseAt(this.fractionAt(time), this.#pose),
      placement: {
        position: vectorAt(figures.position, index * 3),
        yaw,
        scale: scale * figures.scale[index],
      },
    };
  }

  arrange(figures: Figures, time: number): void {
    this.#copies.forEach(({ animator }, index) => {
      const placement = animator.placementAt(this.fractionAt(time));
      if (this.#carries) figures.position.set(placement.position, index * 3);
      figures.heading.set(
        rotate(rotationOf(placement), this.#setup.rig.anatomy.forward),
        index * 3,
      );
      figures.phase[index] = strideOf(animator);
    });
  }

  draw(figures: Figures, time: number): readonly Drawable[] {
    const { joints, parents, morphs } = this.model.skeleton;
    for (let index = 0; index < Math.min(figures.count, this.#copies.length); index++) {
      const { pose, placement } = this.shown(figures, index, time);
      writeMatrices(parents, pose, this.#matrices, index * joints.length * 16, placement);
      this.#weights.set(pose.subarray(joints.length * STRIDE), index * morphs.length);
    }
    const { color } = this.#options;
    const poses = {
      figures,
      joints,
      parents,
      matrices: this.#matrices,
      morphs,
      weights: this.#weights,
    };
    return [{ kind: 'poses', ...poses, model: this.file, color }];
  }

  extent(): readonly [number[], number[]] | undefined {
    const size = this.#setup.rig.anatomy.size * (this.#options.scale ?? 1);
    const places = this.#copies.map(({ animator }) => animator.placement.position);
    const corner = (pick: (a: number, b: number) => number, margins: Vec3): number[] =>
      margins.map(
        (margin, axis) =>
          places.reduce((most, place) => pick(most, place[axis]), places[0][axis]) + margin * size,
      );
    return places.length
      ? [corner(Math.min, [-0.6, 0, -0.6]), corner(Math.max, [0.6, 1.2, 0.6])]
      : undefined;
  }

  debug(index: number): readonly Shape[] {
    return boneShapes(this.#copies[index].animator);
  }

  why(index: number): Explanation {
    return explain(this.#copies[index].animator);
  }

  channels(): readonly Channel[] {
    const animators = this.#copies.map(({ animator }) => animator);
    const has = { clip: Boolean(this.#chooser), place: !this.#carries };
    return motionChannels(this.#setup, animators, (time) => this.fractionAt(time), has);
  }

  protected update(seconds: number): void {
    const sensed = this.#sense(this.time - seconds);
    this.#copies.forEach(({ animator, orders }, index) => {
      this.#followIdle(animator, index, this.#options.fade ?? DEFAULT_FADE, seconds);
      animator.update(this.time, seconds, () => {
        steer(animator, orders, this.#mover && sensed, index, seconds);
        this.#targets.aim(animator, index, false, orders.busy);
      });
    });
  }

  protected capture(): State {
    return {
      copies: this.#copies.map(({ animator, orders }) => [animator.capture(), orders]),
      pointer: this.#targets.pointer,
    };
  }

  protected apply({ copies, pointer }: State): void {
    if (copies.length !== this.#copies.length)
      throw invalidSave(`the save has ${copies.length} copies, not ${this.#copies.length}`);
    const restores = this.#copies.map(({ animator }, index) => animator.prepare(copies[index][0]));
    restores.forEach((restore) => restore());
    this.#copies.forEach((copy, index) => (copy.orders = copies[index][1]));
    this.#targets.pointer = pointer;
  }

  #createCopy(index: number, seed: string, gaits: readonly string[]): Copy {
    const animator = new Animator(
      this.#setup,
      seed,
      vectorAt(this.#actor.homes, index * 3),
      (type, name, layer, ago) => {
        // Idle tells of its own clips, and walking or a posture has no start worth telling.
        const isOwn = layer.startsWith(':');
        if (type === 'mark' || !isOwn || layer === ACTION) {
          this.emit({
            time: this.time - ago,
            type,
            name,
            index,
            layer: isOwn ? undefined : layer || undefined,
          });
        }
      },
    );
    const { player } = animator;
    player.layer(IDLE);
    player.layer(ACTION);
    if (gaits.length) player.play({ gaits, by: WALKING_SPEED }, { ...OPENING, layer: WALK });
    animator.open((layer) => this.#variation(index, layer));
    return { animator, orders: { speed: null, face: null, turning: 0, busy: [] } };
  }

  /** Copies start apart and keep different paces, or they would move as one. */
  #variation(index: number, layer = ''): Partial<Cue> {
    const random = new Random(this.#seed, index, 'pace', layer);
    const { vary = 0.08 } = this.#options;
    return this.#actor.count === 1
      ? {}
      : { from: random.between(0, 60), rate: 1 + random.between(-vary, vary) };
  }

  /** Idle is stepped after this system, so `idleTime` is a step behind. */
  #sense(idleTime: number): Figures {
    const sensed = this.#sensed;
    resetFigures(sensed, this.#actor.homes);
    this.#chooser?.arrange(sensed, Math.max(0, idleTime));
    const { length } = sensed.clips;
    this.#mover?.arrange(sensed, this.time);
    sensed.clips.length = length;
    return sensed;
  }

  #followIdle(animator: Animator, index: number, fade: number, seconds: number): void {
    for (const track of this.#sensed.clips) {
      const name = track.names[index];
      const known = name !== undefined && this.clips.has(name) ? name : undefined;
      followTrack(animator, idleLayer(track), [known, track.times[index]], fade, seconds);
    }
  }
}
