import type { Life } from '../../../life/life.js';
import type { Window } from '../../../life/raster.js';
import { Gradient } from './palette.js';
import type { LifeBlockOptions } from './schema.js';
import { Shades } from './shades.js';

/** Larger windows are drawn without age or trails, as a pan would have to work them all out again. */
const MAX_SHADED = 600_000;
/** The opacity of the emptiest square that has any cell, when zoomed out. */
const FAINTEST = 0.45;

/** Turns a window of cells into colours. */
export class Picture {
  readonly shades: Shades;
  readonly #age: number;
  readonly #trail: number;
  readonly #live: Gradient;
  readonly #dead: Gradient;
  /** Pixels by state or density, and by shade as an unsigned byte. */
  readonly #byEntry = new Uint32Array(256);
  readonly #byShade = new Uint32Array(256);
  #entries = new Uint8Array(0);
  #pixels = new Uint32Array(0);

  constructor({ age, trail, colors, trailColors }: LifeBlockOptions) {
    this.shades = new Shades(age, trail);
    this.#age = age;
    this.#trail = trail;
    this.#live = new Gradient(colors);
    this.#dead = new Gradient(trailColors);
  }

  /** `phase` is how far the next generation has come, which keeps ageing and fading smooth. */
  paint(life: Life, window: Window, states: number, phase: number): Uint8ClampedArray<ArrayBuffer> {
    const count = window.columns * window.rows;
    if (this.#entries.length !== count)
      [this.#entries, this.#pixels] = [new Uint8Array(count), new Uint32Array(count)];
    const entries = life.read(window, this.#entries);
    const [pixels, byEntry, byShade, shades] = [
      this.#pixels,
      this.#byEntry,
      this.#byShade,
      this.shades,
    ];
    this.#mixEntries(window.zoomOut > 0, states, phase);
    if (window.zoomOut || count > MAX_SHADED) {
      for (let at = 0; at < count; at++) pixels[at] = byEntry[entries[at]];
    } else {
      this.#mixShades(phase);
      const before = shades.before(window);
      for (let at = 0; at < count; at++) {
        const state = entries[at];
        if (state > 1 && states > this.#trail + 1) pixels[at] = byEntry[state];
        else pixels[at] = before[at] | state ? byShade[shades.next(before[at], state) & 0xff] : 0;
      }
    }
    return new Uint8ClampedArray(pixels.buffer);
  }

  #faded(fraction: number): number {
    return this.#dead.at(fraction, 1 - fraction * fraction);
  }

  #mixEntries(areDensities: boolean, states: number, phase: number): void {
    for (let entry = 1; entry < (areDensities ? 256 : states); entry++) {
      if (areDensities) {
        const fullness = Math.min(1, entry / 96);
        this.#byEntry[entry] = this.#live.at(
          (1 - fullness) / 2,
          FAINTEST + (1 - FAINTEST) * fullness,
        );
      } else
        this.#byEntry[entry] =
          entry > 1 ? this.#faded((entry - 2 + phase) / (states - 2)) : this.#live.at(0);
    }
  }

  #mixShades(phase: number): void {
    for (let shade = 1; shade <= this.#age; shade++) {
      // Most cells live only a few generations, so those get most of the colours.
      const fraction = shade === 1 ? 0 : Math.sqrt((shade - 1 + phase) / (this.#age - 1));
      this.#byShade[shade] = this.#live.at(fraction);
    }
    for (let shade = 1; shade <= this.#trail; shade++) {
      this.#byShade[-shade & 0xff] = this.#faded((shade - 1 + phase) / this.#trail);
    }
  }
}
