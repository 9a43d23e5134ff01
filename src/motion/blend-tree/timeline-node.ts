import { clamp, lerp, smoothstep } from '../../core/math/scalar.js';
import type { Gait } from '../locomotion/gait.js';
import type { Sampler, Slot } from '../sampler/sampler.js';
import { MIN_WEIGHT, Mixing } from './mixing.js';
import {
  eachLap,
  withinLap,
  type Cursor,
  type MoveNode,
  type Params,
  type Passage,
} from './node.js';

interface Span {
  readonly start: number;
  readonly end: number;
}

function cursorIn({ start, end }: Span, time: number, clock: number): Cursor {
  return { phase: end > start ? clamp((time - start) / (end - start), 0, 1) : 1, clock };
}

/** Moves in sequence, cross-fading for `overlap` seconds; or with no `overlap`, all at once. */
export class TimelineNode implements MoveNode {
  readonly hasMarks: boolean;
  readonly #mixing: Mixing;
  readonly #parts: readonly MoveNode[];
  readonly #overlap: number | undefined;

  constructor(sampler: Sampler, parts: readonly MoveNode[], overlap: number | undefined) {
    this.hasMarks = parts.some(({ hasMarks }) => hasMarks);
    this.#mixing = new Mixing(sampler);
    this.#parts = parts;
    this.#overlap = overlap;
  }

  seconds(params: Params): number {
    return Math.max(...this.#spans(params).map(({ end }) => end));
  }

  speed(params: Params): number {
    const covered = this.#parts.reduce(
      (sum, part) => sum + part.speed(params) * part.seconds(params),
      0,
    );
    return covered / this.seconds(params) || 0;
  }

  cover(params: Params): number {
    return Math.max(...this.#parts.map((part) => part.cover(params)));
  }

  apply(pose: Slot, at: Cursor, params: Params): void {
    const spans = this.#spans(params);
    const time = withinLap(at.phase) * this.seconds(params);
    const applyPart = (part: number, onto: Slot): void =>
      this.#parts[part].apply(onto, cursorIn(spans[part], time, at.clock), params);
    if (this.#overlap === undefined) return spans.forEach((_, part) => applyPart(part, pose));
    this.#fades(spans, time).forEach((weight, part) => {
      if (weight >= MIN_WEIGHT) applyPart(part, this.#mixing.part(pose, weight));
    });
    this.#mixing.finish(pose);
  }

  pass(
    from: Cursor,
    to: Cursor,
    params: Params,
    passage: Passage,
    weight: number,
    heard: boolean,
  ): void {
    const spans = this.#spans(params);
    const seconds = this.seconds(params);
    eachLap(from, to, 1, (first, last) => {
      const [early, late] = [first.phase * seconds, last.phase * seconds];
      const shares =
        this.#overlap === undefined
          ? this.#uncovered(params)
          : this.#fades(spans, (early + late) / 2);
      spans.forEach((span, part) => {
        const [start, end] = [Math.max(early, span.start), Math.min(late, span.end)].map((time) =>
          cursorIn(span, time, lerp(first.clock, last.clock, (time - early) / (late - early))),
        );
        if (start.phase < end.phase)
          this.#parts[part].pass(start, end, params, passage, weight * shares[part], heard);
      });
    });
  }

  readGait(gait: Gait, phase: number, rate: number, params: Params, weight: number): void {
    const spans = this.#spans(params);
    const seconds = this.seconds(params);
    const time = withinLap(phase) * seconds;
    const shares = this.#overlap === undefined ? this.#uncovered(params) : this.#fades(spans, time);
    spans.forEach((span, part) => {
      const own = time < span.end ? (rate * seconds) / (span.end - span.start) : 0;
      const at = cursorIn(span, time, 0).phase;
      this.#parts[part].readGait(gait, at, own, params, weight * shares[part]);
    });
  }

  inStep(): undefined {
    return undefined;
  }

  strideAt(): undefined {
    return undefined;
  }

  #spans(params: Params): Span[] {
    let before: Span = { start: 0, end: 0 };
    return this.#parts.map((part) => {
      const seconds = part.seconds(params);
      if (this.#overlap === undefined) return { start: 0, end: seconds };
      const start =
        before.end - Math.min(this.#overlap, seconds / 2, (before.end - before.start) / 2);
      return (before = { start, end: start + seconds });
    });
  }

  /** Each part's weight at a time in a sequence. */
  #fades(spans: readonly Span[], time: number): number[] {
    const current = Math.max(
      0,
      spans.findLastIndex(({ start }) => start <= time),
    );
    const overlap = current ? spans[current - 1].end - spans[current].start : 0;
    const share = overlap > 0 ? smoothstep((time - spans[current].start) / overlap) : 1;
    return spans.map((_, part) =>
      part === current ? share : part === current - 1 ? 1 - share : 0,
    );
  }

  /** How much of each part's travel the later parts leave. */
  #uncovered(params: Params): number[] {
    const covers = this.#parts.map((part) => part.cover(params));
    return covers.map((_, part) =>
      covers.slice(part + 1).reduce((left, cover) => left * (1 - cover), 1),
    );
  }
}
