/**
 * Tells a field, such as wind, from copies of one source, with no knowledge of where anything is.
 * Copies fit a one-factor model: if A follows B and B follows C, then A follows C at least as
 * closely as the product of the two. In a field, agreement is lost faster than that along the way.
 */
import { clamp } from '../../core/math/scalar.js';
import type { Irregular } from '../signal/survey.js';
import { dot } from '../signal/sketch.js';

/** The least correlation of each of the two steps from A to C. */
const STEP = 0.65;
/** A and C have parted below the first correlation, and never above the second. */
const PARTED = [0.5, 0.75] as const;
/** Between those, they must fall short of the product by this much. */
const MARGIN = 0.04;
const CROWD = 6;
/** Signals compared with each one: from its own set, and the likeliest from outside it. */
const FROM_SET = 40;
const FROM_OUTSIDE = 24;
const MIN_LIKENESS = 0.2;
/** The least alike signals that are tried as B, besides one of middling likeness. */
const TRIES = 3;

/** Their correlation at the best delay, up to `spans` times the longest that a copy may have. */
export type Agreement = (a: Irregular, b: Irregular, spans: number) => number;

function likeness(a: Irregular, b: Irregular): number {
  return Math.max(Math.abs(dot(a.shape, b.shape)), Math.abs(dot(a.grain, b.grain)));
}

/** Whether the agreement within a set of alike signals fades, within it or among `all` around it. */
export function fades(
  set: readonly Irregular[],
  all: readonly Irregular[],
  agreement: Agreement,
): boolean {
  const stride = Math.ceil(set.length / FROM_SET);
  const sample = set.filter((_, at) => at % stride === 0);
  /** Others and how well each agrees with this one, worst first. */
  const around = (one: Irregular): (readonly [Irregular, number])[] => {
    const likeliest = all
      .map((other) => [other, likeness(one, other)] as const)
      .filter(([other, alike]) => alike > MIN_LIKENESS && !sample.includes(other))
      .sort((a, b) => b[1] - a[1])
      .slice(0, FROM_OUTSIDE);
    return [...sample, ...likeliest.map(([other]) => other)]
      .filter((other) => other !== one)
      .map((other) => [other, agreement(one, other, 1)] as const)
      .sort((a, b) => a[1] - b[1]);
  };
  const steps = (one: Irregular): ReturnType<typeof around> =>
    around(one).filter(([, correlation]) => correlation >= STEP);
  const partsThrough = (a: Irregular, b: Irregular, first: number): boolean => {
    const onward = steps(b);
    // B's own motion weakens both steps, but not A and C. In a crowd, its closest match says by how much.
    const purity = onward.length >= CROWD ? onward[onward.length - 1][1] : 1;
    return onward.some(([c, second]) => {
      const least = clamp((first * second) / purity - MARGIN, ...PARTED);
      // Twice the span, or a pattern that scrolls slowly would seem to be lost.
      return c !== a && agreement(a, c, 2) < least;
    });
  };
  const partsFrom = (a: Irregular): boolean => {
    const near = steps(a);
    const middle = near.length >> 1;
    const tried = near.filter((_, at) => at < TRIES || at === middle);
    return tried.some(([b, first]) => partsThrough(a, b, first));
  };
  const [end] = around(set[0]).find(([other]) => sample.includes(other)) ?? set;
  return partsFrom(end) || partsFrom(set[0]);
}
