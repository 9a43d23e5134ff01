import { MAX_SCALE, MAX_SEEK, MAX_FRAME, STEP_SLACK, stepsToCover } from './clock.js';
import { AstirError, quote } from '../error.js';
import { clamp } from '../math/scalar.js';
import { pack, unpack } from './packing.js';
import { Restoring, type RestoreReport } from './restoring.js';
import { NewerSaveError, openSnapshot, sealSnapshot } from './snapshot.js';
import type { SavedState, Snapshot } from './snapshot.js';
import type { Channel, System, SystemEvent } from './system.js';

/** Of several kinds of event, those that can have a type. */
export type EventOf<Event extends SystemEvent, Type> = Event extends { readonly type: infer Own }
  ? Type extends Own | '*'
    ? Event
    : never
  : never;

/** Takes a saved state from one version to the next. */
export type Migration = (state: never, restoring: Restoring) => unknown;

function invalidCall(reason: string): AstirError {
  return new AstirError('invalid-call', reason);
}

/** It runs every frame, so it builds no schema. */
function checkTime(name: string, value: number, max: number): number {
  if (typeof value === 'number' && value >= 0 && value <= max) return value;
  const expected = `a number from 0${max < Infinity ? ` to ${max}` : ' up'}`;
  const reason = `found ${quote(value)}, expected ${expected}`;
  throw new AstirError('invalid-call', reason, { path: [name] });
}

/**
 * The base of every system: a fixed-step clock, events and saves. A subclass says how to take a
 * step, and how to capture and apply its state. Nothing runs until `advance`, `step` or `seek` is called.
 *
 * The steps run up to one ahead of the time on display, so a host interpolates
 * between the last two and never lags.
 */
export abstract class Simulation<
  State = unknown,
  Event extends SystemEvent = SystemEvent,
> implements System {
  readonly stepsPerSecond: number;
  /** While true, `advance` does nothing. `step` and `seek` still work. */
  paused = false;
  /** One for each earlier version of the state, oldest first. Add one whenever its layout changes. */
  protected readonly stateMigrations: readonly Migration[] = [];
  readonly #kind: string;
  /** Kept, since a fresh fraction would be allocated at each step. */
  readonly #stepSeconds: number;
  #steps = 0;
  /** How many steps the simulation is ahead of the display: below zero, it owes some. */
  #lead = 0;
  #scale = 1;
  #listeners: readonly (readonly [type: string, listener: (event: Event) => void])[] = [];
  #pending: Event[] = [];
  #running = false;
  #disposed = false;
  #first: unknown;

  /** `kind` names the system in its saves. */
  constructor(kind: string, stepsPerSecond = 60) {
    this.stepsPerSecond = stepsPerSecond;
    this.#kind = kind;
    this.#stepSeconds = 1 / stepsPerSecond;
  }

  /** Moves the state on by `seconds`, to `this.time`, which already counts this step. */
  protected abstract update(seconds: number): void;
  /**
   * All that has happened, as lists, plain objects, typed arrays, BigInts and primitives, with no
   * options in it. It is copied at once, so live buffers are fine.
   */
  protected abstract capture(): State;
  /**
   * Takes over a state that `capture` gave, perhaps under other options, and notes what it drops or
   * starts afresh. If none of it fits, it throws an `invalid-save` error before changing anything.
   */
  protected abstract apply(state: State, restoring: Restoring): void;
  /**
   * Starts as if it were made now, in a scene whose save has nothing for it. Without this, the
   * state that it had at first is kept and applied.
   */
  protected startAfresh?(): void;
  abstract channels(): readonly Channel[];
  /** Moves straight to a step, ahead or back, and returns true; false if it must be stepped to. */
  protected jump?(step: number): boolean;
  /** Frees workers and memory. */
  protected release?(): void;

  /** Steps taken so far. */
  get steps(): number {
    return this.#steps;
  }

  /** Seconds at the end of the last step. */
  get time(): number {
    return this.#steps / this.stepsPerSecond;
  }

  /** Seconds to show: within the last step. Hosts interpolate to it. */
  get displayTime(): number {
    return (this.#steps - Math.max(0, this.#lead)) / this.stepsPerSecond;
  }

  /** Simulated seconds for each second given to `advance`, from 0 to 1,000. */
  get timeScale(): number {
    return this.#scale;
  }

  set timeScale(scale: number) {
    this.#scale = checkTime('timeScale', scale, MAX_SCALE);
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Takes in one frame and runs the steps now due. A frame over 0.25 s counts as 0.25 s. */
  advance(seconds: number): void {
    this.#checkIdle();
    const frame = Math.min(checkTime('seconds', seconds, Infinity), MAX_FRAME);
    if (this.paused) return;
    const owed = frame * this.#scale * this.stepsPerSecond - this.#lead;
    const due = stepsToCover(owed);
    this.#lead = due - owed;
    this.#run(due);
  }

  /** Takes one fixed step. */
  step(): void {
    this.#checkIdle();
    this.#lead = 0;
    this.#run(1);
  }

  /** Goes to a time in seconds, however far. Most systems can only go forward. */
  seek(time: number): void {
    this.#checkIdle();
    const exact = checkTime('time', time, MAX_SEEK) * this.stepsPerSecond;
    const step = stepsToCover(exact);
    if (step !== this.#steps && this.jump?.(step)) this.#steps = step;
    if (step < this.#steps) {
      throw invalidCall(
        `cannot seek back from ${this.time} s to ${time} s; restore a snapshot first`,
      );
    }
    this.#run(step - this.#steps);
    this.#lead = this.#steps - exact < STEP_SLACK ? 0 : this.#steps - exact;
  }

  snapshot(): Snapshot {
    return sealSnapshot(this.#kind, this.#steps, this.stepsPerSecond, this.saveState());
  }

  /**
   * Goes on from a save, which may have been made under other options. One that is damaged, newer
   * or of something else is refused, and the state stays as it was.
   */
  restore(snapshot: Snapshot): RestoreReport {
    this.#checkIdle();
    const saved = openSnapshot(this.#kind, snapshot);
    const stepRatio = this.stepsPerSecond / snapshot.stepsPerSecond;
    const restoring = new Restoring(stepsToCover(snapshot.steps * stepRatio), stepRatio);
    this.loadState(saved, restoring);
    if (!restoring.report.kept.length) restoring.note('kept', this.#kind);
    return restoring.report;
  }

  markStart(): void {
    if (!this.startAfresh) this.#first = pack(this.capture());
  }

  saveState(): SavedState {
    this.checkLive();
    return { version: this.stateMigrations.length + 1, state: this.capture() };
  }

  loadState(saved: SavedState | undefined, restoring: Restoring): void {
    this.#checkIdle();
    const before = this.#steps;
    try {
      this.#steps = restoring.steps;
      if (saved) this.apply(this.#migrate(saved, restoring), restoring);
      else if (this.startAfresh) this.startAfresh();
      else if (this.#first !== undefined) this.apply(unpack(this.#first) as State, restoring);
    } catch (error) {
      this.#steps = before;
      throw error;
    }
    this.#pending = [];
    this.#lead = 0;
  }

  /** 16 hexadecimal digits that stand for the whole state. */
  hash(): string {
    return this.snapshot().hash;
  }

  /**
   * Listens for events of one type, or `'*'` for all. They come after each step, in order of time.
   * A listener may do anything but step or restore this system. Returns a function that stops it.
   */
  on<Type extends Event['type'] | '*'>(
    type: Type,
    listener: (event: EventOf<Event, Type>) => void,
  ): () => void {
    const entry = [type, listener as (event: Event) => void] as const;
    this.#listeners = [...this.#listeners, entry];
    return (): void => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  /** Frees what it holds. Later calls that would step, save or change it throw. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#listeners = [];
    this.release?.();
  }

  /** Queues an event for the end of this step, or of the next if none is under way. */
  protected emit(event: Event): void {
    if (this.#listeners.length) this.#pending.push(event);
  }

  /** How far `time` is through the last step, from 0 to 1, for interpolation. */
  protected fractionAt(time: number): number {
    return clamp(1 - (this.time - time) * this.stepsPerSecond, 0, 1);
  }

  protected checkLive(): void {
    if (this.#disposed) throw invalidCall(`this ${this.#kind} is disposed`);
  }

  #migrate({ version, state }: SavedState, restoring: Restoring): State {
    const newest = this.stateMigrations.length + 1;
    if (version > newest) throw new NewerSaveError(this.#kind, version, newest);
    return this.stateMigrations
      .slice(version - 1)
      .reduce((earlier, migrate) => migrate(earlier as never, restoring), state) as State;
  }

  #checkIdle(): void {
    this.checkLive();
    if (this.#running)
      throw invalidCall(
        `cannot step or restore this ${this.#kind} from inside its own step or listener`,
      );
  }

  #run(steps: number): void {
    try {
      this.#running = true;
      while (steps-- && !this.#disposed) {
        try {
          this.#steps++;
          this.update(this.#stepSeconds);
        } catch (error) {
          this.#steps--;
          throw error;
        }
        if (this.#pending.length) this.#deliver();
      }
    } finally {
      this.#running = false;
    }
  }

  /** A listener that throws does not cost the others their events. */
  #deliver(): void {
    const failures: unknown[] = [];
    for (const event of this.#pending.splice(0).sort((a, b) => a.time - b.time)) {
      for (const [type, listener] of this.#listeners) {
        try {
          if (type === '*' || type === event.type) listener(event);
        } catch (error) {
          failures.push(error);
        }
      }
    }
    if (failures.length) throw failures[0];
  }
}
