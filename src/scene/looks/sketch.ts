import type { Shape } from '../../core/draw/drawing.js';
import { cos, sin, TAU } from '../../core/math/scalar.js';
import type { Point } from '../../core/options/schema.js';

const OVAL = Array.from({ length: 16 }, (_, at) => [cos((TAU * at) / 16), sin((TAU * at) / 16)]);

export const SHADOW = 'rgba(28, 44, 34, 0.22)';

/** Draws flat marks about an origin, with y down. A look that uses one suits any renderer. */
export type Pen = Pick<Sketch, 'disc' | 'oval' | 'polygon' | 'line'>;

/** A pen that makes shapes, in units of its own. */
export class Sketch {
  readonly shapes: Shape[] = [];
  #x = 0;
  #y = 0;
  #unit = 1;

  /** Moves the origin. `unit` is world units for each of the sketch's. */
  at(x: number, y: number, unit: number): this {
    this.#x = x;
    this.#y = y;
    this.#unit = unit;
    return this;
  }

  disc(fill: string, x: number, y: number, radius: number): void {
    this.shapes.push({ type: 'sphere', at: this.#point(x, y), radius: radius * this.#unit, fill });
  }

  oval(fill: string, x: number, y: number, across: number, down: number): void {
    const points = OVAL.map(([dx, dy]) => this.#point(x + dx * across, y + dy * down));
    this.shapes.push({ type: 'polygon', points, fill });
  }

  /** From its top left corner. `round` is the radius of its corners. */
  rectangle(fill: string, x: number, y: number, width: number, height: number, round = 0): void {
    const [left, top] = [x + round, y + round];
    const [right, bottom] = [x + width - round, y + height - round];
    this.polygon(fill, [left, top, right, top, right, bottom, left, bottom], round);
  }

  /** Pairs of x and y. It grows by `round` on every side, which rounds its corners. */
  polygon(fill: string, coordinates: readonly number[], round = 0): void {
    const edge = round ? { stroke: fill, width: 2 * round * this.#unit } : {};
    this.shapes.push({ type: 'polygon', points: this.#points(coordinates), fill, ...edge });
  }

  /** Pairs of x and y. */
  line(stroke: string, width: number, coordinates: readonly number[]): void {
    const points = this.#points(coordinates);
    this.shapes.push({ type: 'line', points, stroke, width: width * this.#unit });
  }

  #point(x: number, y: number): Point {
    return [this.#x + x * this.#unit, this.#y + y * this.#unit];
  }

  #points(coordinates: readonly number[]): Point[] {
    return Array.from({ length: coordinates.length / 2 }, (_, at) =>
      this.#point(coordinates[2 * at], coordinates[2 * at + 1]),
    );
  }
}
