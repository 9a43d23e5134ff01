import { lerp } from '../../../core/math/scalar.js';

/** Makes an off-screen canvas. */
export type CreateCanvas = (width: number, height: number) => HTMLCanvasElement;

const GLOW_PIXELS = 128;
const MAX_CACHED = 512;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext('2d') as CanvasRenderingContext2D;
}

function cached<T>(cache: Map<string, T>, key: string, make: () => T): T {
  if (cache.size > MAX_CACHED) cache.clear();
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** Shades of any CSS colour. The canvas does the parsing, so it knows whatever the platform does. */
export class Palette {
  readonly createCanvas: CreateCanvas;
  readonly #channels = new Map<string, Uint8ClampedArray>();
  readonly #glows = new Map<string, HTMLCanvasElement>();

  constructor(createCanvas: CreateCanvas) {
    this.createCanvas = createCanvas;
  }

  /** `color` moved a fraction of the way toward another. */
  mix(color: string, toward: string, fraction: number, alpha = 1): string {
    const [from, to] = [this.channelsOf(color), this.channelsOf(toward)];
    const channel = (index: number): number => Math.round(lerp(from[index], to[index], fraction));
    return `rgba(${channel(0)},${channel(1)},${channel(2)},${((alpha * from[3]) / 255).toFixed(3)})`;
  }

  fade(color: string, alpha: number): string {
    return this.mix(color, color, 0, alpha);
  }

  /** A soft round light, brightest at its middle. */
  glow(color: string): HTMLCanvasElement {
    return cached(this.#glows, color, () => {
      const canvas = this.createCanvas(GLOW_PIXELS, GLOW_PIXELS);
      const context = contextOf(canvas);
      const middle = GLOW_PIXELS / 2;
      const light = context.createRadialGradient(middle, middle, 0, middle, middle, middle);
      for (let stop = 0; stop <= 16; stop++) {
        light.addColorStop(stop / 16, this.fade(color, (1 - stop / 16) ** 2.6));
      }
      context.fillStyle = light;
      context.fillRect(0, 0, GLOW_PIXELS, GLOW_PIXELS);
      return canvas;
    });
  }

  /** Whether the platform can read this colour. */
  knows(color: string): boolean {
    if (this.channelsOf(color).join() !== '0,0,0,255') return true;
    return this.#paint('#fff', color)[0] === 0;
  }

  /** Red, green, blue and alpha, from 0 to 255. */
  channelsOf(color: string): Uint8ClampedArray {
    return cached(this.#channels, color, () => this.#paint('#000', color));
  }

  #paint(fallback: string, color: string): Uint8ClampedArray {
    const context = contextOf(this.createCanvas(1, 1));
    context.fillStyle = fallback;
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    return context.getImageData(0, 0, 1, 1).data;
  }
}
