/** A reed that stands on the origin, and is drawn up to 100 units tall. */
import { stemPoint } from '../../../core/draw/stem.js';
import type { InstancesDrawable } from '../../../core/draw/drawing.js';
import { hashUnit } from '../../../core/math/hash.js';
import { clamp } from '../../../core/math/scalar.js';
import { bendOnScreen, eachFigure, fillEllipse, type Brush } from './brush.js';

/** A tapering blade. The curve through its middle and tip is close enough to the stem's. */
function fillBlade(
  context: CanvasRenderingContext2D,
  length: number,
  lean: number,
  bend: number,
): void {
  const [middleX, middleY] = stemPoint(0.5, bend, lean).map((part) => part * length);
  const [tipX, tipY] = stemPoint(1, bend, lean).map((part) => part * length);
  const [pullX, pullY] = [2 * middleX - tipX / 2, 2 * middleY - tipY / 2];
  context.moveTo(-1.3, 0);
  context.quadraticCurveTo(pullX - 1.4, -pullY, tipX, -tipY);
  context.quadraticCurveTo(pullX + 1.4, -pullY, 1.3, 0);
}

export function paintReeds(brush: Brush, { figures, color, size }: InstancesDrawable): void {
  const { context, palette } = brush;
  eachFigure(brush, figures, { unit: size / 100, curves: true }, (index) => {
    const bend = bendOnScreen(brush, figures, index);
    // No two have quite the same height, tilt or shade.
    const [tall, tilt, shade, head] = [21, 22, 23, 24].map((key) => hashUnit(key, index));
    const [length, lean] = [70 + 30 * tall, 0.1 * (tilt - 0.5)];
    const dark = 1 - clamp(figures.brightness[index], 0, 1) * (1 - 0.3 * shade);
    const fill = palette.mix(color, '#000', Math.round(dark * 16) / 16);
    context.fillStyle = fill;
    context.beginPath();
    fillBlade(context, length, lean, bend);
    fillBlade(context, length * (0.45 + 0.2 * shade), lean - 0.07, bend - 0.2);
    fillBlade(context, length * (0.4 + 0.3 * head), lean + 0.07, bend + 0.15);
    context.fill();
    if (head < 0.55) return;
    const [x, y] = stemPoint(0.88, bend, lean);
    fillEllipse(context, fill, [x * length, -y * length, 1.7, 7, lean + 1.45 * bend]);
  });
}
