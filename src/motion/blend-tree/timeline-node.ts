import { clamp, lerp, smoothstep } from '../../core/math/scalar.js';
import type { Rig } from '../rig.js';
import type { Pose } from '../skeleton/pose.js';
import { applyMix } from './mix-node.js';
import {
  eachLap,
  withinLap,
  type Cursor,
  type MoveNode,
  type Params,
  type Passage,
} from './node.js';

interface Slot {
  readonly start: number;
  readonly end: number;
}

function cursorIn({ start, end }: Slot, time: number, clock: number): Cursor {
  return { phase: end > start ? clamp((time - start) / (end - start), 0, 1) : 1, clock };
}

/** Moves in sequence, cross-fading for `overlap` seconds; or with no `overlap`, all at once. */
export class TimelineNode implements MoveNode {
  readonly #rig: Rig;
  readonly #parts: readonly MoveNode[];
  readonly #overlap: number | undefined;

  constructor(rig: Rig, parts: readonly MoveNode[], overlap: number | undefined) {
    this.#rig = rig;
    this.#parts = parts;
    this.#overlap = overlap;
  }

  seconds(params: Params): number {
    return Math.max(...this.#slots(params).map(({ end }) => end));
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

  apply(pose: Pose, at: Cursor, params: Params): void {
    const slots = this.#slots(params);
    const time = withinLap(at.phase) * this.seconds(params);
    const applyPart = (part: number, onto: Pose): void =>
      this.#parts[part].apply(onto, cursorIn(slots[part], time, at.clock), params);
    if (this.#overlap === undefined) slots.forEach((_, part) => applyPart(part, pose));
    else applyMix(this.#rig, pose, this.#fades(slots, time), applyPart);
  }

  pass(
    from: Cursor,
    to: Cursor,
    params: Params,
    passage: Passage,
    weight: number,
    heard: boolean,
  ): void {
    const slots = this.#slots(params);
    const seconds = this.seconds(params);
    eachLap(from, to, 1, (first, last) => {
      const [early, late] = [first.phase * seconds, last.phase * seconds];
      const shares =
        this.#overlap === undefined
          ? this.#uncovered(params)
          : this.#fades(slots, (early + late) / 2);
      slots.forEach((slot, part) => {
        const [start, end] = [Math.max(early, slot.start), Math.min(late, slot.end)].map((time) =>
          cursorIn(slot, time, lerp(first.clock, last.clock, (time - early) / (late - early))),
        );
        if (start.phase < end.phase)
          this.#parts[part].pass(start, end, params, passage, weight * shares[part], heard);
      });
    });
  }

  inStep(): undefined {
    return undefined;
  }

  strideAt(): undefined {
    return undefined;
  }

  #slots(params: Params): Slot[] {
    let before: Slot = { start: 0, end: 0 };
    return this.#parts.map((part) => {
      const seconds = part.seconds(params);
      if (this.#overlap === undefined) return { start: 0, end: seconds };
      const start =
        before.end - Math.min(this.#overlap, seconds / 2, (before.end - before.start) / 2);
      return (before = { start, end: start + seconds });
    });
  }

  /** Each part's weight at a time in a sequence. */
  #fades(slots: readonly Slot[], time: number): number[] {
    const current = Math.max(
      0,
      slots.findLastIndex(({ start }) => start <= time),
    );
    const overlap = current ? slots[current - 1].end - slots[current].start : 0;
    const share = overlap > 0 ? smoothstep((time - slots[current].start) / overlap) : 1;
    return slots.map((_, part) =>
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
