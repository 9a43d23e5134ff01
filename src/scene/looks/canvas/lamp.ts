/** A paper lantern on a cord. It hangs from the origin, and is drawn 100 units long. */
import type { InstancesDrawable } from '../../../core/draw/drawing.js';
import { hashUnit } from '../../../core/math/hash.js';
import { clamp } from '../../../core/math/scalar.js';
import { eachFigure, fillEllipse, strokeCurve, type Brush } from './brush.js';

const IRON = '#2a1a26';
/** A dimmed flame reddens rather than greys. */
const UNLIT = '#a8300a';
const RIBS = 8;

function paintShade(
  { context, palette }: Brush,
  color: string,
  light: number,
  [across, down]: number[],
): void {
  const paper = context.createRadialGradient(
    0,
    down * 0.12,
    0,
    0,
    0,
    Math.max(across, down) * 1.08,
  );
  const lit = (toward: string, fraction: number): string =>
    palette.mix(UNLIT, palette.mix(color, toward, fraction), Math.round(light * 64) / 64);
  paper.addColorStop(0, lit('#fffdf0', 0.95));
  paper.addColorStop(0.32, lit('#fff2c0', 0.62));
  paper.addColorStop(0.72, lit(color, 0));
  paper.addColorStop(1, lit('#c8372a', 0.62));
  fillEllipse(context, paper, [0, 0, across, down]);
  for (let rib = 1; rib < RIBS; rib++) {
    const angle = (rib / RIBS - 0.5) * Math.PI * 0.86;
    const [x, y] = [Math.cos(angle) * across, Math.sin(angle) * down];
    strokeCurve(context, 'rgba(150,52,24,0.2)', 0.35, [-x, y, 0, y + x * 0.2, x, y]);
  }
}

/** The length of a lamp's cord, as a fraction of its size. No two hang at quite the same height. */
export function dropOf(index: number): number {
  return 0.48 + 0.44 * ((index * 0.618 + 0.35) % 1);
}

function paintLamp(brush: Brush, color: string, index: number, brightness: number): void {
  const { context, palette } = brush;
  const cord = 100 * dropOf(index);
  // No two have quite the same shape.
  const across = 12 + 3 * hashUnit(11, index);
  const down = 13 + 3.5 * hashUnit(12, index);
  const light = clamp(brightness, 0, 1);
  const opacity = context.globalAlpha;
  strokeCurve(context, IRON, 0.7, [0, 0, 0, cord]);
  context.translate(0, cord);

  context.globalAlpha = opacity * Math.min(1, brightness * brightness * 0.7);
  context.drawImage(palette.glow(palette.mix(color, '#ff7a1c', 0.5)), -84, -84, 168, 168);
  context.globalCompositeOperation = 'lighter';
  context.drawImage(palette.glow(palette.mix(color, '#ff9000', 0.7)), -44, -44, 88, 88);
  context.globalCompositeOperation = 'source-over';
  context.globalAlpha = opacity;

  paintShade(brush, color, light, [across, down]);
  for (const y of [-down, down]) strokeCurve(context, IRON, 2.4, [-4.4, y, 4.4, y]);
  strokeCurve(context, IRON, 0.5, [0, down, 0, down + 5]);
  strokeCurve(context, '#a8383c', 1.7, [0, down + 5, 0, down + 11]);
}

export function paintLamps(brush: Brush, { figures, color, size }: InstancesDrawable): void {
  eachFigure(brush, figures, { unit: size / 100 }, (index) => {
    paintLamp(brush, color, index, figures.brightness[index]);
  });
}
