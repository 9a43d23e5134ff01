import { choose, chooseFollowUp } from './choose.js';
import { longestRun, lookUp } from './clips.js';
import { draw, drawWhole, toRange } from './draw.js';
import { BODY, type Cue, type LayerPlan, type Plan, type Routine } from './plan.js';
import {
  clockAt,
  diceOf,
  Purpose,
  restSpan,
  timeAt,
  type CopyState,
  type LayerState,
  type Span,
} from './state.js';
import { SLACK } from './timetable.js';
import type { IdleCause, IdleEvent, IdleManner } from './types.js';

/** Seconds: the least that a turn with nothing to play lasts. */
const EMPTY_TURN = 0.1;
/** Seconds: the most that an overdue turn waits, so that copies disturbed together stay apart. */
const STAGGER = 0.25;
/** Clips that stop the layer's clock, and that no claim cuts short. */
const ORDERED: readonly IdleCause[] = ['interrupt', 'hold', 'stage'];

/** One copy at the moment being worked out. */
export interface Moment {
  readonly plan: Plan;
  readonly copy: CopyState;
  /** When the current step began. */
  readonly stepStart: number;
  time: number;
  emit(event: Omit<IdleEvent, 'time' | 'index'>): void;
}

/** The rules of one layer, applied to one copy's state. */
export class Layer {
  readonly state: LayerState;
  readonly plan: LayerPlan;
  readonly #now: Moment;

  constructor(now: Moment, index: number) {
    this.#now = now;
    this.state = now.copy.layers[index];
    this.plan = now.plan.layers[index];
  }

  /** When it next has something to do. */
  get due(): number {
    const { state } = this;
    if (state.busy) return state.spans[0].end;
    if (state.held || state.entering) return this.#now.time;
    const turn = this.#routine.turning ? state.nextTurn : Infinity;
    return Math.max(this.#now.time, timeAt(state, Math.min(turn, ...state.nextBreaks)));
  }

  get #routine(): Routine {
    return this.plan.routines[this.#now.copy.stage];
  }

  get #clock(): number {
    return clockAt(this.state, this.#now.time);
  }

  /** Does the one thing that is due. */
  act(): void {
    const { state } = this;
    if (state.busy) this.#finish();
    else if (state.held) this.#start(state.held, 'hold');
    else if (state.entering) {
      this.#start(state.entering, 'stage');
      state.entering = '';
    } else this.#idle();
  }

  /** Whether the clip now playing gives way to this priority. */
  yieldsTo(priority: number): boolean {
    const [span] = this.state.spans;
    const resists = this.#now.plan.clips.get(span.clip)?.resists ?? 0;
    return !this.state.busy || (priority > resists && priority >= this.state.priority);
  }

  interrupt(clip: string, priority: number): void {
    if (this.yieldsTo(priority)) this.#start(clip, 'interrupt', {}, priority);
    else this.#emit('refuse', clip);
  }

  /** Holds a clip, or with an empty name lets go. It waits for interrupts and clips that resist. */
  hold(clip: string): void {
    const { state } = this;
    if (state.held === clip) return;
    state.held = clip;
    const holding = state.spans[0].cause === 'hold';
    if (holding || (clip && this.yieldsTo(Number.MIN_VALUE))) this.#stop();
  }

  /** Cuts a wait for the next turn that was for a clip since cut short, or in a slower stage. */
  hurry(): void {
    const { state } = this;
    const latest = state.lastTurn + this.#routine.interval[1];
    if (state.nextTurn <= latest) return;
    const soon = this.#clock + (state.nextTurn % STAGGER);
    state.nextTurn = Math.min(state.nextTurn, Math.max(latest, soon));
  }

  /** Brings the clock and the rest clip into line with what the copy is doing. */
  settle(claimed: boolean): void {
    const { state } = this;
    const { time, copy } = this.#now;
    const [span] = state.spans;
    const ordered = state.busy && ORDERED.includes(span.cause);
    if (claimed && !ordered) this.#stop();
    const speed = claimed || ordered || this.#routine.still ? 0 : copy.intensity;
    if (speed !== state.speed) Object.assign(state, { clock: this.#clock, since: time, speed });
    const rest = claimed && this.plan.name !== BODY ? '' : this.#routine.rest;
    if (state.busy || this.due <= time || (span.cause === 'rest' && span.clip === rest)) return;
    this.#show(restSpan(rest, time));
    state.rested = 0;
    state.restedAt = time;
    this.announce('rest');
  }

  /** Tells of the span that has just begun. */
  announce(type: 'start' | 'rest'): void {
    const { clip, cause, rate, repeat, start, end } = this.state.spans[0];
    if (clip) this.#emit(type, clip, { cause, rate, repeat, seconds: end - start });
  }

  #emit(type: IdleEvent['type'], name: string, more?: Partial<IdleEvent>): void {
    const layer = this.plan.name === BODY ? undefined : this.plan.name;
    this.#now.emit({ type, name, layer, ...more });
  }

  #show(span: Span): void {
    const { spans } = this.state;
    const needed = spans.findIndex(({ start }) => start <= this.#now.stepStart) + 1;
    this.state.spans = [span, ...spans.slice(0, needed)];
  }

  /** Returns the seconds that it will take. */
  #start(name: string, cause: IdleCause, manner: IdleManner = {}, priority = 0): number {
    this.#stop();
    const { state } = this;
    const { plan, time } = this.#now;
    const clip = lookUp('clip', plan.clips, name);
    const dice = diceOf(state, Purpose.manner);
    const rate = draw(dice, toRange(manner.rate ?? clip.rate ?? 1));
    const repeat =
      cause === 'hold' ? Infinity : drawWhole(dice, toRange(manner.repeat ?? clip.repeat ?? 1));
    const seconds = (clip.seconds * repeat) / rate;
    this.#show({ clip: name, cause, start: time, end: time + seconds, rate, repeat });
    state.next = manner.next ?? clip.next ?? {};
    state.priority = priority;
    state.busy = true;
    state.last = name;
    this.announce('start');
    return seconds;
  }

  #stop(): void {
    const { state } = this;
    if (!state.busy) return;
    const { plan, copy, time } = this.#now;
    const { clip, end } = state.spans[0];
    if (time < end) this.hurry();
    const cooldown = plan.clips.get(clip)?.cooldown;
    if (cooldown) copy.ready[clip] = time + cooldown;
    state.busy = false;
    this.#emit('end', clip);
  }

  #finish(): void {
    this.#stop();
    const { plan, copy, time } = this.#now;
    if (this.state.held || this.state.entering || !copy.intensity) return;
    const clip = chooseFollowUp(plan, copy, this.state, time);
    if (clip && this.#makeRoom(longestRun(plan.clips, clip, { next: {} }))) {
      this.#start(clip, 'follow-up');
    }
  }

  /** Takes a turn or a timed break. The break's range comes first, then the interval's. */
  #idle(): void {
    const { state } = this;
    const { turning, interval, loop } = this.#routine;
    const { turns, seconds } = this.plan;
    const clock = this.#clock;
    const booked = Math.min(...state.nextBreaks);
    const index = state.nextBreaks.indexOf(booked);
    const breakDue = timeAt(state, booked) <= this.#now.time;
    const turnDue = !breakDue || state.nextTurn <= clock + SLACK;
    const since = clock - state.lastTurn;
    const squeezed =
      breakDue && since >= interval[0] && since + seconds.cues[index].longest > interval[1];
    const longest = Math.max(loop.longest, turns.cues[state.turnsLeft.indexOf(1)]?.longest ?? 0);
    if (turning && (turnDue || squeezed) && this.#makeRoom(longest)) this.#takeTurn();
    else if (breakDue || this.#move(index, clock)) this.#takeBreak(index);
    else state.nextTurn = booked;
  }

  #play(cue: Cue | undefined, cause: IdleCause): number {
    const { plan, copy, time } = this.#now;
    const clip = cue && choose(plan, copy, this.state, cue, time);
    return clip ? this.#start(clip, cause, cue) : 0;
  }

  #takeTurn(): void {
    const { state } = this;
    const { cues, timetable } = this.plan.turns;
    const { loop, interval } = this.#routine;
    const left = (state.turnsLeft = state.turnsLeft.map((turns) => turns - 1));
    const index = left.indexOf(0);
    if (index >= 0) left[index] = timetable.book(left, index, diceOf(state, Purpose.turns));
    const seconds = this.#play(cues[index], 'break') || this.#play(loop, 'loop') || EMPTY_TURN;
    const wait = draw(diceOf(state, Purpose.interval), interval, loop.timing);
    state.lastTurn = this.#clock;
    state.nextTurn = state.lastTurn + Math.max(wait, seconds);
  }

  #takeBreak(index: number): void {
    const { state } = this;
    const { cues, timetable } = this.plan.seconds;
    const start = (state.lastBreaks[index] = state.nextBreaks[index]);
    const waits = state.nextBreaks.map((booked) => booked - start);
    state.nextBreaks[index] += timetable.book(waits, index, diceOf(state, Purpose.seconds));
    this.#play(cues[index], 'break');
  }

  /** Whether the next `seconds` are free of timed breaks, once the first is put off if need be. */
  #makeRoom(seconds: number): boolean {
    const { nextBreaks } = this.state;
    const end = this.#clock + seconds;
    const inTheWay = this.plan.seconds.cues.flatMap(({ longest }, index) =>
      longest && nextBreaks[index] + SLACK < end ? index : [],
    );
    return !inTheWay.length || (inTheWay.length === 1 && this.#move(inTheWay[0], end));
  }

  /** Books a timed break for another time, if its range and the other breaks allow. */
  #move(index: number, to: number): boolean {
    const { nextBreaks, lastBreaks } = this.state;
    const { timetable } = this.plan.seconds;
    const { min, max } = timetable.slots[index];
    const gap = to - lastBreaks[index];
    const waits = nextBreaks.map((booked) => booked - to);
    const allowed = gap + SLACK >= min && gap <= max + SLACK && timetable.allows(waits, index, 0);
    if (allowed) nextBreaks[index] = to;
    return allowed;
  }
}
