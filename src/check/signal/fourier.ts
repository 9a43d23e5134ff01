import FFT from 'fft.js';

/** Transforms of real signals, padded with zeros to one size. It owns its working space. */
export class Fourier {
  readonly size: number;
  readonly #fft: FFT;
  readonly #padded: Float64Array;
  readonly #complex: Float64Array;

  constructor(leastSize: number) {
    this.size = 2 ** Math.ceil(Math.log2(Math.max(4, leastSize)));
    this.#fft = new FFT(this.size);
    this.#padded = new Float64Array(this.size);
    this.#complex = new Float64Array(2 * this.size);
  }

  /** Real and imaginary parts in turn, up to half the sampling rate. The next call overwrites them. */
  forward(values: ArrayLike<number>): Float64Array {
    this.#padded.fill(0, values.length).set(values);
    this.#fft.realTransform(this.#complex, this.#padded);
    return this.#complex.subarray(0, this.size + 2);
  }

  /** Writes the power in each bin, up to half the sampling rate. */
  power(values: ArrayLike<number>, power: Float64Array): Float64Array {
    const bins = this.forward(values);
    for (let bin = 0; bin < power.length; bin++) {
      power[bin] = bins[2 * bin] * bins[2 * bin] + bins[2 * bin + 1] * bins[2 * bin + 1];
    }
    return power;
  }

  /** Undoes `forward`. The real and imaginary parts of a real signal's transform can be folded. */
  inverse(bins: Float64Array): Float64Array {
    const { size } = this;
    const folded = new Float64Array(size);
    for (let bin = 0; bin <= size / 2; bin++) {
      folded[(size - bin) % size] = bins[2 * bin] + bins[2 * bin + 1];
      folded[bin] = bins[2 * bin] - bins[2 * bin + 1];
    }
    // That fold is the Hartley transform, which is its own inverse.
    const turned = this.forward(folded);
    for (let at = 0; at <= size / 2; at++) {
      folded[(size - at) % size] = (turned[2 * at] + turned[2 * at + 1]) / size;
      folded[at] = (turned[2 * at] - turned[2 * at + 1]) / size;
    }
    return folded;
  }

  /** The sum of a signal's products with itself at each lag, from its power. */
  autocorrelation(power: Float64Array): Float64Array {
    const bins = new Float64Array(this.size + 2);
    power.forEach((value, bin) => (bins[2 * bin] = value));
    return this.inverse(bins);
  }
}
