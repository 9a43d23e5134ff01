import { clamp } from './maths.js';
import { PACKING } from './packing.js';
import { Stepper } from './stepper.js';
import type { SystemEvent } from './system.js';

/**
 * The base of a system. A subclass says how to take a step, and how to capture and apply its
 * state; it gains a clock, events, and saves that keep every value exactly.
 */
export abstract class Simulation<
  State = unknown,
  Event extends SystemEvent = SystemEvent,
> extends Stepper<State, Event> {
  /** `kind` names the system in its saves. */
  constructor(kind: string, stepsPerSecond = 60) {
    super(kind, stepsPerSecond, PACKING);
  }

  /** How far `time` is through the last step, from 0 to 1, for interpolation. */
  protected fractionAt(time: number): number {
    return clamp(1 - (this.time - time) * this.stepsPerSecond, 0, 1);
  }
}
