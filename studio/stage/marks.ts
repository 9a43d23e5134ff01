import type { Scene } from 'astir';
import type { Picked, Viewport } from 'astir/canvas';
import { spotFigures, type Spotted } from '../../src/hosts/canvas/pick.js';

/** CSS pixels. */
const MIN_RING = 10;
const PROP_RADIUS = 22;

/** Where each object is on the canvas. With no look of its own, it is drawn as no figure. */
export function* spotProps(scene: Scene, viewport: Viewport): Generator<Spotted> {
  const project = viewport.projector();
  const at = new Float64Array(3);
  const radius = PROP_RADIUS * devicePixelRatio;
  for (const actor of scene.actors.filter(({ systems }) => systems.has('object'))) {
    for (let index = 0; index < actor.count; index++) {
      actor.locate(index, at);
      if (!project(at[0], at[1], at[2])) continue;
      yield { actor: actor.id, index, x: viewport.x, y: viewport.y, radius };
    }
  }
}

/** Draws a ring round each of these figures, with a dark edge so that it shows on any ground. */
export function ringFigures(
  context: CanvasRenderingContext2D,
  scene: Scene,
  viewport: Viewport,
  figures: readonly Picked[],
  color: string,
): void {
  if (!figures.length) return;
  const actors = new Set(figures.map(({ actor }) => actor));
  const wanted = new Set(figures.map(({ actor, index }) => `${index} ${actor}`));
  const drawables = scene.drawables(viewport.view).filter(({ actor }) => actors.has(actor ?? ''));
  context.save();
  context.beginPath();
  const spots = [...spotFigures(drawables, viewport), ...spotProps(scene, viewport)];
  for (const { actor, index, x, y, radius } of spots) {
    if (!wanted.delete(`${index} ${actor}`)) continue;
    const reach = Math.max(radius, MIN_RING * devicePixelRatio);
    context.moveTo(x + reach, y);
    context.arc(x, y, reach, 0, 2 * Math.PI);
  }
  for (const [stroke, width] of [['#14101f66', 4.5] as const, [color, 2] as const]) {
    context.strokeStyle = stroke;
    context.lineWidth = width * devicePixelRatio;
    context.stroke();
  }
  context.restore();
}
