import type { MotionEvent } from '../events.js';
import { lerp, smoothstep } from '../../core/math/scalar.js';
import { MIN_WEIGHT, type Mixing } from '../blend-tree/mixing.js';
import type { Move } from '../blend-tree/move.js';
import type { MoveNode, Params, Passage } from '../blend-tree/node.js';
import type { Gait } from '../locomotion/gait.js';
import type { Slot } from '../sampler/sampler.js';

/** One playing of a move. */
export interface Playback {
  readonly move: string | Move;
  /** What it does at its end: go round again, hold its last frame, or give way to what is under it. */
  ending: 'loop' | 'hold' | 'leave';
  /** Seconds over which it gives way, if it leaves. */
  readonly leaving: number;
  /** Whether a clip that does not end as it starts is made to. */
  readonly isSeamless?: boolean;
  rate: number;
  phase: number;
  clock: number;
  /** Where it was a step ago. */
  lastPhase: number;
  lastClock: number;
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

/** Working space, so that a step allocates nothing. No value in it outlives a call. */
const work = { from: { phase: -0, clock: -0 }, to: { phase: -0, clock: -0 } };

/** What a step gives every layer. */
export interface Stepping {
  seconds: number;
  /** Times the pace of gaits, whose strides shorten to match. Below 0, they play backward. */
  cadence: number;
  readonly params: Params;
  readonly travel: Passage['travel'];
  readonly report: Report;
}

/** The moves that play on one layer: the newest, and any that it is still fading from. */
export class Layer {
  readonly state: LayerState;
  #nodes: MoveNode[];
  #passage: Passage | undefined;

  constructor(state: LayerState, nodes: MoveNode[] = []) {
    this.state = state;
    this.#nodes = nodes;
  }

  get current(): Playback | undefined {
    const { led, playbacks } = this.state;
    return led ? playbacks[playbacks.length - 1] : undefined;
  }

  /** How far through a stride its newest move is, if that walks. */
  get stride(): number | undefined {
    return this.current && this.#nodes.at(-1)?.strideAt(this.current.phase);
  }

  /** If it plays gaits: the parameter that holds their speed. */
  get pacedBy(): string | undefined {
    return this.current && this.#nodes[this.#nodes.length - 1].pacedBy;
  }

  /** Whether nothing on it fades or is about to, so that its weights hold through a step. */
  get isSteady(): boolean {
    const { playbacks, led, elapsed, fade } = this.state;
    if (!playbacks.length) return true;
    return playbacks.length === 1 && led && elapsed >= fade && playbacks[0].ending !== 'leave';
  }

  /** Of its newest move over the ground, in model units a second. */
  speed(params: Params): number {
    return this.#nodes.at(-1)?.speed(params) ?? 0;
  }

  /** Those of its moves that give anything. */
  heard(params: Params): (readonly [Playback, MoveNode])[] {
    const all = this.#nodes.map((node, at) => [this.state.playbacks[at], node] as const);
    return all.filter(([{ ending }, node]) => ending !== 'loop' || !node.isSilent?.(params));
  }

  /** Fades from whatever mix it shows now, so that cutting a fade short makes no jump. */
  change(fade: number, next?: readonly [Playback, MoveNode]): void {
    const { state } = this;
    for (const playback of state.playbacks) playback.held = this.#fadeOf(playback);
    this.#keep(({ held }) => fade > 0 && held > 0);
    Object.assign(state, { fade, elapsed: 0, led: Boolean(next) });
    if (!next) return;
    state.playbacks.push(next[0]);
    this.#nodes.push(next[1]);
  }

  /** Moves on, and lays its travel over `travel`. */
  advance(stepping: Stepping): void {
    const { seconds, params, travel } = stepping;
    const { state, current } = this;
    const { playbacks } = state;
    if (!playbacks.length) return;
    state.elapsed = Math.min(state.fade, state.elapsed + seconds);
    if (travel) {
      let cover = 0;
      for (let at = 0; at < playbacks.length; at++)
        cover += this.#weightOf(at, params) * this.#nodes[at].cover(params);
      for (let axis = 0; axis < 3; axis++) travel[axis] *= 1 - cover;
    }
    for (let at = 0; at < playbacks.length; at++) this.#play(at, stepping);
    if (!this.isSteady) this.#dropEnded(current);
  }

  /** Lays its moves over a pose, as they were a share of the last step `back`. */
  apply(pose: Slot, mixing: Mixing, params: Params, back: number): void {
    const { playbacks } = this.state;
    const cursor = work.to;
    if (!playbacks.length) return;
    for (let at = 0; at < playbacks.length; at++) {
      if (this.#nodes[at].isSilent?.(params)) continue;
      const weight = this.#weightOf(at, params);
      if (!(weight >= MIN_WEIGHT)) continue;
      cursor.phase = lerp(playbacks[at].phase, playbacks[at].lastPhase, back);
      cursor.clock = lerp(playbacks[at].clock, playbacks[at].lastClock, back);
      this.#nodes[at].apply(mixing.part(pose, weight), cursor, params);
    }
    mixing.finish(pose);
  }

  /** Adds what its moves have the feet do, to what the layers over it have left. */
  readGait(gait: Gait, params: Params, cadence: number): void {
    const { playbacks } = this.state;
    const left = 1 - gait.covered;
    for (let at = 0; at < playbacks.length && left > MIN_WEIGHT; at++) {
      const { phase, rate, ending } = playbacks[at];
      const node = this.#nodes[at];
      const pace = ending !== 'loop' && phase >= 1 ? 0 : rate * (this.#isGait(at) ? cadence : 1);
      const cycles = pace / (node.seconds(params) || Infinity);
      node.readGait(gait, phase, cycles, params, left * this.#weightOf(at, params));
    }
  }

  /** Moves its gaits on by a share of a stride, as if they had been there a step ago too. */
  shiftStride(strides: number): void {
    const { playbacks } = this.state;
    for (let at = 0; at < playbacks.length; at++) {
      if (this.#isGait(at)) playbacks[at].lastPhase = playbacks[at].phase += strides;
    }
  }

  #isGait(at: number): boolean {
    return this.#nodes[at].pacedBy !== undefined && this.state.playbacks[at].ending === 'loop';
  }

  #play(at: number, stepping: Stepping): void {
    const { seconds, params, travel, report } = stepping;
    const playback = this.state.playbacks[at];
    const node = this.#nodes[at];
    const { phase, clock, rate, ending } = playback;
    playback.lastPhase = phase;
    playback.lastClock = clock;
    if (ending === 'loop' && node.isSilent?.(params)) return;
    const cadence = this.#isGait(at) ? stepping.cadence : 1;
    const cycles = rate ? Math.min(1, (seconds * rate) / node.seconds(params)) * cadence : 0;
    const ends = ending !== 'loop' && phase + cycles > 1 - 1e-9;
    const used = ends && cycles ? Math.min(1, (1 - phase) / cycles) : 1;
    const weight = travel ? this.#weightOf(at, params) / Math.abs(cadence) : 0;
    playback.phase = ends ? 1 : phase + cycles;
    playback.clock += seconds * rate;
    const isCurrent = playback === this.current;
    if (travel || node.hasMarks) {
      const { from, to } = work;
      from.phase = Math.min(phase, playback.phase);
      from.clock = clock;
      to.phase = Math.max(phase, playback.phase);
      to.clock = clock + seconds * rate * used;
      node.pass(
        from,
        to,
        params,
        (this.#passage ??= this.#createPassage(stepping)),
        weight,
        isCurrent,
      );
    }
    if (ends && phase < 1 && isCurrent)
      report('end', nameOf(playback.move), this.state.name, seconds * (1 - used));
  }

  /** Only the newest move is heard. */
  #createPassage({ travel, report }: Stepping): Passage {
    const mark = (name: string, when: number): void => {
      const { clock, rate } = this.state.playbacks[this.state.playbacks.length - 1];
      report('mark', name, this.state.name, (clock - when) / rate);
    };
    return { travel, mark };
  }

  #dropEnded(current: Playback | undefined): void {
    const { state } = this;
    if (current?.ending === 'leave' && current.phase === 1) {
      this.#keep((playback) => playback !== current);
      state.led = false;
    }
    if (state.elapsed >= state.fade) this.#keep((playback) => playback === current);
  }

  #fadeOf(playback: Playback): number {
    const { fade, elapsed } = this.state;
    const done = fade > 0 ? smoothstep(elapsed / fade) : 1;
    return playback.held * (1 - done) + (playback === this.current ? done : 0);
  }

  #weightOf(at: number, params: Params): number {
    const playback = this.state.playbacks[at];
    const { ending, leaving, phase, rate } = playback;
    const weight = this.#fadeOf(playback);
    if (ending !== 'leave' || leaving * rate === 0) return weight;
    return weight * smoothstep(((1 - phase) * this.#nodes[at].seconds(params)) / (leaving * rate));
  }

  #keep(wanted: (playback: Playback) => boolean): void {
    const { playbacks } = this.state;
    if (playbacks.every(wanted)) return;
    this.#nodes = this.#nodes.filter((_, at) => wanted(playbacks[at]));
    this.state.playbacks = playbacks.filter(wanted);
  }
}
