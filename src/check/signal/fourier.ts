/**
 * The real discrete Fourier transform, by fft.js. A long signal is split by decimation in time
 * (Cooley and Tukey) into a few transforms, so that its size need not be a power of two. The
 * inverse goes through the Hartley transform, and autocorrelation is the inverse of the power
 * (Wiener–Khinchin).
 */
import FFT from 'fft.js';

/** Past this size, padding to a power of two costs more than joining a few smaller transforms. */
const MAX_WHOLE = 32_768;
const MAX_PARTS = 8;

/** Transforms of real signals, padded with zeros to one size. It owns its working space. */
export class Fourier {
  readonly size: number;
  readonly #fft: FFT;
  /** A long signal is dealt out to this many transforms, a sample to each in turn. */
  readonly #parts: number;
  readonly #padded: Float64Array;
  readonly #complex: Float64Array;
  readonly #joined: Float64Array;
  /** For each bin, the turn that delays it by one sample. */
  readonly #delays: Float64Array;

  constructor(leastSize: number) {
    const whole = 2 ** Math.ceil(Math.log2(Math.max(4, leastSize)));
    const each = whole > MAX_WHOLE ? whole / MAX_PARTS : whole;
    this.#parts = Math.max(1, Math.ceil(leastSize / each));
    this.size = each * this.#parts;
    this.#fft = new FFT(each);
    this.#padded = new Float64Array(each);
    this.#complex = new Float64Array(2 * each);
    this.#joined = new Float64Array(this.#parts > 1 ? this.size + 2 : 0);
    this.#delays = this.#joined.map((_, at) =>
      (at % 2 ? Math.sin : Math.cos)((-2 * Math.PI * (at >> 1)) / this.size),
    );
  }

  /** Real and imaginary parts in turn, up to half the sampling rate. The next call overwrites them. */
  forward(values: ArrayLike<number>): Float64Array {
    const padded = this.#padded;
    const parts = this.#parts;
    this.#joined.fill(0);
    for (let part = parts - 1; part >= 0; part--) {
      let length = 0;
      for (let at = part; at < values.length; at += parts) padded[length++] = values[at];
      this.#fft.realTransform(this.#complex, padded.fill(0, length));
      if (parts > 1) this.#join();
    }
    return parts > 1 ? this.#joined : this.#complex.subarray(0, this.size + 2);
  }

  /** Horner's rule: delays the parts joined so far by a sample, and adds the latest. */
  #join(): void {
    const [joined, delays, part] = [this.#joined, this.#delays, this.#complex];
    const each = this.#padded.length;
    for (let at = 0; at < joined.length; at += 2) {
      // A part's bins repeat, and the upper half mirrors the lower.
      const bin = (at >> 1) & (each - 1);
      const mirrored = bin > each >> 1;
      const from = 2 * (mirrored ? each - bin : bin);
      const real = joined[at];
      const imaginary = joined[at + 1];
      const added = mirrored ? -part[from + 1] : part[from + 1];
      joined[at] = real * delays[at] - imaginary * delays[at + 1] + part[from];
      joined[at + 1] = real * delays[at + 1] + imaginary * delays[at] + added;
    }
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
