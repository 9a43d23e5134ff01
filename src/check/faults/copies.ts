/** Finds irregular signals that follow one source, at any scale and with any short delay. */
import { allowance } from '../significance.js';
import { Sets } from '../sets.js';
import type { Grid } from '../signal/grid.js';
import { Matcher, type Match } from '../signal/matcher.js';
import { decorrelates } from '../signal/windowed-correlation.js';
import { alikePairs } from '../signal/sketch.js';
import type { Irregular } from '../signal/survey.js';
import { UNISON, type Lock } from './locks.js';

const MIN_CORRELATION = 0.78;
const MIN_LIKENESS = 0.5;
/** As a share of the recording, and in seconds. */
const MAX_DELAY = [0.2, 30] as const;
/** A signal is dropped from the search once this many of its likeliest partners have failed. */
const MAX_FAILURES = 3;

/** Points to which a slow signal is thinned at most, and those at which its changes are compared. */
const MIN_POINTS = 64;
const POINTS_FOR_CHANGES = [96, 24];

function thinned(values: Float32Array, factor: number): Float64Array {
  const sums = new Float64Array(Math.floor(values.length / factor));
  for (let at = 0, cell = 0; at < sums.length; at++) {
    for (const end = cell + factor; cell < end; cell++) sums[at] += values[cell];
  }
  return sums;
}

function changesIn(values: Float64Array): Float64Array {
  const drift = (values[values.length - 1] - values[0]) / (values.length - 1);
  return values.subarray(1).map((value, at) => value - values[at] - drift);
}

/** Seconds between two signals if one is a copy of the other, at odds better than `believable`. */
function delayOfCopy(
  pair: readonly Irregular[],
  grid: Grid,
  matcher: Matcher,
  believable: number,
): number | undefined {
  const cells = Math.min(MAX_DELAY[0] * grid.length, MAX_DELAY[1] / grid.step);
  const kurtosis = Math.max(...pair.map(({ signal }) => signal.kurtosis));
  const jumps = pair.some(({ signal }) => signal.jumps);
  const matchAt = (
    factor: number,
    prepare = (values: Float64Array): Float64Array => values,
  ): Match => {
    const [x, y] = pair.map(({ signal }) => prepare(thinned(signal.values, factor)));
    return matcher.match(x, y, { reach: Math.floor(cells / factor), kurtosis, jumps });
  };
  const bandwidth = Math.max(...pair.map((irregular) => irregular.bandwidth));
  const factor = Math.ceil(Math.min(0.08 / bandwidth, grid.length / MIN_POINTS));
  const { correlation, delay, chance } = matchAt(factor);
  if (correlation < MIN_CORRELATION) return undefined;
  // Some delay will bring any two rhythms of about one rate into step.
  if (delay > 0.5 && pair.every(({ tonal }) => tonal) && chance >= believable ** 2)
    return undefined;
  // Two slow drifts can look alike by chance, but not also in each of their small turns.
  const turnsAgree = (points: number): boolean =>
    matchAt(Math.ceil(grid.length / points), changesIn).chance < believable / 4;
  const isSlow = !jumps && correlation > 0.9 && bandwidth * grid.length < POINTS_FOR_CHANGES[1];
  const isCopy = chance < believable || (isSlow && POINTS_FOR_CHANGES.some(turnsAgree));
  const lag = Math.round(delay * factor);
  if (!isCopy || decorrelates(pair[0].signal, pair[1].signal, lag, grid.seconds)) return undefined;
  return delay * factor * grid.step;
}

export function copiedSources(irregulars: readonly Irregular[], grid: Grid): Lock[] {
  const candidates: [a: number, b: number, likeness: number][] = [];
  for (const sketch of ['shape', 'grain'] as const) {
    const sketches = irregulars.map((irregular) => irregular[sketch]);
    alikePairs(sketches, MIN_LIKENESS, (a, b, likeness) => {
      const isKin = irregulars[a].signal.family === irregulars[b].signal.family;
      if (!isKin) candidates.push([a, b, likeness]);
    });
  }
  const matcher = new Matcher();
  const count = irregulars.length;
  const believable = allowance(count) / 20 / ((count * (count - 1)) / 2);
  const failures = new Uint8Array(count);
  const tried = new Set<number>();
  const sets = new Sets<number>();
  const locks: Lock[] = [];
  for (const [a, b] of candidates.sort((one, other) => other[2] - one[2])) {
    if (Math.max(failures[a], failures[b]) >= MAX_FAILURES) continue;
    if (sets.find(a) === sets.find(b) || tried.has(a * count + b)) continue;
    tried.add(a * count + b);
    const pair = [irregulars[a], irregulars[b]];
    const delay = delayOfCopy(pair, grid, matcher, believable);
    if (delay !== undefined) {
      sets.join([a, b]);
      locks.push({ signals: pair.map(({ signal }) => signal), ratio: UNISON, delay });
    } else {
      failures[a]++;
      failures[b]++;
    }
  }
  return locks;
}
