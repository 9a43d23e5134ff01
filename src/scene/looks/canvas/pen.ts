import { fillEllipse } from './brush.js';
import type { Pen } from '../sketch.js';

/** Draws straight onto a canvas, in its current transform, which is far quicker than making shapes. */
export class CanvasPen implements Pen {
  /** Marks narrower than this, in the pen's units, would not show and are left out. */
  finest = 0;
  readonly #context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
    context.lineCap = context.lineJoin = 'round';
  }

  disc(fill: string, x: number, y: number, radius: number): void {
    this.oval(fill, x, y, radius, radius);
  }

  oval(fill: string, x: number, y: number, across: number, down: number): void {
    if (across >= this.finest) fillEllipse(this.#context, fill, [x, y, across, down]);
  }

  polygon(fill: string, coordinates: readonly number[], round = 0): void {
    this.#trace(coordinates);
    this.#context.closePath();
    this.#context.fillStyle = fill;
    this.#context.fill();
    if (round) this.#stroke(fill, 2 * round);
  }

  line(stroke: string, width: number, coordinates: readonly number[]): void {
    if (width < this.finest) return;
    this.#trace(coordinates);
    this.#stroke(stroke, width);
  }

  #trace(coordinates: readonly number[]): void {
    this.#context.beginPath();
    for (let at = 0; at < coordinates.length; at += 2)
      this.#context.lineTo(coordinates[at], coordinates[at + 1]);
  }

  #stroke(color: string, width: number): void {
    this.#context.strokeStyle = color;
    this.#context.lineWidth = width;
    this.#context.stroke();
  }
}
