import type { Input, Scene, Snapshot, StampedInput } from 'astir';
import { stepsToCover } from '../../src/core/sim/clock.js';
import { clamp } from '../../src/core/math/scalar.js';
import { Emitter } from '../ui/emitter.js';

/** Milliseconds of stepping between keyframes, which is about the longest wait for a scrub. */
const KEYFRAME_WORK = 40;
/** Stepping takes at least this many times as long as keeping keyframes does. */
const KEYFRAME_THRIFT = 16;
const KEYFRAME_BYTES = 128e6;

/**
 * A scene's run, which can be taken to any moment. It goes back by restoring a keyframe and
 * replaying the inputs since, so the past is met again bit for bit.
 */
export class Timeline {
  readonly scene: Scene;
  readonly stepped: Emitter = new Emitter();
  /** The past is no longer what it was. */
  readonly rewritten: Emitter = new Emitter();
  readonly #mostKeyframes: number;
  #keyframes: Snapshot[];
  #log: StampedInput[] = [];
  #waiting: Input | undefined;
  #goal = 0;
  #end = 0;
  #workUntilKeyframe = KEYFRAME_WORK;

  constructor(scene: Scene) {
    this.scene = scene;
    this.#keyframes = [scene.snapshot()];
    this.#mostKeyframes = clamp(KEYFRAME_BYTES / JSON.stringify(this.#keyframes).length, 4, 400);
  }

  /** Seconds: where it is, or is on its way to. */
  get goal(): number {
    return this.#goal;
  }

  /** Seconds: the furthest that it has been. */
  get end(): number {
    return this.#end / this.scene.stepsPerSecond;
  }

  get arrived(): boolean {
    return this.scene.steps === this.#stepAt(this.#goal);
  }

  /** Sets the goal. `work` gets there. */
  goTo(time: number): void {
    this.#goal = Math.max(0, time);
  }

  /** Sets the goal to the end of a step, counted from the one that the goal is in. */
  stepBy(steps: number): void {
    this.goTo((this.#stepAt(this.#goal) + steps) / this.scene.stepsPerSecond);
  }

  /** Holds an input for the next new step, in place of any that waits. The past takes none. */
  offer(input: Input): void {
    this.#waiting = input;
  }

  /** Forgets every input, so that the run is the one that the scene's text alone gives. */
  forgetInputs(): void {
    this.#waiting = undefined;
    if (!this.#log.length) return;
    this.#log = [];
    this.#keyframes.length = 1;
    this.#end = 0;
    this.#restore(this.#keyframes[0]);
    this.rewritten.emit();
  }

  /** Goes back as much of `seconds` as can be run again at once, for a listener that came late. */
  retrace(seconds: number): void {
    const { steps, time } = this.scene;
    const early = this.#keyframeAt(this.#stepAt(Math.max(0, time - seconds)));
    this.#restore(this.#keyframes[Math.max(early, this.#keyframeAt(steps) - 3)]);
    this.#stepTo(steps, Infinity);
  }

  /** Moves toward the goal for about this many milliseconds at most. */
  work(milliseconds: number): void {
    const { scene } = this;
    const wanted = this.#stepAt(this.#goal);
    const keyframe = this.#keyframes[this.#keyframeAt(wanted)];
    const savesTime = keyframe.steps > scene.steps + scene.stepsPerSecond;
    if (wanted < scene.steps || savesTime) this.#restore(keyframe);
    this.#stepTo(wanted, performance.now() + milliseconds);
    if (this.arrived) scene.seek(this.#goal);
  }

  #stepAt(time: number): number {
    return stepsToCover(time * this.scene.stepsPerSecond);
  }

  #keyframeAt(steps: number): number {
    return this.#keyframes.findLastIndex((keyframe) => keyframe.steps <= steps);
  }

  #restore(keyframe: Snapshot): void {
    this.scene.restore(keyframe);
    this.scene.replay(this.#log.filter(({ step }) => step >= keyframe.steps));
  }

  #stepTo(steps: number, deadline: number): void {
    while (this.scene.steps < steps) {
      if (this.scene.steps < this.#end) this.scene.step();
      else this.#takeNewStep();
      this.stepped.emit();
      if (performance.now() > deadline) return;
    }
  }

  /** Inputs go in only as a step begins, so the state between steps is the same in a replay. */
  #takeNewStep(): void {
    const { scene } = this;
    const began = performance.now();
    const input = this.#waiting;
    this.#waiting = undefined;
    if (input) {
      scene.send(input);
      this.#log.push({ ...input, step: scene.steps });
    }
    scene.step();
    this.#end = scene.steps;
    this.#workUntilKeyframe -= performance.now() - began;
    if (this.#workUntilKeyframe <= 0) this.#keepKeyframe();
  }

  #keepKeyframe(): void {
    const began = performance.now();
    if (this.#keyframes.length >= this.#mostKeyframes) {
      this.#keyframes = this.#keyframes.filter((_, place) => place % 2 === 0);
    }
    this.#keyframes.push(this.scene.snapshot());
    const cost = performance.now() - began;
    this.#workUntilKeyframe = Math.max(KEYFRAME_WORK, cost * KEYFRAME_THRIFT);
  }
}
