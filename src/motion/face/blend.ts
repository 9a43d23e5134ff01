import { Damper, damped, type Damped } from './damper.js';
import type { Mix } from './face-rig.js';

interface Part {
  readonly name: string;
  readonly mix: Mix;
  readonly spring: Damped;
  goal: number;
}

export type BlendState = readonly (readonly [name: string, goal: number, ...Damped])[];

/** Named mixes of expressions, each easing to its own weight. */
export class Blend {
  readonly damper: Damper;
  /** Those that have ever been asked for, by name, so that sums are in one order after a restore. */
  readonly #parts: Part[] = [];
  readonly #byName = new Map<string, Part>();
  readonly #mixes: ReadonlyMap<string, Mix>;

  constructor(mixes: ReadonlyMap<string, Mix>, settling: number) {
    this.#mixes = mixes;
    this.damper = new Damper(settling);
  }

  get isActive(): boolean {
    for (const { goal, spring } of this.#parts) if (goal || spring[0]) return true;
    return false;
  }

  /** Lets every weight go to 0. */
  clear(): void {
    for (const part of this.#parts) part.goal = 0;
  }

  /** Set its `goal`. */
  part(name: string): Part {
    return this.#byName.get(name) ?? this.#add(name);
  }

  /** Takes a step, and adds what it shows to the weights of a face's expressions. */
  addTo(weights: Float64Array, seconds: number): void {
    this.damper.begin(seconds);
    for (const { spring, goal, mix } of this.#parts) {
      if (!goal && !spring[0]) continue;
      this.damper.goal = goal;
      this.damper.move(spring);
      for (const { expression, weight } of mix) weights[expression] += weight * spring[0];
    }
  }

  capture(): BlendState {
    return this.#parts.flatMap(({ name, goal, spring }) =>
      goal || spring[0] ? [[name, goal, spring[0] || 0, spring[1] || 0] as const] : [],
    );
  }

  /** Returns the names that the face no longer has. */
  resume(state: BlendState): string[] {
    for (const { spring } of this.#parts) spring.fill(0);
    this.clear();
    for (const [name, goal, ...spring] of state.filter(([name]) => this.#mixes.has(name))) {
      const part = this.part(name);
      part.goal = goal;
      Object.assign(part.spring, spring);
    }
    return state.map(([name]) => name).filter((name) => !this.#mixes.has(name));
  }

  #add(name: string): Part {
    const part = { name, mix: this.#mixes.get(name) ?? [], spring: damped(), goal: 0 };
    this.#byName.set(name, part);
    this.#parts.push(part);
    this.#parts.sort((a, b) => (a.name < b.name ? -1 : 1));
    return part;
  }
}
