/** Finds irregular signals that follow one source, at any scale and with any short delay. */
import { allowance } from '../chance.js';
import { Sets } from '../sets.js';
import { Fourier } from '../signal/fourier.js';
import type { Grid } from '../signal/grid.js';
import { alikePairs } from '../signal/sketch.js';
import type { Irregular } from '../signal/survey.js';
import { peakAt } from '../statistics.js';
import { UNISON, type Lock } from './locks.js';

const LEAST_CORRELATION = 0.78;
const LEAST_LIKENESS = 0.5;
/** As a share of the recording, and in seconds. */
const LONGEST_DELAY = [0.2, 30] as const;
/** A signal is dropped from the search once this many of its likeliest partners have failed. */
const MOST_FAILURES = 3;

interface Match {
  readonly correlation: number;
  /** In cells. */
  readonly delay: number;
  /** That unrelated signals of these kinds would match as well. */
  readonly chance: number;
}

function thinned(values: Float32Array, factor: number): Float64Array {
  const sums = new Float64Array(Math.floor(values.length / factor));
  for (let at = 0, cell = 0; at < sums.length; at++) {
    for (const end = cell + factor; cell < end; cell++) sums[at] += values[cell];
  }
  return sums;
}

function runningEnergy(values: Float64Array): Float64Array {
  const sums = new Float64Array(values.length + 1);
  for (let at = 0; at < values.length; at++) sums[at + 1] = sums[at] + values[at] * values[at];
  return sums;
}

/** The sums of products of two signals at every lag; negative lags wrap round to the end. */
function crossProducts(a: Float64Array, b: Float64Array, fourier: Fourier): Float64Array {
  const bins = fourier.forward(a).slice();
  const other = fourier.forward(b);
  for (let at = 0; at < bins.length; at += 2) {
    const real = bins[at] * other[at] + bins[at + 1] * other[at + 1];
    bins[at + 1] = bins[at] * other[at + 1] - bins[at + 1] * other[at];
    bins[at] = real;
  }
  return fourier.inverse(bins);
}

function bestMatch(
  a: Irregular,
  b: Irregular,
  grid: Grid,
  fourierOf: (size: number) => Fourier,
): Match {
  const factor = Math.ceil(Math.min(0.08 / Math.max(a.bandwidth, b.bandwidth), grid.length / 128));
  const [x, y] = [a, b].map(({ signal }) => thinned(signal.values, factor));
  const { length } = x;
  const products = crossProducts(x, y, fourierOf(2 * length));
  const [energyX, energyY] = [x, y].map(runningEnergy);
  const reach = Math.floor(
    Math.min(LONGEST_DELAY[0] * length, LONGEST_DELAY[1] / grid.step / factor),
  );
  const correlations = new Float64Array(2 * reach + 1).map((_, at) => {
    const lag = at - reach;
    const [early, late] = lag < 0 ? [energyY, energyX] : [energyX, energyY];
    const energy = early[length - Math.abs(lag)] * (late[length] - late[Math.abs(lag)]);
    const isMost = energy > 0.3 * energyX[length] * energyY[length];
    return isMost ? Math.abs(products.at(lag) as number) / Math.sqrt(energy) : 0;
  });
  const best = correlations.reduce(
    (top, value, at) => (value > correlations[top] ? at : top),
    reach,
  );
  const correlation = correlations[best];

  // Bartlett's count of independent samples, cut down for a signal that moves only now and then.
  const overlap = products.reduce((total, product) => total + product * product, 0);
  const samples = (length * energyX[length] * energyY[length]) / overlap;
  const kurtosis = Math.max(3, a.signal.kurtosis, b.signal.kurtosis);
  const freedom = Math.max(0, (samples * 3) / kurtosis - 3);
  const unexplained = Math.max(1 - correlation ** 2, kurtosis > 6 || a.signal.jumps ? 0.02 : 1e-6);
  const delaysTried =
    best === reach ? 2 : 2 + (samples * 2 * reach) / length / Math.sqrt(unexplained);
  const delay = Math.abs(peakAt(correlations, best) - reach) * factor;
  return { correlation, delay, chance: delaysTried * unexplained ** (freedom / 2) };
}

export function copiedSources(irregulars: readonly Irregular[], grid: Grid): Lock[] {
  const candidates: [a: number, b: number, likeness: number][] = [];
  for (const sketch of ['shape', 'grain'] as const) {
    const sketches = irregulars.map((irregular) => irregular[sketch]);
    alikePairs(sketches, LEAST_LIKENESS, (a, b, likeness) => {
      const isKin = irregulars[a].signal.family === irregulars[b].signal.family;
      if (!isKin) candidates.push([a, b, likeness]);
    });
  }
  const transforms = new Map<number, Fourier>();
  const fourierOf = (size: number): Fourier => {
    const key = Math.ceil(Math.log2(size));
    if (!transforms.has(key)) transforms.set(key, new Fourier(size));
    return transforms.get(key) as Fourier;
  };
  const count = irregulars.length;
  const believable = allowance(count) / 20 / ((count * (count - 1)) / 2);
  const failures = new Uint8Array(count);
  const tried = new Set<number>();
  const sets = new Sets<number>();
  const locks: Lock[] = [];
  for (const [a, b] of candidates.sort((one, other) => other[2] - one[2])) {
    if (Math.max(failures[a], failures[b]) >= MOST_FAILURES) continue;
    if (sets.find(a) === sets.find(b) || tried.has(a * count + b)) continue;
    tried.add(a * count + b);
    const { correlation, delay, chance } = bestMatch(irregulars[a], irregulars[b], grid, fourierOf);
    if (correlation >= LEAST_CORRELATION && chance < believable) {
      sets.join([a, b]);
      const signals = [irregulars[a].signal, irregulars[b].signal];
      locks.push({ signals, ratio: UNISON, delay: delay * grid.step });
    } else {
      failures[a]++;
      failures[b]++;
    }
  }
  return locks;
}
