/** Birds and fish, which come in thousands, so many share each path. */
import type { InstancesDrawable } from '../../../core/draw/drawing.js';
import { clamp } from '../../../core/math/scalar.js';
import { projectFigure, type Brush } from './brush.js';

/** Canvases fill one huge path far more slowly than many small ones. */
const FIGURES_PER_PATH = 24;
/** Device pixels. Smaller than this, a figure is a fleck, and a rectangle is quicker to draw. */
const MIN_OUTLINED = 5;
/** Past this many, outlines cannot keep up with the display, so they are kept for larger figures. */
const CROWD = 6000;
/** Of the canvas's longer side, as is the next. */
const MIN_OUTLINED_IN_CROWD = 1 / 50;
/** Any larger, and a fleck in a crowd is seen to be square. */
const MAX_FLECK = 1 / 400;
const OPACITY_STEPS = 64;

/** Writes an outline as pairs of (forward, sideways) for a figure one unit across. */
type Outline = (beat: number, bank: number, points: Float32Array, rest: number) => number;

const birdOutline: Outline = (beat, bank, points, rest) => {
  const span = (0.36 + 0.16 * beat) * (0.65 + 0.35 * Math.cos(bank)) * (1 - 0.7 * rest);
  const sweep = -0.17 + 0.1 * beat;
  points.set([0.34, 0, 0.13, 0.07, 0.12, span * 0.5, sweep, span, -0.08, 0.07, -0.34, 0.06]);
  for (let point = 1; point < 6; point++) {
    points[(11 - point) * 2] = points[point * 2];
    points[(11 - point) * 2 + 1] = -points[point * 2 + 1];
  }
  return 11;
};

const fishOutline: Outline = (beat, _, points) => {
  const wag = 0.09 * beat;
  points.set([
    0.5,
    0,
    0.36,
    0.1,
    0.12,
    0.14,
    -0.28,
    0.03 + wag * 0.4,
    -0.52,
    0.15 + wag,
    -0.44,
    wag,
  ]);
  points.set([-0.52, wag - 0.15, -0.28, wag * 0.4 - 0.03, 0.12, -0.14, 0.36, -0.1], 12);
  return 10;
};

function paintSwarm(
  brush: Brush,
  { figures, color, size }: InstancesDrawable,
  outline: Outline,
): void {
  const { context, viewport, project } = brush;
  const { position, heading, count } = figures;
  const points = new Float32Array(24);
  const { width, height } = context.canvas;
  const longer = Math.max(width, height);
  const smallest = Math.max(MIN_OUTLINED, count > CROWD ? longer * MIN_OUTLINED_IN_CROWD : 0);
  const largestFleck = Math.max(2, longer * MAX_FLECK);
  const asFlecks = size * viewport.centreScale < smallest;
  const turn = viewport.dimensions === 3 ? -1 : 1;
  let inPath = 0;
  let alpha = 1;
  const flush = (): void => {
    if (inPath) context.fill();
    context.beginPath();
    inPath = 0;
  };
  context.fillStyle = color;
  context.beginPath();
  for (let index = 0; index < count; index++) {
    if (!projectFigure(brush, figures, index)) continue;
    const { x, y, scale } = viewport;
    const pixels = size * scale * figures.scale[index];
    if (x < -pixels || y < -pixels || x > width + pixels || y > height + pixels) continue;
    // A flat shape shows dimness by fading. Steps let neighbours in the list share a path.
    const strength = figures.opacity[index] * Math.min(1, figures.brightness[index]);
    const opacity = Math.round(clamp(strength, 0, 1) * OPACITY_STEPS) / OPACITY_STEPS;
    if (opacity !== alpha) {
      flush();
      context.globalAlpha = alpha = opacity;
    }
    if (asFlecks) {
      const side = clamp(pixels * 0.4, 1, largestFleck);
      context.fillRect(x - side / 2, y - side / 2, side, side);
      continue;
    }
    const at = index * 3;
    const reach = size / 2;
    project(
      position[at] + heading[at] * reach,
      position[at + 1] + heading[at + 1] * reach,
      position[at + 2] + heading[at + 2] * reach,
    );
    const angle = Math.atan2(viewport.y - y, viewport.x - x) + figures.rotation[index] * turn;
    const cos = Math.cos(angle) * pixels;
    const sin = Math.sin(angle) * pixels;
    const beat = Math.sin(figures.phase[index] * 2 * Math.PI);
    const corners = outline(
      beat,
      figures.bank[index],
      points,
      figures.members?.resting[index] ?? 0,
    );
    context.moveTo(x + points[0] * cos, y + points[0] * sin);
    for (let corner = 1; corner < corners; corner++) {
      const forward = points[corner * 2];
      const sideways = points[corner * 2 + 1];
      context.lineTo(x + forward * cos - sideways * sin, y + forward * sin + sideways * cos);
    }
    if (++inPath === FIGURES_PER_PATH) flush();
  }
  flush();
}

export function paintBirds(brush: Brush, birds: InstancesDrawable): void {
  paintSwarm(brush, birds, birdOutline);
}

export function paintFish(brush: Brush, fish: InstancesDrawable): void {
  paintSwarm(brush, fish, fishOutline);
}
