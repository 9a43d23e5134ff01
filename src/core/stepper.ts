import { FASTEST_SCALE, FURTHEST_SEEK, LONGEST_FRAME, STEP_SLACK, stepsToCover } from './clock.js';
import { AstirError } from './error.js';
import { number, verify } from './forms.js';
import { openSnapshot, sealSnapshot, type Codec, type Snapshot } from './snapshot.js';
import type { Channel, System, SystemEvent } from './system.js';

function invalidCall(reason: string): AstirError {
  return new AstirError('invalid-call', reason);
}

function checkTime(name: string, value: number, max: number): number {
  verify(number(0, max), value, [name], 'invalid-call');
  return value;
}

/**
 * The clock, events and saves that every system shares. Nothing runs until `advance`, `step` or
 * `seek` is called. The steps run up to one ahead of the time on display, so a host interpolates
 * between the last two and never lags.
 */
export abstract class Stepper<State, Event extends SystemEvent> implements System {
  declare readonly stepsPerSecond: number;
  /** While true, `advance` does nothing. `step` and `seek` still work. */
  paused = false;
  readonly #kind: string;
  readonly #codec: Codec;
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

  /** @internal */
  constructor(kind: string, stepsPerSecond: number, codec: Codec) {
    this.stepsPerSecond = stepsPerSecond;
    this.#kind = kind;
    this.#codec = codec;
    this.#stepSeconds = 1 / stepsPerSecond;
  }

  /** Moves the state on by `seconds`, to `this.time`, which already counts this step. */
  protected abstract update(seconds: number): void;
  /**
   * Everything that decides the future, as lists, plain objects, typed arrays, BigInts and
   * primitives. It is copied at once, so live buffers are fine.
   */
  protected abstract capture(): State;
  /** Takes over a state that `capture` gave. If it does not fit, throws before changing anything. */
  protected abstract apply(state: State): void;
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
    this.#scale = checkTime('timeScale', scale, FASTEST_SCALE);
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Takes in one frame and runs the steps now due. A frame over 0.25 s counts as 0.25 s. */
  advance(seconds: number): void {
    this.#checkIdle();
    const frame = Math.min(checkTime('seconds', seconds, Infinity), LONGEST_FRAME);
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
    const exact = checkTime('time', time, FURTHEST_SEEK) * this.stepsPerSecond;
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
    this.checkLive();
    return sealSnapshot(this.#codec, this.#kind, this.#steps, this.stepsPerSecond, this.capture());
  }

  /** A save that is damaged or does not fit is refused, and the state stays as it was. */
  restore(snapshot: Snapshot): void {
    this.#checkIdle();
    const state = openSnapshot(this.#codec, this.#kind, snapshot, this.stepsPerSecond);
    const before = this.#steps;
    try {
      this.#steps = snapshot.steps;
      this.apply(state as State);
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
  on(type: string, listener: (event: Event) => void): () => void {
    const entry = [type, listener] as const;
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

  protected checkLive(): void {
    if (this.#disposed) throw invalidCall(`this ${this.#kind} is disposed`);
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
