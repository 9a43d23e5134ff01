/**
 * Chooses periods. Each is drawn at random, and drawn again while it is too like those around it,
 * so that they end up apart without falling into the steps that any formula would give.
 */
import { hashUnit } from '../core/math/hash.js';
import { lerp } from '../core/math/scalar.js';
import type { Range } from '../core/options/schema.js';

/** The least difference, as a fraction, from each neighbour's period, nearest first. */
const APART = [0.13, 0.09, 0.05, 0.05];
/** The ratio of longest to shortest period that has room for those. A narrower range asks less. */
const ROOMY = 1.6;
/** The least distance from 3:2, 2:1 or 3:1, as a fraction of it. */
const OFF_NEAT = 0.04;
/** The least difference between two steps from rate to rate, as a fraction of their sum. */
const OFF_EVEN = 0.1;
/** Wander moves a measured period a little, so none is drawn from the very ends of its range. */
const MARGIN = 0.03;

/** 1 or more if two periods are far enough from each other and from any neat ratio. */
function clearance(a: number, b: number, apart: number): number {
  const ratio = a > b ? a / b : b / a;
  const neat = ratio < 1.75 ? 1.5 : ratio < 2.5 ? 2 : 3;
  const offSame = (ratio - 1) / apart;
  const offNeat = Math.abs(ratio - neat) / (neat * OFF_NEAT);
  return offSame < offNeat ? offSame : offNeat;
}

/** 1 or more if `period` makes even steps of rate with no two of the others. */
function unevenness(period: number, others: readonly number[]): number {
  let least = Infinity;
  for (let first = 1; first < others.length; first++) {
    for (let second = 0; second < first; second++) {
      const [a, b, c] = [1 / period, 1 / others[first], 1 / others[second]];
      const [low, high] = [Math.min(a, b, c), Math.max(a, b, c)];
      const middle = a + b + c - low - high;
      least = Math.min(least, Math.abs(low + high - 2 * middle) / (high - low || 1) / OFF_EVEN);
    }
  }
  return least;
}

/**
 * A period in seconds, given the periods of the same layer in neighbours, nearest first, and of
 * the element's other layers. `careful` is for small groups, where the eye can follow every rate.
 */
export function choosePeriod(
  key: number,
  range: Range,
  neighbours: readonly number[],
  own: readonly number[],
  careful: boolean,
): number {
  const shortest = range[0];
  const longest = range[1];
  if (shortest === longest) return shortest;
  const room = Math.min(1, (longest / shortest - 1) / (ROOMY - 1));
  let best = shortest;
  let bestScore = -1;
  for (let draw = 0; draw < (careful ? 64 : 16) && bestScore < 1; draw++) {
    const period = lerp(shortest, longest, lerp(MARGIN, 1 - MARGIN, hashUnit(key, draw)));
    let score = Infinity;
    for (let rank = 0; rank < neighbours.length && score > bestScore; rank++) {
      score = Math.min(score, clearance(period, neighbours[rank], APART[rank] * room));
    }
    for (const other of own) score = Math.min(score, clearance(period, other, APART[0] * room));
    if (careful && score > bestScore) score = Math.min(score, unevenness(period, neighbours));
    if (score <= bestScore) continue;
    best = period;
    bestScore = score;
  }
  return best;
}
