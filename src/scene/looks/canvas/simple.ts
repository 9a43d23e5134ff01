import type { InstancesDrawable } from '../../../core/draw/drawing.js';
import { clamp } from '../../../core/math/scalar.js';
import { eachFigure, fillEllipse, type Brush } from './brush.js';

function litColor(
  { palette }: Brush,
  { figures, color }: InstancesDrawable,
  index: number,
): string {
  const shade = 1 - clamp(figures.brightness[index], 0, 1);
  return shade ? palette.mix(color, '#000', shade) : color;
}

export function paintDots(brush: Brush, dots: InstancesDrawable): void {
  eachFigure(brush, dots.figures, { unit: dots.size }, (index) => {
    fillEllipse(brush.context, litColor(brush, dots, index), [0, 0, 0.5]);
  });
}

export function paintBoxes(brush: Brush, boxes: InstancesDrawable): void {
  const { context, palette } = brush;
  const panel = (fill: string, top: number, width: number, height: number): void => {
    context.fillStyle = fill;
    context.beginPath();
    context.roundRect(-width / 2, top, width, height, 0.12 * width);
    context.fill();
  };
  eachFigure(brush, boxes.figures, { unit: boxes.size }, (index) => {
    const color = litColor(brush, boxes, index);
    panel(palette.mix(color, '#1b1730', 0.35), -0.5, 1, 1);
    panel(color, -0.5, 1, 0.86);
    panel(palette.mix(color, '#fff', 0.16), -0.39, 0.78, 0.64);
  });
}

/** Points of light: fireflies, embers, dust. */
export function paintGlows(brush: Brush, { figures, color, size }: InstancesDrawable): void {
  const { context, palette } = brush;
  const halo = palette.glow(color);
  const spark = palette.glow(palette.mix(color, '#fff', 0.6));
  context.globalCompositeOperation = 'lighter';
  eachFigure(brush, figures, { unit: size }, (index) => {
    context.globalAlpha *= clamp(figures.brightness[index], 0, 1);
    context.drawImage(halo, -0.8, -0.8, 1.6, 1.6);
    context.drawImage(spark, -0.3, -0.3, 0.6, 0.6);
  });
}
