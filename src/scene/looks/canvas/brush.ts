import type { Figures } from '../../../core/draw/drawing.js';
import type { Palette } from './palette.js';

/** What a look needs of a viewport. Lengths are device pixels. */
interface Projection {
  readonly dimensions: 2 | 3;
  /** Where the last point was projected to, and pixels for each world unit there. */
  readonly x: number;
  readonly y: number;
  readonly scale: number;
  /** Pixels for each world unit at the middle of the view. */
  readonly centreScale: number;
  readonly frame: { readonly height: number };
}

/** What every painting function works with, for one frame. */
export interface Brush {
  readonly context: CanvasRenderingContext2D;
  readonly viewport: Projection;
  readonly palette: Palette;
  /** Seconds on display. */
  readonly time: number;
  /** Sets the viewport's `x`, `y` and `scale`, or gives false for a point behind the camera. */
  readonly project: (x: number, y: number, z: number) => boolean;
}

export function projectFigure({ project }: Brush, { position }: Figures, index: number): boolean {
  return project(position[index * 3], position[index * 3 + 1], position[index * 3 + 2]);
}

/** Radians by which a figure's tip leans to the right of the picture. */
export function bendOnScreen(brush: Brush, figures: Figures, index: number): number {
  const [x, z] = [figures.bend[2 * index], figures.bend[2 * index + 1]];
  if (brush.viewport.dimensions === 2 || (!x && !z)) return x;
  const [homeX, homeY, homeZ] = figures.position.subarray(3 * index);
  const step = 1e-2;
  brush.project(homeX + step * x, homeY, homeZ + step * z);
  const leant = brush.viewport.x;
  projectFigure(brush, figures, index);
  return (leant - brush.viewport.x) / (step * brush.viewport.scale);
}

/**
 * Calls `paint` for each visible figure, with the origin at its anchor, y down, its rotation and
 * opacity applied, and `unit` world units to each canvas unit. With `faces`, one that heads left
 * is mirrored. One that bends is sheared, unless `paint` itself `curves` it.
 */
export function eachFigure(
  brush: Brush,
  figures: Figures,
  {
    unit,
    faces = false,
    curves = false,
    order,
  }: { unit: number; faces?: boolean; curves?: boolean; order?: readonly number[] },
  paint: (index: number) => void,
): void {
  const { context, viewport } = brush;
  const turn = viewport.dimensions === 3 ? -1 : 1;
  for (let next = 0; next < (order?.length ?? figures.count); next++) {
    const index = order?.[next] ?? next;
    if (!(figures.opacity[index] > 0) || !projectFigure(brush, figures, index)) continue;
    const scale = viewport.scale * figures.scale[index] * unit;
    const cos = Math.cos(figures.rotation[index]) * scale;
    const sin = Math.sin(figures.rotation[index]) * scale * turn;
    const side = faces && figures.heading[index * 3] < 0 ? -1 : 1;
    context.setTransform(cos * side, sin * side, -sin, cos, viewport.x, viewport.y);
    const bend = curves ? 0 : bendOnScreen(brush, figures, index);
    if (bend) context.transform(1, 0, -side * Math.sin(bend), Math.cos(bend), 0, 0);
    context.globalAlpha = Math.min(1, figures.opacity[index]);
    paint(index);
  }
}

export function fillEllipse(
  context: CanvasRenderingContext2D,
  fill: string | CanvasGradient,
  [x, y, across, down = across, turn = 0]: readonly number[],
): void {
  context.fillStyle = fill;
  context.beginPath();
  context.ellipse(x, y, Math.abs(across), Math.abs(down), turn, 0, 2 * Math.PI);
  context.fill();
}

/** A round-ended stroke through 2 points, or along a curve with 3 (quadratic) or 4 (cubic). */
export function strokeCurve(
  context: CanvasRenderingContext2D,
  color: string | CanvasGradient,
  width: number,
  [x, y, ...rest]: readonly number[],
): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.lineCap = 'round';
  context.beginPath();
  context.moveTo(x, y);
  if (rest.length === 2) context.lineTo(rest[0], rest[1]);
  else if (rest.length === 4) context.quadraticCurveTo(rest[0], rest[1], rest[2], rest[3]);
  else context.bezierCurveTo(rest[0], rest[1], rest[2], rest[3], rest[4], rest[5]);
  context.stroke();
}
