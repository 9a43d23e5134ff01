import { choose, chooseFollowUp } from './choose.js';
import { EMPTY_TURN, LOWEST_PRIORITY, SLACK, STAGGER } from './constants.js';
import { draw, drawWhole } from './draw.js';
import { longestPlay } from './layer-planner.js';
import type { Cue, Plan, Routine } from './plan.js';
import {
  clockAt,
  diceOf,
  restSpan,
  setSpeed,
  timeAt,
  type CopyState,
  type LayerState,
  type Span,
} from './state.js';
import * as Stream from './streams.js';
import type { IdleCause, IdleEvent, IdleManner } from './types.js';

export type Tell = (event: IdleEvent) => void;

/** The rules of one layer, applied to the state of one copy at a time. */
export interface Layer {
  /** Turns to a copy. */
  select(copy: CopyState): void;
  /** When it next has something to do. */
  due(): number;
  /** Does the one thing that is due. */
  act(): void;
  interrupt(clip: string, priority: number): void;
  /** Holds a clip, or with an empty name lets go. It waits for interrupts and clips that resist. */
  hold(clip: string): void;
  /** Cuts a wait for the next turn that was for a clip since cut short, or in a slower stage. */
  hurry(): void;
  /** Brings the clock and the rest clip into line with what the copy is doing. */
  settle(): void;
}

export function createLayer({ clips, layers }: Plan, place: number, tell: Tell): Layer {
  const { name, routines, turns, seconds } = layers[place];
  const layer = place ? name : undefined;
  let copy: CopyState;
  let state: LayerState;
  const routine = (): Routine => routines[copy.stage];
  const hasTurns = (): number => routine().loop.longest + turns.slots.length;
  const clock = (): number => clockAt(state, copy.time);

  const due = (): number => {
    if (state.busy) return state.spans[0].end;
    if (state.hold || state.enter) return copy.time;
    const soonest = Math.min(hasTurns() ? state.nextTurn : Infinity, ...state.nextBreaks);
    return Math.max(copy.time, timeAt(state, soonest));
  };

  const show = (type: 'start' | 'rest', span: Span): void => {
    const { clip, cause, rate, repeat, start, end } = span;
    state.spans.unshift(span);
    if (clip)
      tell({
        time: copy.time,
        index: copy.index,
        type,
        name: clip,
        layer,
        cause,
        rate,
        repeat,
        seconds: end - start,
      });
  };

  const hurry = (): void => {
    const latest = state.lastTurn + routine().interval[1];
    const soon = clock() + (state.nextTurn % STAGGER);
    state.nextTurn = Math.min(state.nextTurn, Math.max(latest, soon));
  };

  const stop = (): void => {
    if (!state.busy) return;
    const [{ clip, end }] = state.spans;
    const { cooldown } = clips[clip];
    if (copy.time < end) hurry();
    if (cooldown) copy.cooldown = { ...copy.cooldown, [clip]: copy.time + cooldown };
    state.busy = false;
    tell({ time: copy.time, index: copy.index, type: 'end', name: clip, layer });
  };

  /** Returns the seconds that it will take. */
  const start = (clip: string, cause: IdleCause, priority: number, manner?: IdleManner): number => {
    stop();
    const own = clips[clip];
    const dice = diceOf(state, Stream.MANNER);
    const rate = draw(dice, manner?.rate ?? own.rate ?? 1);
    const repeat = cause === 'hold' ? Infinity : drawWhole(dice, manner?.repeat ?? own.repeat ?? 1);
    const length = (own.seconds * repeat) / rate;
    state.next = manner?.next ?? own.next ?? {};
    state.priority = priority;
    state.busy = true;
    show('start', {
      clip,
      shown: clip,
      cause,
      start: copy.time,
      end: copy.time + length,
      rate,
      repeat,
    });
    return length;
  };

  const play = (cue: Cue | undefined, cause: IdleCause): number => {
    const clip = cue && choose(clips, copy, state, cue);
    return clip ? start(clip, cause, 0, cue) : 0;
  };

  /** Books a timed break for another time, if its range and the other breaks allow. */
  const move = (index: number, to: number): boolean => {
    const { min, max } = seconds.slots[index];
    const gap = to - state.lastBreaks[index];
    const allowed =
      gap + SLACK >= min && gap <= max + SLACK && seconds.allows(state.nextBreaks, index, to);
    if (allowed) state.nextBreaks[index] = to;
    return allowed;
  };

  /** Whether the next `length` seconds are free of timed breaks, once one is put off if need be. */
  const makeRoom = (length: number): boolean => {
    const end = clock() + length;
    const inTheWay = seconds.slots.flatMap(({ longest }, index) =>
      longest && state.nextBreaks[index] + SLACK < end ? index : [],
    );
    return !inTheWay.length || (inTheWay.length < 2 && move(inTheWay[0], end));
  };

  const takeTurn = (): void => {
    const { loop, interval } = routine();
    const left = (state.turns = state.turns.map((turns) => turns - 1));
    const index = left.indexOf(0);
    if (index >= 0) left[index] = turns.book(left, index, diceOf(state, Stream.TURNS));
    const length = play(turns.slots[index], 'break') || play(loop, 'loop') || EMPTY_TURN;
    const wait = draw(diceOf(state, Stream.INTERVAL), interval, loop.timing);
    state.lastTurn = clock();
    state.nextTurn = clock() + Math.max(wait, length);
  };

  const takeBreak = (index: number): void => {
    // The clock is set back to 0, or rounding in its large readings would make tight breaks drift.
    const now = (state.lastBreaks[index] = state.nextBreaks[index]);
    state.offset -= now;
    state.lastTurn -= now;
    state.nextTurn -= now;
    state.lastBreaks = state.lastBreaks.map((start) => start - now);
    state.nextBreaks = state.nextBreaks.map((start) => start - now);
    state.nextBreaks[index] = seconds.book(state.nextBreaks, index, diceOf(state, Stream.SECONDS));
    play(seconds.slots[index], 'break');
  };

  /** Takes a turn or a timed break. The break's range comes first, then the interval's. */
  const idle = (): void => {
    const { loop, interval } = routine();
    const booked = Math.min(...state.nextBreaks);
    const index = state.nextBreaks.indexOf(booked);
    const breakDue = timeAt(state, booked) <= copy.time;
    const since = clock() - state.lastTurn;
    const turnDue =
      !breakDue ||
      state.nextTurn <= clock() + SLACK ||
      (since >= interval[0] && since + seconds.slots[index].longest > interval[1]);
    const longest = Math.max(loop.longest, turns.slots[state.turns.indexOf(1)]?.longest ?? 0);
    if (hasTurns() && turnDue && makeRoom(longest)) takeTurn();
    else if (breakDue || move(index, clock())) takeBreak(index);
    else state.nextTurn = booked;
  };

  const finish = (): void => {
    stop();
    const clip = !state.hold && !state.enter && copy.speed && chooseFollowUp(clips, copy, state);
    if (clip && makeRoom(longestPlay(clips[clip]))) start(clip, 'follow-up', 0);
  };

  /** Whether the clip now playing gives way to this priority. */
  const yieldsTo = (priority: number): boolean =>
    !state.busy ||
    (priority > (clips[state.spans[0].clip].resists ?? 0) && priority >= state.priority);

  return {
    select(chosen): void {
      copy = chosen;
      state = copy.layers[place];
    },
    due,
    hurry,
    act(): void {
      if (state.busy) finish();
      else if (state.hold) start(state.hold, 'hold', LOWEST_PRIORITY);
      else if (state.enter) {
        start(state.enter, 'stage', LOWEST_PRIORITY);
        state.enter = '';
      } else idle();
    },
    interrupt(clip, priority): void {
      if (yieldsTo(priority)) start(clip, 'interrupt', priority);
      else tell({ time: copy.time, index: copy.index, type: 'refuse', name: clip, layer });
    },
    hold(clip): void {
      state.hold = clip;
      if (state.spans[0].cause === 'hold' || (clip && yieldsTo(LOWEST_PRIORITY))) stop();
    },
    settle(): void {
      const [span] = state.spans;
      const claimed = copy.layers.some(
        (other) => other !== state && clips[other.spans[0].clip]?.claims?.includes(name),
      );
      // What it was told to play stops its clock, and no claim cuts that short.
      const ordered = state.busy && state.priority;
      if (claimed && !ordered) stop();
      setSpeed(state, copy.time, claimed || ordered || routine().still ? 0 : copy.speed);
      const rest = claimed && place ? '' : routine().rest;
      if (state.busy || due() <= copy.time + SLACK || (span.cause === 'rest' && span.clip === rest))
        return;
      // The first rest is already under way.
      if (copy.time) state.rest = clockAt(copy, copy.time);
      show('rest', restSpan(rest, copy.time, rest || span.shown));
    },
  };
}
