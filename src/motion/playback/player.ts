import type { OptionPath } from '../../core/error.js';
import { fract } from '../../core/math/scalar.js';
import type { RootDelta } from '../clips/root-motion.js';
import type { Move } from '../blend-tree/move.js';
import type { MoveNode, Params } from '../blend-tree/node.js';
import type { ClipLibrary } from '../blend-tree/clip-library.js';
import type { Rig } from '../rig.js';
import type { Pose } from '../skeleton/pose.js';
import { applyInertia, createInertia, type Inertia } from './inertia.js';
import { Layer, nameOf, type LayerState, type Playback, type Report } from './layer.js';

export interface Change {
  /** Empty for the body. */
  readonly layer: string;
  readonly fade: number;
  readonly transition: 'crossfade' | 'inertial';
}

export interface Cue extends Change {
  readonly ending: Playback['ending'];
  readonly rate: number;
  /** Seconds into the move. By default its start, or the matching point of its stride. */
  readonly from?: number | undefined;
}

export interface PlayerState {
  readonly layers: readonly LayerState[];
  readonly poses: readonly [Pose, Pose];
  readonly inertia: Inertia | undefined;
  readonly cut: number;
}

/** Past this many moves fading on one layer, inertia takes over, so the cost stays bounded. */
const MAX_FADING = 6;
const STRIDE_SAMPLES = 64;

/** The phase at which a move's feet are most nearly at a given point of their stride. */
function phaseInStep(node: MoveNode, stride: number): number {
  let [best, least] = [0, Infinity];
  for (let sample = 0; sample < STRIDE_SAMPLES; sample++) {
    const own = node.strideAt(sample / STRIDE_SAMPLES);
    if (own === undefined) return 0;
    const gap = Math.abs(fract(own - stride + 0.5) - 0.5);
    if (gap < least - 1e-9) [best, least] = [sample / STRIDE_SAMPLES, gap];
  }
  return best;
}

/** Plays moves on a stack of layers, and gives the pose that they make. */
export class Player {
  readonly #rig: Rig;
  readonly #repertoire: ClipLibrary;
  readonly #stance: Pose;
  readonly #params: Params;
  readonly #report: Report;
  #layers: Layer[] = [];
  /** A step ago, and now. */
  #poses: [Pose, Pose];
  #inertia: Inertia | undefined;
  /** Seconds of the inertial transition that the next step begins, or 0. */
  #cut = 0;

  /** `stance` is the pose beneath every layer. */
  constructor(rig: Rig, repertoire: ClipLibrary, stance: Pose, params: Params, report: Report) {
    this.#rig = rig;
    this.#repertoire = repertoire;
    this.#stance = stance;
    this.#params = params;
    this.#report = report;
    this.#poses = [stance.slice(), stance.slice()];
    this.layer('');
  }

  get pose(): Pose {
    return this.#poses[1];
  }

  get layers(): readonly Layer[] {
    return this.#layers;
  }

  find(name: string): Layer | undefined {
    return this.#layers.find(({ state }) => state.name === name);
  }

  /** A layer that is new goes on top. */
  layer(name: string): Layer {
    const found = this.find(name);
    if (found) return found;
    const layer = new Layer({ name, playbacks: [], led: false, fade: 0, elapsed: 0 });
    this.#layers.push(layer);
    return layer;
  }

  play(move: string | Move, cue: Cue, path: OptionPath = []): void {
    const node = this.#repertoire.compile(move, path);
    const layer = this.layer(cue.layer);
    const { ending, rate, from } = cue;
    const stride = ending === 'loop' && from === undefined ? layer.stride : undefined;
    const cycles =
      stride === undefined
        ? (from ?? 0) / (node.seconds(this.#params) || Infinity)
        : phaseInStep(node, stride);
    const phase = ending === 'loop' ? cycles : Math.min(cycles, 1);
    const playback = { move, ending, leaving: cue.fade, rate, phase, clock: from ?? 0, held: 0 };
    layer.change(this.#crossFade(layer, cue), [playback, node]);
    this.#report('start', nameOf(move), cue.layer, 0);
  }

  stop(change: Change): void {
    const layer = this.find(change.layer);
    if (layer?.current) layer.change(this.#crossFade(layer, change));
  }

  /** Ends every fade, and takes up the pose without moving on. */
  settle(): void {
    for (const { state } of this.#layers) {
      if (state.playbacks.at(-1)?.ending !== 'leave') state.elapsed = state.fade;
    }
    this.#cut = 0;
    this.#evaluate(this.#poses[1]);
    this.#poses[0].set(this.#poses[1]);
  }

  /** Returns how far the moves carried the body, in model units. */
  advance(seconds: number): RootDelta {
    const rig = this.#rig;
    const [before, last] = this.#poses;
    const now = this.#cut ? this.#evaluate(last.slice()) : undefined;
    const travel: [number, number, number] = [0, 0, 0];
    for (const layer of this.#layers) layer.advance(seconds, this.#params, travel, this.#report);
    const next = this.#evaluate(rig.borrow(last));
    if (now)
      this.#inertia = createInertia([before, last], [now, next], rig.joints, seconds, this.#cut);
    this.#cut = 0;
    if (this.#inertia && (this.#inertia.elapsed += seconds) >= this.#inertia.seconds)
      this.#inertia = undefined;
    if (this.#inertia) applyInertia(this.#inertia, next, rig.joints);
    this.#poses = [last, next];
    rig.release(before);
    return travel;
  }

  capture(): PlayerState {
    return {
      layers: this.#layers.map(({ state }) => state),
      poses: this.#poses,
      inertia: this.#inertia,
      cut: this.#cut,
    };
  }

  /** Checks a saved state, and returns the function that takes it over. */
  prepare(state: PlayerState): () => void {
    const layers = state.layers.map(
      (layer) =>
        new Layer(
          layer,
          layer.playbacks.map(({ move }) => this.#repertoire.compile(move, [])),
        ),
    );
    return () => {
      this.#layers = layers;
      this.#poses = [...state.poses];
      this.#inertia = state.inertia;
      this.#cut = state.cut;
    };
  }

  #evaluate(pose: Pose): Pose {
    pose.set(this.#stance);
    for (const layer of this.#layers) layer.apply(this.#rig, pose, this.#params);
    return pose;
  }

  /** The seconds to cross-fade for. An inertial transition cuts at once, and the gap closes after. */
  #crossFade(layer: Layer, { fade, transition }: Change): number {
    if (transition === 'crossfade' && layer.state.playbacks.length < MAX_FADING) return fade;
    this.#cut = Math.max(this.#cut, fade);
    return 0;
  }
}
