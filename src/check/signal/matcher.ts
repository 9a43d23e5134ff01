/**
 * Normalised cross-correlation, by FFT. The best lag gives the delay between two signals. Smooth
 * signals have fewer independent samples than they have points, so the chance of a match is
 * reckoned from Bartlett's effective sample size.
 */
import { peakAt } from '../statistics.js';
import { Fourier } from './fourier.js';

/** A measured spectrum is lumpier than the true one, which makes Bartlett's count this much too low. */
const LUMPINESS = 1.3;
/** The kurtosis of normal noise. A signal that moves only now and then has far more. */
const USUAL_KURTOSIS = 3;

export interface Match {
  /** From 0 to 1, whatever its sign. */
  readonly correlation: number;
  /** In samples, either way. */
  readonly delay: number;
  /** That unrelated signals of these kinds would match as well. */
  readonly chance: number;
}

export interface MatchOptions {
  /** The longest delay to try, in samples. */
  readonly reach: number;
  /** Of the spikier signal, and whether either leaps between samples. */
  readonly kurtosis: number;
  readonly jumps: boolean;
}

function runningEnergy(values: Float64Array): Float64Array {
  const sums = new Float64Array(values.length + 1);
  for (let at = 0; at < values.length; at++) sums[at + 1] = sums[at] + values[at] * values[at];
  return sums;
}

function kurtosisOf(values: Float64Array, energy: number): number {
  return (values.length * values.reduce((total, value) => total + value ** 4, 0)) / energy ** 2;
}

/** Finds the delay at which two signals of one length and mean 0 are most alike. */
export class Matcher {
  readonly #transforms = new Map<number, Fourier>();

  match(x: Float64Array, y: Float64Array, { reach, kurtosis, jumps }: MatchOptions): Match {
    const { length } = x;
    const products = this.#crossProducts(x, y);
    const [energyX, energyY] = [x, y].map(runningEnergy);
    const whole = energyX[length] * energyY[length];
    const correlations = new Float64Array(2 * reach + 1).map((_, at) => {
      const lag = at - reach;
      const [early, late] = lag < 0 ? [energyY, energyX] : [energyX, energyY];
      const energy = early[length - Math.abs(lag)] * (late[length] - late[Math.abs(lag)]);
      return energy > 0.3 * whole
        ? Math.abs(products[lag < 0 ? products.length + lag : lag]) / Math.sqrt(energy)
        : 0;
    });
    const best = correlations.reduce(
      (top, value, at) => (value > correlations[top] ? at : top),
      reach,
    );
    const correlation = correlations[best];

    // Bartlett's count of independent samples, cut down for a signal that is mostly at rest.
    const samples = (length * whole) / products.reduce((total, product) => total + product ** 2, 0);
    const spikiness =
      Math.max(USUAL_KURTOSIS, kurtosis, kurtosisOf(x, energyX[length])) / USUAL_KURTOSIS;
    const freedom = Math.max(0, (LUMPINESS * (samples - 3)) / spikiness - 3 * (1 - 1 / spikiness));
    // Leaps land on whole samples, so a perfect match between them is no surprise.
    const unexplained = Math.max(1 - correlation ** 2, jumps || spikiness > 2 ? 0.02 : 1e-6);
    const delays = best === reach ? 0 : (samples * 2 * reach) / length / Math.sqrt(unexplained);
    const delay = Math.abs(peakAt(correlations, best) - reach);
    return { correlation, delay, chance: (2 + delays) * unexplained ** (freedom / 2) };
  }

  /** The sums of their products at every lag; negative lags wrap round to the end. */
  #crossProducts(x: Float64Array, y: Float64Array): Float64Array {
    const key = Math.ceil(Math.log2(x.length));
    const fourier = this.#transforms.get(key) ?? new Fourier(2 * 2 ** key);
    this.#transforms.set(key, fourier);
    const bins = fourier.forward(x).slice();
    const other = fourier.forward(y);
    for (let at = 0; at < bins.length; at += 2) {
      const real = bins[at] * other[at] + bins[at + 1] * other[at + 1];
      bins[at + 1] = bins[at] * other[at + 1] - bins[at + 1] * other[at];
      bins[at] = real;
    }
    return fourier.inverse(bins);
  }
}
