import type { Explanation } from '../core/sim/system.js';
import { rhythmsOf, type WaveName } from './elements.js';
import type { Field } from './field.js';
import { periodOf } from './wave.js';

/** The rates that an element was given, and what is coming. */
export interface AmbientExplanation extends Explanation {
  /** Seconds a cycle, on average. */
  readonly periods: Readonly<Partial<Record<WaveName, number>>>;
  /** The time at which each rare event next starts. */
  readonly next: Readonly<Record<string, number>>;
  readonly intensity: number;
}

export function explain(field: Field, index: number, time: number): AmbientExplanation {
  const { settings, dimensions, elements } = field.state;
  const periods = rhythmsOf(settings, dimensions).map(
    ([name]) => [name, periodOf(elements.waves[name] as Uint32Array, index)] as const,
  );
  const next = field.rare.map(
    ({ name, timetable }) => [name, timetable.next(index, time)] as const,
  );
  const intensity = field.intensityAt(time);
  const parts = [
    ...periods.map(([name, period]) => `${name} every ${period.toFixed(2)} s`),
    ...next.map(([name, start]) => `next ${name} in ${(start - time).toFixed(1)} s`),
    `intensity ${Math.round(intensity * 100)}%`,
  ];
  return {
    text: parts.join(', '),
    periods: Object.fromEntries(periods),
    next: Object.fromEntries(next),
    intensity,
  };
}
