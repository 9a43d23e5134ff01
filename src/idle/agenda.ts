/**
 * Fits a layer's turns and its timed breaks round each other. A break's range comes first, then the
 * interval, then the time that the break drew. All times are on the layer's clock.
 */
import { clamp } from '../core/math/scalar.js';
import { deadEndAt, type DeadEnd } from './clearance.js';
import { EMPTY_TURN, MIN_SEAMS, SLACK } from './constants.js';
import { LOOP, type Cue, type LayerPlan, type Routine } from './plan.js';
import type { LayerState } from './state.js';

/** A layer at a moment when nothing is playing. */
export interface Moment {
  readonly plan: LayerPlan;
  readonly routine: Routine;
  readonly state: LayerState;
  readonly now: number;
}

/** A turn, which may have to end within so many seconds; a timed break; or neither yet. */
export type Action = { readonly turnWithin: number } | { readonly timedBreak: number } | undefined;

const TURN = { turnWithin: Infinity };

/** The place of the earliest booking; among equals, the first. */
export function soonestOf(bookings: readonly number[]): number {
  return bookings.indexOf(Math.min(...bookings));
}

/** The break that takes the next turn, if one does. */
export function breakOnNextTurn({ turns }: LayerPlan, state: LayerState): Cue | undefined {
  const index = soonestOf(state.turns);
  return state.turns[index] <= 1 ? turns.slots[index] : undefined;
}

function longestTurn({ plan, routine, state }: Moment): number {
  return Math.max(routine.loop.longest, breakOnNextTurn(plan, state)?.longest ?? 0);
}

function isInRange({ plan, state }: Moment, index: number, start: number): boolean {
  const { min, max } = plan.seconds.slots[index];
  const gap = start - state.lastBreaks[index];
  return gap + SLACK >= min && gap <= max + SLACK;
}

function canMove(moment: Moment, index: number, to: number): boolean {
  const { plan, state } = moment;
  return isInRange(moment, index, to) && plan.seconds.allows(state.nextBreaks, index, to);
}

/** Books a timed break for another time, if its range and the other breaks allow. */
function move(moment: Moment, index: number, to: number): boolean {
  const allowed = canMove(moment, index, to);
  if (allowed) moment.state.nextBreaks[index] = to;
  return allowed;
}

/** Puts off every break before `end`, and those that they then run into; or none, if any cannot be. */
function putOffUntil(moment: Moment, end: number): boolean {
  const { plan, state } = moment;
  const starts = [...state.nextBreaks];
  const moved: number[] = [];
  for (const index of [...starts.keys()].sort((a, b) => starts[a] - starts[b])) {
    if (starts[index] + SLACK >= end) break;
    starts[index] = end;
    end += plan.seconds.slots[index].length;
    moved.push(index);
  }
  const fits = (index: number): boolean =>
    isInRange(moment, index, starts[index]) && plan.seconds.allows(starts, index, starts[index]);
  if (!moved.every(fits)) return false;
  state.delays = starts.map(
    (start, index) => state.delays[index] + start - state.nextBreaks[index],
  );
  state.nextBreaks = starts;
  return true;
}

/** A turn is given room for its longest clip. Breaks take back what it did not use. */
function bringBack(moment: Moment): void {
  const { state, now } = moment;
  const { delays, nextBreaks } = state;
  delays.forEach((delay, index) => {
    const booked = nextBreaks[index];
    const wanted = Math.max(now, booked - delay);
    if (wanted < booked && move(moment, index, wanted)) delays[index] -= booked - wanted;
  });
}

/** The timed breaks that start before `end`. An empty one only keeps room for a turn. */
function breaksBefore({ plan, state }: Moment, end: number): number[] {
  return plan.seconds.slots.flatMap(({ longest }, index) =>
    longest && state.nextBreaks[index] + SLACK < end ? index : [],
  );
}

/** Whether the next `length` seconds are free of timed breaks, once one is put off if need be. */
export function makeRoom(moment: Moment, length: number): boolean {
  const end = moment.now + length;
  const inTheWay = breaksBefore(moment, end);
  return !inTheWay.length || (inTheWay.length < 2 && move(moment, inTheWay[0], end));
}

/** The first time from `start` at which `length` seconds are free, with no break moved. */
function firstOpening({ plan, state }: Moment, start: number, length: number): number {
  const spans = plan.seconds.slots
    .map(({ longest }, index) => ({
      from: state.nextBreaks[index],
      to: state.nextBreaks[index] + longest,
    }))
    .sort((a, b) => a.from - b.from);
  return spans.reduce(
    (at, { from, to }) => (from + SLACK < at + length ? Math.max(at, to) : at),
    start,
  );
}

/** Moves the next turn within its interval, so that it and those after it miss the breaks. */
function steerTurn(moment: Moment, earliest: number, latest: number): boolean {
  const { plan, routine, state } = moment;
  const [min, max] = routine.interval;
  const length = longestTurn(moment);
  const rhythm = { min: Math.max(min, length, EMPTY_TURN), max: Math.max(max, length), length };
  const deadEndsAt = (start: number): DeadEnd[] =>
    plan.seconds.slots.flatMap(({ longest }, index) => {
      const found = longest && deadEndAt(start, rhythm, state.nextBreaks[index], longest);
      return found ? [found] : [];
    });
  const wanted = Math.max(earliest, state.nextTurn);
  for (const side of ['to', 'from'] as const) {
    let start = wanted;
    while (start >= earliest - SLACK && start <= latest + SLACK) {
      const [deadEnd] = deadEndsAt(start);
      if (!deadEnd) {
        state.nextTurn = start;
        return true;
      }
      start = deadEnd[side];
    }
  }
  return false;
}

/** Looks ahead as a clip ends, so that no break pushes a turn past its interval. */
export function arrange(moment: Moment): void {
  const { plan, routine, state, now } = moment;
  bringBack(moment);
  const turn = Math.max(now, state.nextTurn);
  const earliest = clamp(state.lastTurn + routine.interval[0], now, turn);
  const latest = state.lastTurn + routine.interval[1];
  const index = soonestOf(state.nextBreaks);
  const booked = state.nextBreaks[index];
  const { longest } = plan.seconds.slots[index];
  const length = longestTurn(moment);
  if (latest + SLACK < now || !longest || plan.isOverbooked) return;
  const clash = Math.min(booked, turn);
  const isClashing = booked + SLACK < turn + length && turn + SLACK < booked + longest;
  const before = latest - longest;
  if (routine.givesWay[index]) {
    const isAlone = breaksBefore(moment, booked + longest + length).length < 2;
    if (!isClashing || (isAlone && clash <= before + SLACK)) return;
    if (!isAlone && firstOpening(moment, turn, length) <= latest + SLACK) return;
    if (clash >= earliest && canMove(moment, index, clash + length)) return;
  }
  if (steerTurn(moment, earliest, latest) || !isClashing) return;
  // The turn cannot make way, so the break goes before it or after it, whichever is nearer.
  const goBefore = (): boolean => before + SLACK >= now && move(moment, index, before);
  const goAfter = (): boolean =>
    length + longest <= routine.interval[1] + SLACK && putOffUntil(moment, turn + length);
  const ways = booked - before < turn + length - booked ? [goBefore, goAfter] : [goAfter, goBefore];
  ways.some((go) => go());
}

/** For a break that turns seldom meet: it lets each through, as far as its range allows. */
function giveWay(moment: Moment, index: number, isDue: boolean): Action {
  const { plan, routine, state, now } = moment;
  const [min, max] = routine.interval;
  const since = now - state.lastTurn;
  const isTurnDue =
    !isDue ||
    state.nextTurn <= now + SLACK ||
    (since >= min && since + plan.seconds.slots[index].longest > max);
  if (isTurnDue && makeRoom(moment, longestTurn(moment))) return TURN;
  return isDue || move(moment, index, now) ? { timedBreak: index } : undefined;
}

/**
 * For a break that would drift to its maximum if it gave way. It takes the nearest seam between two
 * turns where its range holds enough of them to vary, and otherwise the very time that it drew.
 */
function keepTime(moment: Moment, index: number, isDue: boolean): Action {
  const { plan, routine, state, now } = moment;
  const { min, max, longest } = plan.seconds.slots[index];
  const length = longestTurn(moment);
  const isTurnDue = !isDue || state.nextTurn <= now + SLACK;
  if (isTurnDue && !breaksBefore(moment, now + length).length) return TURN;
  const since = now - state.lastTurn;
  const isStarved = isTurnDue && since > Math.max(routine.interval[1], length) + max;
  if (isStarved && putOffUntil(moment, now + length)) return TURN;
  if (isDue) return { timedBreak: index };
  const wait = state.nextBreaks[index] - now;
  if (since + wait + longest <= routine.interval[1] + SLACK) return undefined;

  const leeway = (max - min) / MIN_SEAMS;
  const cue = breakOnNextTurn(plan, state) ?? routine.loop;
  const shortest = cue.id === LOOP ? Math.min(...cue.lengths) : cue.longest;
  const hasSeams = shortest <= leeway;
  const untilDrawn = wait - state.delays[index];
  const isNearest = untilDrawn < cue.remainder;
  if (hasSeams && isNearest && move(moment, index, now)) return { timedBreak: index };
  if (hasSeams && length - untilDrawn <= leeway && putOffUntil(moment, now + length)) return TURN;
  const isFreeToChoose = (routine.loop.pick ?? 'random') === 'random';
  if (leeway && isFreeToChoose && shortest <= wait) return { turnWithin: wait };
  if (hasSeams && wait <= leeway && move(moment, index, now)) return { timedBreak: index };
  return hasSeams && putOffUntil(moment, now + length) ? TURN : undefined;
}

/** What to play, now that a turn or the soonest timed break is due. `isDue` says if the break is. */
export function decide(moment: Moment, isDue: boolean): Action {
  const { plan, routine, state } = moment;
  const index = soonestOf(state.nextBreaks);
  if (index < 0) return TURN;
  if (plan.isOverbooked) {
    return isDue && state.nextBreaks[index] <= state.nextTurn ? { timedBreak: index } : TURN;
  }
  return (routine.givesWay[index] ? giveWay : keepTime)(moment, index, isDue);
}
