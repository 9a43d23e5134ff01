/**
 * Period detection by autocorrelation. Each peak of the whole scene's correlation with itself is a
 * candidate. It is a loop if every signal repeats at that lag and at its multiples, and chance does
 * not explain it.
 */
import { countFamilies } from '../members.js';
import type { Finding } from '../result.js';
import { mismatch, repeatTolerance, type Signal } from '../signal/signal.js';
import type { Survey } from '../signal/survey.js';
import { mean, peakAt, sum } from '../statistics.js';
import { inSeconds, namesOf, rounded } from '../words.js';
import type { Rate } from './rates.js';
import { chanceOfFit } from './realignment.js';

/** The whole scene's correlation with itself at which a lag is looked into, and is worth a note. */
const CANDIDATE = 0.6;
const NEAR_REPEAT = 0.9;
const MAX_CANDIDATES = 400;
/** The chance of a coincidence below which a repeat is believed. */
const BELIEVABLE = 0.01;

/** The top of each hill that the correlation climbs after it has first fallen away, in cells. */
function candidateLags(likeness: Float64Array): number[] {
  const lags: number[] = [];
  let top = 0;
  const fallen = likeness.findIndex((value) => value < CANDIDATE / 2);
  for (let lag = fallen; fallen > 0 && lag < likeness.length; lag++) {
    if (likeness[lag] >= CANDIDATE && (!top || likeness[lag] > likeness[top])) top = lag;
    if (!top || (likeness[lag] >= CANDIDATE / 2 && lag < likeness.length - 1)) continue;
    if (top < likeness.length - 1) lags.push(top);
    top = 0;
  }
  return lags.slice(0, MAX_CANDIDATES);
}

/** The lag near `guess` at which a few of the signals repeat best, within `reach` cells. */
function sharpened(signals: readonly Signal[], guess: number, reach: number): number {
  const few = signals.slice(0, 6);
  const cost = (lag: number): number =>
    sum(few.map((signal) => Math.min(2, mismatch(signal, lag))));
  let lag = guess;
  let least = cost(lag);
  for (let stride = reach / 2; stride > 0.02; stride /= 2) {
    for (const next of [lag - stride, lag + stride]) {
      const value = cost(next);
      if (value < least) [lag, least] = [next, value];
    }
  }
  return lag;
}

/** The period in cells, if every signal repeats after about `guess` and after its multiples. */
function exactPeriod(signals: readonly Signal[], guess: number, cells: number): number | undefined {
  const repeatAt = (lag: number, leeway: number): boolean =>
    signals.every((signal) => {
      const limit = leeway * repeatTolerance(signal);
      return mismatch(signal, lag, limit) <= limit;
    });
  if (!repeatAt(guess, 6)) return undefined;
  const most = Math.max(1, Math.floor((0.75 * cells) / guess));
  let period = guess;
  for (let times = 1; ; times = Math.min(most, 2 * times)) {
    period = sharpened(signals, times * period, times === 1 ? 2 + guess / 100 : 2) / times;
    // One repeat alone must be all the closer.
    if (!repeatAt(times * period, most === 1 ? 0.75 : 1)) return undefined;
    if (times === most) break;
  }
  // Sharpening each multiple apart would forgive a rhythm that wanders.
  return repeatAt(period * Math.ceil(most / 2), 1.5) && repeatAt(period * Math.ceil(most / 3), 1.5)
    ? period
    : undefined;
}

/** A few steady rates, or a little slow noise, will nearly repeat at some lag by chance. */
function isCoincidence(survey: Survey, rates: readonly Rate[], period: number): boolean {
  const { signals, grid, selfLikeness } = survey;
  const steady = rates.flatMap(({ rhythms }) => rhythms);
  if (signals.length === 1 && steady.length === 1) return !steady[0].clockwork;
  if (steady.length === signals.length && steady.every(({ clockwork }) => clockwork)) {
    const cycles = Math.round(rates[0].rate * period);
    const slack = (rates[0].tolerance * rates[rates.length - 1].rate) / rates[0].rate;
    const chance = chanceOfFit(rates.slice(1), cycles / rates[0].rate, 0, slack);
    // Channels that already share a rate make a common cause far likelier.
    const believable = rates.length < countFamilies(signals) ? 20 * BELIEVABLE : BELIEVABLE;
    return rates.length > 1 && !(chance * cycles < believable);
  }
  if (grid.seconds >= 2.9 * period) return false;
  const memory = selfLikeness.findIndex((value) => value < 0.5) * grid.step;
  const sparseness = Math.max(1, mean(signals.map(({ kurtosis }) => kurtosis)) / 3);
  return (countFamilies(signals) * (grid.seconds - period)) / (2 * memory * sparseness) < 12;
}

/** Looks for a period after which everything repeats. A lesser repeat gives a note. */
export function findLoop(
  survey: Survey,
  rates: readonly Rate[],
): { findings: Finding[]; notes: string[] } {
  const { signals, grid, selfLikeness } = survey;
  if (signals.every(({ excused }) => excused)) return { findings: [], notes: [] };
  const lags = candidateLags(selfLikeness);
  for (const lag of lags.filter((cells) => cells <= 0.51 * grid.length)) {
    const cells = exactPeriod(signals, peakAt(selfLikeness, lag), grid.length);
    if (!cells || isCoincidence(survey, rates, cells * grid.step)) continue;
    const period = cells * grid.step;
    const finding: Finding = {
      kind: 'loop',
      channels: namesOf(signals),
      period: rounded(period),
      message: `The whole scene repeats every ${inSeconds(period)}, so anyone who stays that long knows what comes next.`,
      fix: 'Give the parts periods with no common multiple, or drive them from noise that does not wrap round.',
    };
    return { findings: [finding], notes: [] };
  }
  const best = lags.reduce((a, b) => (selfLikeness[b] > selfLikeness[a] ? b : a), lags[0]);
  if (!(selfLikeness[best] >= NEAR_REPEAT)) return { findings: [], notes: [] };
  const correlation = Math.min(1, selfLikeness[best]).toFixed(2);
  const note = `The scene nearly repeats after ${inSeconds(best * grid.step)} (correlation ${correlation}).`;
  return { findings: [], notes: [note] };
}
