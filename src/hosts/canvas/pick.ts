import type { SceneDrawable } from '../../scene/scene.js';
import { BUILT_IN_LOOKS } from '../../scene/looks/index.js';
import type { Viewport } from './viewport.js';

/** One copy of an actor. */
export interface Picked {
  readonly actor: string;
  readonly index: number;
}

/** A figure's middle on the canvas and its radius there, in device pixels. */
export interface Spotted extends Picked {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** From a figure's anchor to its middle (y down), and its radius, in world units. */
function reachOf(drawable: SceneDrawable, index: number): number[] | undefined {
  if (drawable.kind === 'instances') {
    const { shape, size } = drawable;
    const look = BUILT_IN_LOOKS[shape];
    return [0, look.middle(index) * size, look.radius * size];
  }
  if (drawable.kind === 'poses') return [0, -0.9, 0.9];
  const frame = drawable.kind === 'sprites' ? drawable.layers[0]?.[index] : undefined;
  // A whole image is scenery, and would hide everything behind it from the pointer.
  if (drawable.kind !== 'sprites' || !frame?.width) return undefined;
  const { left, top, width, height } = frame;
  const side = drawable.figures.heading[index * 3] < 0 ? -1 : 1;
  return [(left + width / 2) * side, top + height / 2, Math.max(width, height) / 2].map(
    (pixels) => pixels * drawable.scale,
  );
}

/** Where each figure is on the canvas, back to front. */
export function* spotFigures(
  drawables: readonly SceneDrawable[],
  viewport: Viewport,
): Generator<Spotted> {
  const project = viewport.projector();
  for (const drawable of drawables) {
    if (!('figures' in drawable) || drawable.actor === undefined) continue;
    const { actor, figures } = drawable;
    for (let index = 0; index < figures.count; index++) {
      const reach = reachOf(drawable, index);
      const [x, y, z] = figures.position.subarray(index * 3);
      if (!reach || !project(x, y, z)) continue;
      const [across, down, radius] = reach.map(
        (units) => units * viewport.scale * figures.scale[index],
      );
      const angle = figures.rotation[index] * (viewport.dimensions === 3 ? -1 : 1);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const middle = {
        x: viewport.x + across * cos - down * sin,
        y: viewport.y + across * sin + down * cos,
      };
      yield { actor, index, ...middle, radius };
    }
  }
}

/** The frontmost actor's nearest figure within reach of a device pixel. */
export function pickFigure(
  figures: Iterable<Spotted>,
  x: number,
  y: number,
  slack: number,
): Picked | undefined {
  let best: (Picked & { distance: number }) | undefined;
  for (const { actor, index, ...spot } of figures) {
    const distance = Math.hypot(spot.x - x, spot.y - y);
    if (distance > Math.max(spot.radius, slack)) continue;
    if (best?.actor !== actor || distance < best.distance) best = { actor, index, distance };
  }
  return best && { actor: best.actor, index: best.index };
}
