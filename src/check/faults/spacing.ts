/** Finds four or more steady rates in equal steps. */
import { density, RARE } from '../chance.js';
import { countFamilies } from '../members.js';
import type { Finding } from '../result.js';
import { fitLine, nearest } from '../statistics.js';
import { inSeconds, listed, namesOf, rounded } from '../words.js';
import type { Rate } from './rates.js';

const FEWEST_RUNGS = 4;
/** Cycles over the recording by which a rung may be out, as when periods were rounded. */
const SLACK = 0.05;
/** First and second rungs are tried up to about this many ways in all. */
const MOST_STARTS = 300_000;

/** Rates in equal steps, lowest first. */
export interface Ladder {
  readonly rungs: readonly Rate[];
  /** Hertz. */
  readonly step: number;
}

function climb(
  rates: readonly Rate[],
  sorted: Float64Array,
  start: number[],
  seconds: number,
): number[] {
  const rungs = start;
  for (;;) {
    const [first, last] = [rungs[0], rungs[rungs.length - 1]];
    const step = (sorted[last] - sorted[first]) / (rungs.length - 1);
    const next = nearest(sorted, sorted[last] + step);
    const slack = SLACK / seconds + 2 * Math.max(rates[next].tolerance, rates[last].tolerance);
    if (Math.abs(sorted[next] - sorted[last] - step) >= Math.min(slack, step / 8)) return rungs;
    rungs.push(next);
  }
}

/** The logarithm of the chance that each rung after the second falls as close as it does. */
function logChance(rungs: readonly Rate[], sorted: Float64Array): number {
  const { scatter } = fitLine(rungs.map(({ rate }) => rate));
  const error = rungs.reduce((total, rung) => total + rung.error ** 2 / rungs.length, 0);
  const width = 2 * Math.sqrt(12 * Math.max(scatter, error / 4)) + Number.MIN_VALUE;
  return rungs
    .slice(2)
    .reduce((total, { rate }) => total + Math.log(width * density(sorted, rate, rungs.length)), 0);
}

export function laddersOf(rates: readonly Rate[], seconds: number): Ladder[] {
  const sorted = Float64Array.from(rates, ({ rate }) => rate);
  const reach = Math.min(rates.length, Math.max(3, Math.floor(MOST_STARTS / rates.length)));
  const believable = Math.log(RARE / (rates.length * Math.min(rates.length / 4, reach) || 1));
  const taken = new Set<number>();
  const climbed = new Set<number>();
  const found: { indices: number[]; odds: number }[] = [];
  // Small steps go first, so that a long ladder is not climbed again on every other rung.
  for (let skip = 1; skip <= reach; skip++) {
    for (let first = 0; first + skip < rates.length; first++) {
      if (climbed.has(first) && climbed.has(first + skip)) continue;
      const indices = climb(rates, sorted, [first, first + skip], seconds);
      if (indices.length < FEWEST_RUNGS) continue;
      const odds = logChance(
        indices.map((at) => rates[at]),
        sorted,
      );
      if (odds >= believable) continue;
      found.push({ indices, odds });
      if (indices.length > 50) for (const at of indices) climbed.add(at);
    }
  }
  return found
    .sort((a, b) => b.indices.length - a.indices.length || a.odds - b.odds)
    .flatMap(({ indices }) => {
      if (indices.some((at) => taken.has(at))) return [];
      for (const at of indices) taken.add(at);
      const rungs = indices.map((at) => rates[at]);
      const signals = rungs.flatMap(({ rhythms }) => rhythms.map(({ signal }) => signal));
      if (countFamilies(signals) < 2) return [];
      return [{ rungs, step: fitLine(rungs.map(({ rate }) => rate)).slope }];
    });
}

export function evenSpacing({ rungs, step }: Ladder): Finding {
  const channels = namesOf(rungs.flatMap(({ rhythms }) => rhythms.map(({ signal }) => signal)));
  return {
    kind: 'even-spacing',
    channels,
    period: rounded(1 / step),
    message: `${listed(channels)} have ${rungs.length} rates in equal steps, so a wave seems to travel through them and the same arrangement returns every ${inSeconds(1 / step)}.`,
    fix: 'Do not compute a rate as base + step × index. Draw each at random from the range, and let its phase wander slowly.',
  };
}
