import { Clock } from './clock.js';
import { AstirError } from './error.js';
import { invalidSave, openSnapshot, sealSnapshot, type Snapshot } from './snapshot.js';
import type { Channel, System, SystemEvent } from './system.js';

/**
 * The clock, events and saves that every system shares. A subclass says how to take a step, and
 * how to capture and apply its state. Nothing runs until `advance`, `step` or `seek` is called.
 */
export abstract class Simulation<
  State = unknown,
  Event extends SystemEvent = SystemEvent,
> implements System {
  readonly #kind: string;
  readonly #clock: Clock;
  /** Kept, since a fresh fraction would be allocated at each step. */
  readonly #stepSeconds: number;
  #listeners: readonly (readonly [type: string, listener: (event: Event) => void])[] = [];
  #pending: Event[] = [];
  #running = false;
  #disposed = false;

  /** `kind` names the system in its saves. */
  constructor(kind: string, stepsPerSecond = 60) {
    this.#kind = kind;
    this.#clock = new Clock(stepsPerSecond);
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

  get stepsPerSecond(): number {
    return this.#clock.stepsPerSecond;
  }

  /** Steps taken so far. */
  get steps(): number {
    return this.#clock.steps;
  }

  /** Seconds at the end of the last step. */
  get time(): number {
    return this.#clock.steps / this.#clock.stepsPerSecond;
  }

  /** Seconds to show: within the last step. Hosts interpolate to it. */
  get displayTime(): number {
    return this.#clock.displayTime;
  }

  /** While true, `advance` does nothing. `step` and `seek` still work. */
  get paused(): boolean {
    return this.#clock.paused;
  }

  set paused(paused: boolean) {
    this.#clock.paused = paused;
  }

  /** Simulated seconds for each second given to `advance`, from 0 to 1,000. */
  get timeScale(): number {
    return this.#clock.scale;
  }

  set timeScale(scale: number) {
    this.#clock.scale = scale;
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Takes in one frame and runs the steps now due. A frame over 0.25 s counts as 0.25 s. */
  advance(seconds: number): void {
    this.#checkIdle();
    this.#run(this.#clock.feed(seconds));
  }

  /** Takes one fixed step. */
  step(): void {
    this.#checkIdle();
    this.#clock.show();
    this.#run(1);
  }

  /** Goes to a time in seconds, however far. Most systems can only go forward. */
  seek(time: number): void {
    this.#checkIdle();
    const step = this.#clock.stepAt(time);
    if (step !== this.steps && this.jump?.(step)) this.#clock.steps = step;
    if (step < this.steps) {
      const reason = `cannot seek back from ${this.time} s to ${time} s; restore a snapshot first`;
      throw new AstirError('invalid-call', reason);
    }
    this.#run(step - this.steps);
    this.#clock.show(time);
  }

  snapshot(): Snapshot {
    this.checkLive();
    return sealSnapshot(this.#kind, this.steps, this.stepsPerSecond, this.capture());
  }

  /** A save that is damaged or does not fit is refused, and the state stays as it was. */
  restore(snapshot: Snapshot): void {
    this.#checkIdle();
    const { steps, stepsPerSecond, state } = openSnapshot(snapshot, this.#kind);
    if (stepsPerSecond !== this.stepsPerSecond) {
      throw invalidSave(
        `the save has ${stepsPerSecond} steps a second, not ${this.stepsPerSecond}`,
      );
    }
    const before = this.steps;
    this.#clock.steps = steps;
    try {
      this.apply(state as State);
    } catch (error) {
      this.#clock.steps = before;
      throw error;
    }
    this.#pending = [];
    this.#clock.show();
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

  /** How far `time` is through the last step, from 0 to 1, for interpolation. */
  protected fractionAt(time: number): number {
    return Math.min(1, Math.max(0, 1 - (this.time - time) * this.stepsPerSecond));
  }

  protected checkLive(): void {
    if (this.#disposed) throw new AstirError('invalid-call', `this ${this.#kind} is disposed`);
  }

  #checkIdle(): void {
    this.checkLive();
    if (!this.#running) return;
    const reason = `cannot step or restore this ${this.#kind} from inside its own step or listener`;
    throw new AstirError('invalid-call', reason);
  }

  #run(steps: number): void {
    this.#running = true;
    try {
      for (let left = steps; left > 0 && !this.#disposed; left--) {
        this.#clock.steps++;
        try {
          this.update(this.#stepSeconds);
        } catch (error) {
          this.#clock.steps--;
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
    const events = this.#pending.sort((a, b) => a.time - b.time);
    this.#pending = [];
    const failures: unknown[] = [];
    for (const event of events) {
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
