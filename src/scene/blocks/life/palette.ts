import { lerp } from '../../../core/math/scalar.js';

/** Red, green, blue and alpha, from 0 to 255. */
type Rgba = readonly number[];

function parseHex(color: string): Rgba {
  const digits = color.length < 7 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1);
  return [0, 2, 4, 6].map((at) => parseInt(digits.slice(at, at + 2) || 'ff', 16));
}

/** Colours spread evenly from 0 to 1. */
export class Gradient {
  readonly #stops: readonly Rgba[];
  readonly #bytes = new Uint8ClampedArray(4);
  readonly #word = new Uint32Array(this.#bytes.buffer);

  constructor(colors: readonly string[]) {
    this.#stops = colors.map(parseHex);
  }

  /** The four bytes of a pixel, as one word. */
  at(fraction: number, opacity = 1): number {
    const stops = this.#stops;
    const position = Math.min(1, fraction) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(position)], stops[Math.ceil(position)]];
    for (let channel = 0; channel < 4; channel++) {
      const value = lerp(from[channel], to[channel], position % 1);
      this.#bytes[channel] = channel === 3 ? value * opacity : value;
    }
    return this.#word[0];
  }
}
