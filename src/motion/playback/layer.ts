import type { MotionEvent } from '../events.js';
import { smoothstep } from '../../core/math/scalar.js';
import { applyMix } from '../blend-tree/mix-node.js';
import type { Move } from '../blend-tree/move.js';
import type { MoveNode, Params, Passage } from '../blend-tree/node.js';
import type { Rig } from '../rig.js';
import type { Pose } from '../skeleton/pose.js';

/** One playing of a move. */
export interface Playback {
  readonly move: string | Move;
  /** What it does at its end: go round again, hold its last frame, or give way to what is under it. */
  ending: 'loop' | 'hold' | 'leave';
  /** Seconds over which it gives way, if it leaves. */
  readonly leaving: number;
  rate: number;
  phase: number;
  clock: number;
  /** Its weight when the layer's present fade began. */
  held: number;
}

export interface LayerState {
  readonly name: string;
  /** Oldest first. */
  playbacks: Playback[];
  /** Whether the newest is the one being faded to; otherwise all fade out. */
  led: boolean;
  fade: number;
  elapsed: number;
}

/** Tells of an event, `ago` seconds before the end of the step. */
export type Report = (type: MotionEvent['type'], name: string, layer: string, ago: number) => void;

export function nameOf(move: string | Move): string {
  return typeof move === 'string' ? move : (move.clip ?? '');
}

/** The moves that play on one layer: the newest, and any that it is still fading from. */
export class Layer {
  readonly state: LayerState;
  #nodes: MoveNode[];

  constructor(state: LayerState, nodes: MoveNode[] = []) {
    this.state = state;
    this.#nodes = nodes;
  }

  get current(): Playback | undefined {
    return this.state.led ? this.state.playbacks.at(-1) : undefined;
  }

  /** How far through a stride its newest move is, if that walks. */
  get stride(): number | undefined {
    return this.current && this.#nodes.at(-1)?.strideAt(this.current.phase);
  }

  /** Of its newest move over the ground, in model units a second. */
  speed(params: Params): number {
    return this.#nodes.at(-1)?.speed(params) ?? 0;
  }

  /** Fades from whatever mix it shows now, so that cutting a fade short makes no jump. */
  change(fade: number, next?: readonly [Playback, MoveNode]): void {
    const { state } = this;
    this.#fades().forEach((weight, at) => (state.playbacks[at].held = weight));
    this.#keep(({ held }) => fade > 0 && held > 0);
    Object.assign(state, { fade, elapsed: 0, led: Boolean(next) });
    if (!next) return;
    state.playbacks.push(next[0]);
    this.#nodes.push(next[1]);
  }

  /** Moves on, and lays its travel over `travel`. */
  advance(seconds: number, params: Params, travel: Passage['travel'], report: Report): void {
    const { state, current } = this;
    state.elapsed = Math.min(state.fade, state.elapsed + seconds);
    const weights = this.#weights(params);
    const cover = this.#nodes.reduce((sum, node, at) => sum + weights[at] * node.cover(params), 0);
    for (let axis = 0; axis < 3; axis++) travel[axis] *= 1 - cover;
    state.playbacks.forEach((playback, at) => {
      const { phase, clock, rate, ending } = playback;
      const cycles = rate ? Math.min(1, (seconds * rate) / this.#nodes[at].seconds(params)) : 0;
      const ends = ending !== 'loop' && phase + cycles > 1 - 1e-9;
      const used = ends && cycles ? Math.min(1, (1 - phase) / cycles) : 1;
      playback.phase = ends ? 1 : phase + cycles;
      playback.clock += seconds * rate;
      const mark = (name: string, when: number): void =>
        report('mark', name, state.name, (playback.clock - when) / rate);
      const to = { phase: playback.phase, clock: clock + seconds * rate * used };
      this.#nodes[at].pass(
        { phase, clock },
        to,
        params,
        { travel, mark },
        weights[at],
        playback === current,
      );
      if (ends && phase < 1 && playback === current)
        report('end', nameOf(playback.move), state.name, seconds * (1 - used));
    });
    if (current?.ending === 'leave' && current.phase === 1) {
      this.#keep((playback) => playback !== current);
      state.led = false;
    }
    if (state.elapsed >= state.fade) this.#keep((playback) => playback === current);
  }

  apply(rig: Rig, pose: Pose, params: Params): void {
    applyMix(rig, pose, this.#weights(params), (at, own) =>
      this.#nodes[at].apply(own, this.state.playbacks[at], params),
    );
  }

  #fades(): number[] {
    const { playbacks, fade, elapsed } = this.state;
    const done = fade > 0 ? smoothstep(elapsed / fade) : 1;
    const { current } = this;
    return playbacks.map(
      (playback) => playback.held * (1 - done) + (playback === current ? done : 0),
    );
  }

  #weights(params: Params): number[] {
    return this.#fades().map((weight, at) => {
      const { ending, leaving, phase, rate } = this.state.playbacks[at];
      if (ending !== 'leave' || leaving * rate === 0) return weight;
      return (
        weight * smoothstep(((1 - phase) * this.#nodes[at].seconds(params)) / (leaving * rate))
      );
    });
  }

  #keep(wanted: (playback: Playback) => boolean): void {
    const { playbacks } = this.state;
    if (playbacks.every(wanted)) return;
    this.#nodes = this.#nodes.filter((_, at) => wanted(playbacks[at]));
    this.state.playbacks = playbacks.filter(wanted);
  }
}
