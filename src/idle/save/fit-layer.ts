/** Fits one layer's saved state to edited rules and artwork. What no edit bears on is left as it is. */
import { quote } from '../../core/error.js';
import type { RestoreReport } from '../../core/sim/restoring.js';
import { SLACK } from '../constants.js';
import { BODY, LOOP, NO_CUE, type Plan } from '../plan.js';
import { draw } from '../sample.js';
import { clockAt, restSpan, rngOf, Stream, type CopyState, type LayerState } from '../state.js';
import { isSameList, matchBreaks, type BreakLayout, type LayerLayout } from './layout.js';
import { isInRange, rebook, type Booking } from './rebook.js';

export type Note = (outcome: keyof RestoreReport, what: string) => void;
type Unit = 'turns' | 'seconds';

/** The function that it returns takes a copy whose `time` is now. */
export function createLayerFitter(
  plan: Plan,
  place: number,
  saved: LayerLayout,
  layout: LayerLayout,
  note: Note,
): (state: LayerState, copy: CopyState) => LayerState {
  const layer = plan.layers[place];
  const where = layer.name === BODY ? '' : ` of the layer ${quote(layer.name)}`;
  const noteBreak = (outcome: keyof RestoreReport, { id, clips }: BreakLayout): void => {
    // The loop's id marks a slot that only keeps room for a turn.
    if (id !== LOOP) note(outcome, `the break ${clips.map(quote).join(' or ') || id}${where}`);
  };
  const origins = {
    turns: matchBreaks(saved.turns, layout.turns),
    seconds: matchBreaks(saved.seconds, layout.seconds),
  };
  /** Today's id for each saved cue that remains. */
  const cueIds = new Map([[LOOP, LOOP]]);
  for (const unit of ['turns', 'seconds'] as const) {
    layout[unit].forEach((cue, index) => {
      if (origins[unit][index] < 0) noteBreak('fresh', cue);
      else cueIds.set(saved[unit][origins[unit][index]].id, cue.id);
    });
    for (const cue of saved[unit]) if (!cueIds.has(cue.id)) noteBreak('dropped', cue);
  }
  const isGone = (clip: string): boolean => clip !== '' && !Object.hasOwn(plan.clips, clip);

  const fitCues = (state: LayerState): void => {
    state.cue = cueIds.get(state.cue) ?? NO_CUE;
    const picks: LayerState['picks'] = {};
    for (const [was, id] of cueIds) if (state.picks[was]) picks[id] = state.picks[was];
    state.picks = picks;
  };

  /** Returns whether the clip under way now ends sooner. */
  const fitClips = (state: LayerState, now: number): boolean => {
    for (const order of ['hold', 'enter'] as const) {
      if (!isGone(state[order])) continue;
      note('dropped', `the clip ${quote(state[order])}${where}`);
      state[order] = '';
    }
    const [span] = state.spans;
    const wasBusy = state.busy;
    if (isGone(span.shown)) {
      if (span.clip) note('dropped', `the clip ${quote(span.clip)}${where}`);
      state.spans = [restSpan('', now, '')];
      state.busy = false;
      return wasBusy;
    }
    if (!wasBusy) return false;
    const end = span.start + (plan.clips[span.clip].seconds * span.repeat) / span.rate;
    if (end === span.end) return false;
    note('adjusted', `the length of the clip ${quote(span.clip)}${where}`);
    state.spans = [{ ...span, end: Math.max(now, end) }];
    return end < span.end;
  };

  const fitTurn = (state: LayerState, copy: CopyState, isCutShort: boolean): void => {
    const stage = plan.stages[copy.stage].name;
    const interval = layout.intervals[stage];
    const isEdited = !isSameList(interval, saved.intervals[stage]);
    if (!Array.isArray(interval) || !(isEdited || isCutShort)) return;
    const {
      loop,
      interval: [min, max],
    } = layer.routines[copy.stage];
    const now = clockAt(state, copy.time);
    const earliest = state.picks[LOOP] ? state.lastTurn + min : state.lastTurn;
    const latest = state.lastTurn + max;
    const isWaiting = state.busy || state.nextTurn >= now;
    if (isWaiting && state.nextTurn + SLACK >= earliest && state.nextTurn <= latest + SLACK) return;
    const rng = rngOf(state, Stream.INTERVAL);
    if (latest >= now) state.nextTurn = draw(rng, [Math.max(now, earliest), latest]);
    // An overdue turn follows the clip under way. With none, copies spread out as they did at first.
    else state.nextTurn = state.busy ? now : now + rng() * (max || loop.longest);
    if (isEdited) note('adjusted', `the next turn${where}`);
  };

  /** New bookings, or nothing if the saved ones all stand. `bookingAt` reads one of those. */
  const fitBookings = (
    unit: Unit,
    state: LayerState,
    bookingAt: (origin: number) => Omit<Booking, 'isFirst'>,
  ): Booking[] | undefined => {
    const cues = layout[unit];
    const bookings = origins[unit].map((origin, index) => {
      if (origin < 0) return undefined;
      const { id } = cues[index];
      return { ...bookingAt(origin), isFirst: id === LOOP || !state.picks[id] };
    });
    const stands = (booking: Booking | undefined, index: number): boolean =>
      booking !== undefined &&
      isSameList(cues[index].terms, saved[unit][origins[unit][index]].terms) &&
      isInRange(booking, layer[unit].slots[index]);
    if (bookings.every(stands)) return undefined;
    const rng = rngOf(state, unit === 'turns' ? Stream.TURNS : Stream.SECONDS);
    const rebooked = rebook(layer[unit], bookings, unit, rng);
    bookings.forEach((booking, index) => {
      if (booking && booking.next !== rebooked[index].next) noteBreak('adjusted', cues[index]);
    });
    return rebooked;
  };

  const fitBreaksInTurns = (state: LayerState): void => {
    const { turns, turnsSince } = state;
    const rebooked = fitBookings('turns', state, (at) => ({
      last: -turnsSince[at],
      next: turns[at],
    }));
    state.turns = rebooked?.map(({ next }) => next) ?? origins.turns.map((at) => turns[at]);
    state.turnsSince =
      rebooked?.map(({ last }) => -last) ?? origins.turns.map((at) => turnsSince[at]);
  };

  const fitTimedBreaks = (state: LayerState, now: number): void => {
    const { lastBreaks, nextBreaks, delays } = state;
    const rebooked = fitBookings('seconds', state, (at) => ({
      last: lastBreaks[at] - now,
      next: nextBreaks[at] - now,
    }));
    const reorder = (values: number[]): number[] => origins.seconds.map((at) => values[at]);
    state.lastBreaks = rebooked?.map(({ last }) => now + last) ?? reorder(lastBreaks);
    state.nextBreaks = rebooked?.map(({ next }) => now + next) ?? reorder(nextBreaks);
    state.delays = rebooked?.map(() => 0) ?? reorder(delays);
  };

  return (state, copy) => {
    fitCues(state);
    fitTurn(state, copy, fitClips(state, copy.time));
    fitBreaksInTurns(state);
    fitTimedBreaks(state, clockAt(state, copy.time));
    return state;
  };
}
