import { AstirError } from '../core/error.js';
import { lerp, RADIANS_PER_DEGREE } from '../core/math/scalar.js';
import type { Seed } from '../core/math/random.js';
import { invalidSave } from '../core/sim/snapshot.js';
import { toWorld, type Placement } from './geometry/placement.js';
import { wrapAngle } from '../core/math/quat.js';
import { add, subtract, type Vec3 } from '../core/math/vec3.js';
import { FootIk, type FootIkState, type Ground } from './ik/foot-ik.js';
import { LookAt, type LookAtState } from './ik/look-at.js';
import { ReachIk, type ReachIkState } from './ik/reach-ik.js';
import { Alive } from './alive/alive.js';
import { EasedParams, type ParamsState } from './playback/easing.js';
import type { Report } from './playback/layer.js';
import { Player, type Cue, type PlayerState } from './playback/player.js';
import type { Setup } from './setup.js';
import { mixPoses, type Pose } from './skeleton/pose.js';
import { ModelSpacePose } from './skeleton/model-pose.js';

interface Frame extends Placement {
  readonly pose: Pose;
}

export interface AnimatorState {
  readonly fingerprint: string;
  readonly frames: readonly [previous: Frame, latest: Frame];
  readonly early: Parameters<Report>[] | undefined;
  readonly intensity: number;
  readonly params: ParamsState;
  readonly player: PlayerState;
  readonly reaching: ReachIkState;
  readonly looking: LookAtState;
  readonly footing: FootIkState | undefined;
}

/** A move that is there from the start. */
export const OPENING: Cue = {
  layer: '',
  fade: 0,
  transition: 'crossfade',
  ending: 'loop',
  rate: 1,
};

/** One body: its moves, then its signs of life, then its feet, hands and gaze. It has no clock. */
export class Animator {
  readonly setup: Setup;
  readonly placement: Placement;
  readonly params: EasedParams = new EasedParams();
  readonly player: Player;
  /** After the last step. */
  readonly posture: ModelSpacePose;
  readonly reaching: ReachIk;
  readonly looking: LookAt;
  readonly alive: Alive | undefined;
  intensity = 1;
  readonly #footing: FootIk | undefined;
  readonly #report: Report;
  /** Starts from before the first step wait for it, so that listeners added just after hear them. */
  #early: Parameters<Report>[] | undefined = [];
  #previous: Frame;

  constructor(setup: Setup, seed: Seed, position: Vec3, report: Report, ground?: Ground) {
    const { rig, options, stance } = setup;
    this.setup = setup;
    this.placement = {
      position,
      yaw: this.yawFor(options.facing ?? 0),
      scale: options.scale ?? 1,
    };
    this.posture = new ModelSpacePose(rig.skeleton, stance.slice());
    this.player = new Player(rig, setup.repertoire, stance, this.params, (...event) => {
      if (this.#early) this.#early.push(event);
      else report(...event);
    });
    this.#report = report;
    this.reaching = new ReachIk(rig, setup.rules, this.posture, this.placement);
    this.looking = new LookAt(rig, setup.gaze, this.posture, this.placement);
    this.alive = options.alive
      ? new Alive(rig, options.alive === true ? {} : options.alive, seed)
      : undefined;
    this.#footing = ground && new FootIk(rig, ground);
    this.#previous = { ...this.placement, pose: stance.slice() };
    for (const [name, value] of Object.entries(options.params ?? {}))
      this.params.set(name, value, true);
  }

  /** Starts the moves in the options, each with any changes that `vary` gives. */
  open(vary?: (layer: string) => Partial<Cue>): void {
    const { play, layers = {} } = this.setup.options;
    if (play !== undefined) this.player.play(play, { ...OPENING, ...vary?.('') }, ['play']);
    for (const [layer, move] of Object.entries(layers)) {
      this.player.play(move, { ...OPENING, layer, ...vary?.(layer) }, ['layers', layer]);
    }
  }

  /** Before the first step: shows at once what has been asked for, with nothing to fade from. */
  settle(): void {
    this.player.settle();
    // The second round aims from where the first one put the eyes.
    for (let round = 0; round < 2; round++) this.#pose(0, Infinity);
    this.#remember();
  }

  /** Takes a step that ends at `time`. `steer` may move the body before its goals are met. */
  update(time: number, seconds: number, steer?: () => void): void {
    const { placement } = this;
    const { smoothing = 0.3, rootMotion } = this.setup.options;
    for (const [type, name, layer] of this.#early ?? []) this.#report(type, name, layer, seconds);
    this.#early = undefined;
    this.#remember();
    steer?.();
    this.params.update(seconds, smoothing);
    const [x, z, yaw] = this.player.advance(seconds);
    if (rootMotion === 'move') {
      placement.position = toWorld(placement, [x, 0, z]);
      placement.yaw += yaw;
    }
    this.#pose(time, seconds);
  }

  /** The model's yaw at which the body faces so many degrees from +z. */
  yawFor(facing: number): number {
    return facing * RADIANS_PER_DEGREE - this.setup.rig.anatomy.front;
  }

  /** Degrees from +z that the body faces, at a fraction of the way through the last step. */
  facingAt(fraction: number): number {
    return (this.placementAt(fraction).yaw + this.setup.rig.anatomy.front) / RADIANS_PER_DEGREE;
  }

  /** Puts the body somewhere, with no glide from where it was. */
  jump(change: Partial<Placement>): void {
    Object.assign(this.placement, change);
    Object.assign(this.#previous, change);
  }

  /** Moves and turns the body as a whole, so that the step under way keeps its own travel. */
  displace(by: Vec3, yaw: number): void {
    for (const each of [this.placement, this.#previous])
      Object.assign(each, { position: add(each.position, by), yaw: each.yaw + yaw });
  }

  /** The pose at a fraction of the way through the last step. */
  poseAt(fraction: number, out: Pose): Pose {
    out.set(this.posture.pose);
    if (fraction < 1) mixPoses(out, this.#previous.pose, this.setup.rig.joints, 1 - fraction);
    return out;
  }

  placementAt(fraction: number): Placement {
    const [from, to] = [this.#previous, this.placement];
    return {
      position: add(to.position, subtract(from.position, to.position), 1 - fraction),
      yaw: to.yaw + wrapAngle(from.yaw - to.yaw) * (1 - fraction),
      scale: lerp(to.scale, from.scale, 1 - fraction),
    };
  }

  capture(): AnimatorState {
    return {
      fingerprint: this.setup.fingerprint,
      frames: [this.#previous, { ...this.placement, pose: this.posture.pose }],
      early: this.#early,
      intensity: this.intensity,
      params: this.params.capture(),
      player: this.player.capture(),
      reaching: this.reaching.capture(),
      looking: this.looking.state,
      footing: this.#footing?.state,
    };
  }

  /** Checks that a save fits, and returns the function that takes it over. */
  prepare(state: AnimatorState): () => void {
    if (state.fingerprint !== this.setup.fingerprint)
      throw invalidSave('the save is of another skeleton');
    let restorePlayer: () => void;
    try {
      restorePlayer = this.player.prepare(state.player);
    } catch (error) {
      throw error instanceof AstirError
        ? invalidSave(`the save does not fit: ${error.reason}`)
        : error;
    }
    return () => {
      const [previous, { pose, ...placement }] = state.frames;
      this.#previous = previous;
      Object.assign(this.placement, placement);
      this.posture.pose.set(pose);
      this.posture.refresh();
      this.#early = state.early;
      this.intensity = state.intensity;
      this.params.apply(state.params);
      restorePlayer();
      this.reaching.apply(state.reaching);
      this.looking.state = state.looking;
      if (this.#footing && state.footing) this.#footing.state = state.footing;
    };
  }

  #remember(): void {
    Object.assign(this.#previous, this.placement).pose.set(this.posture.pose);
  }

  #pose(time: number, seconds: number): void {
    const { posture } = this;
    posture.pose.set(this.player.pose);
    posture.refresh();
    const wander = this.alive?.apply(posture, time, this.intensity);
    this.#footing?.solve(posture, this.placement, seconds);
    this.reaching.update(seconds);
    this.looking.update(seconds);
    this.looking.solve(wander, this.reaching, seconds);
    this.reaching.finish(seconds);
  }
}
