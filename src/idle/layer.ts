import { arrange, decide, makeRoom, soonestOf, type Moment } from './agenda.js';
import { choose, chooseFollowUp } from './choose.js';
import { EMPTY_TURN, LATE, MIN_PRIORITY, SLACK, STAGGER } from './constants.js';
import { draw, drawWhole } from './sample.js';
import { longestPlay } from './layer-planner.js';
import { NO_CUE, type Cue, type Plan, type Routine } from './plan.js';
import {
  clockAt,
  rngOf,
  restSpan,
  setSpeed,
  Stream,
  timeAt,
  type CopyState,
  type LayerState,
  type Span,
} from './state.js';
import type { IdleCause, IdleEvent } from './types.js';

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
  const plan = layers[place];
  const { name, routines, turns, seconds } = plan;
  const layer = place ? name : undefined;
  let copy: CopyState;
  let state: LayerState;
  const routine = (): Routine => routines[copy.stage];
  const hasTurns = (): boolean => routine().loop.longest > 0 || turns.slots.length > 0;
  const clock = (): number => clockAt(state, copy.time);
  const moment = (): Moment => ({ plan, routine: routine(), state, now: clock() });

  const due = (): number => {
    if (state.busy) return Math.max(copy.time, state.spans[0].end);
    if (state.hold || state.enter) return copy.time;
    const soonest = Math.min(hasTurns() ? state.nextTurn : Infinity, ...state.nextBreaks);
    return Math.max(copy.time, timeAt(state, soonest));
  };

  const show = (type: 'start' | 'rest', span: Span): void => {
    const { clip, cause, rate, repeat, start, end } = span;
    // Calls can follow each other without end between steps, and only the last is ever shown.
    const [last] = state.spans;
    if (last.start === start && (last.cause === 'interrupt' || last.cause === 'hold')) {
      state.spans.shift();
    }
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
  const start = (clip: string, cause: IdleCause, priority: number, cue?: Cue): number => {
    stop();
    const own = clips[clip];
    const rng = rngOf(state, Stream.MANNER);
    const rate = draw(rng, cue?.rate ?? own.rate ?? 1);
    const repeat = cause === 'hold' ? Infinity : drawWhole(rng, cue?.repeat ?? own.repeat ?? 1);
    const length = (own.seconds * repeat) / rate;
    state.cue = cue?.id ?? NO_CUE;
    state.mayFollowUp = true;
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

  /** Plays one of the loop's clips that are sure to end in time, if any can play. */
  const playLoop = (within: number): number => {
    const { loop } = routine();
    if (loop.longest <= within) return play(loop, 'loop');
    const choices = loop.choices.filter((_, index) => loop.lengths[index] <= within);
    return play({ ...loop, choices }, 'loop');
  };

  const takeTurn = (within: number): void => {
    const { loop, interval } = routine();
    const left = state.turns.map((turns) => turns - 1);
    const index = left.some((turns) => turns <= 0) ? soonestOf(left) : -1;
    if (index >= 0) {
      left[index] = 0;
      left[index] = turns.book(left, index, rngOf(state, Stream.TURNS));
    }
    const length = play(turns.slots[index], 'break') || playLoop(within);
    if (!length && index < 0 && within < Infinity) {
      // Every clip that would fit is ruled out, so the turn waits for the timed break after all.
      state.nextTurn = Math.min(...state.nextBreaks);
      return;
    }
    state.turns = left;
    state.turnsSince = state.turnsSince.map((since, other) => (other === index ? 0 : since + 1));
    const wait = draw(rngOf(state, Stream.INTERVAL), interval, loop.timing);
    state.lastTurn = clock();
    state.nextTurn = clock() + Math.max(wait, length || EMPTY_TURN);
  };

  const takeBreak = (index: number): void => {
    if (state.nextBreaks[index] + LATE < clock()) state.nextBreaks[index] = clock();
    state.delays[index] = 0;
    // The clock is set back to 0, or rounding in its large readings would make tight breaks drift.
    const now = state.nextBreaks[index];
    state.lastBreaks[index] = now;
    state.offset -= now;
    state.lastTurn -= now;
    state.nextTurn -= now;
    state.lastBreaks = state.lastBreaks.map((start) => start - now);
    state.nextBreaks = state.nextBreaks.map((start) => start - now);
    state.nextBreaks[index] = seconds.book(state.nextBreaks, index, rngOf(state, Stream.SECONDS));
    play(seconds.slots[index], 'break');
  };

  /** Takes a turn or a timed break, or lets the turn wait for the break. */
  const idle = (): void => {
    const index = soonestOf(state.nextBreaks);
    const booked = state.nextBreaks[index] ?? Infinity;
    const isBreakDue = timeAt(state, booked) <= copy.time;
    const action = hasTurns() ? decide(moment(), isBreakDue) : { timedBreak: index };
    if (!action) state.nextTurn = booked;
    else if ('timedBreak' in action) takeBreak(action.timedBreak);
    else takeTurn(action.turnWithin);
  };

  /** A break that is waiting its turn also waits for a follow-up, unless that only comes round again. */
  const hasRoomFor = (followUp: string): boolean =>
    makeRoom(moment(), longestPlay(clips[followUp])) ||
    (!seconds.isLasting && state.spans[0].cause !== 'follow-up' && !state.priority);

  const finish = (): void => {
    stop();
    const isIdling = !state.hold && !state.enter && copy.speed > 0;
    const clip = isIdling ? chooseFollowUp(clips, plan, copy, state) : undefined;
    if (clip && hasRoomFor(clip)) start(clip, 'follow-up', 0);
    else if (hasTurns() && seconds.slots.length) arrange(moment());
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
      else if (state.hold) start(state.hold, 'hold', MIN_PRIORITY);
      else if (state.enter) {
        start(state.enter, 'stage', MIN_PRIORITY);
        state.enter = '';
      } else idle();
    },
    interrupt(clip, priority): void {
      if (yieldsTo(priority)) start(clip, 'interrupt', priority);
      else tell({ time: copy.time, index: copy.index, type: 'refuse', name: clip, layer });
    },
    hold(clip): void {
      state.hold = clip;
      if (state.spans[0].cause === 'hold' || (clip && yieldsTo(MIN_PRIORITY))) stop();
    },
    settle(): void {
      const [span] = state.spans;
      const claimed = copy.layers.some(
        (other) => other !== state && clips[other.spans[0].clip]?.claims?.includes(name),
      );
      // What it was told to play stops its clock, and no claim cuts that short.
      const ordered = state.busy && state.priority > 0;
      if (claimed && !ordered) stop();
      setSpeed(state, copy.time, claimed || ordered || routine().still ? 0 : copy.speed);
      const rest = claimed && place ? '' : routine().rest;
      if (state.busy || due() <= copy.time + SLACK || (span.cause === 'rest' && span.clip === rest))
        return;
      // The first rest is already under way.
      if (rest && copy.time > state.createdAt) state.rest = clockAt(copy, copy.time);
      show('rest', restSpan(rest, copy.time, rest || span.shown));
    },
  };
}
