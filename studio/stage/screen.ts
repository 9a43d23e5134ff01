import type { Scene, Shape } from 'astir';
import { createPainter, type Painter, type Picked, type SolidLayer } from 'astir/canvas';
import { attachControls } from '../../src/hosts/canvas/controls.js';
import { contextOf } from '../../src/scene/looks/canvas/palette.js';
import { pickFigure } from '../../src/hosts/canvas/pick.js';
import { keepSharp } from '../../src/hosts/canvas/sharpness.js';
import { ringFigures, spotProps } from './marks.js';

const SELECTED = '#fff6e4';
const AT_FAULT = '#ff7a8a';

/** What is drawn over a scene. */
export interface Marks {
  readonly overlays: readonly Shape[];
  readonly selected: readonly Picked[];
  readonly atFault: readonly Picked[];
}

async function solids(scene: Scene): Promise<SolidLayer> {
  return (await import('astir/three')).threeSolids(scene);
}

function framingOf({ description, dimensions, bounds }: Scene): string {
  const { stage, camera } = description;
  return JSON.stringify([dimensions, stage?.width, stage?.height, camera ?? bounds]);
}

/** One scene's hold on the canvas: its painter, its view and the controls that move the view. */
export class Screen {
  readonly painter: Painter;
  readonly #canvas: HTMLCanvasElement;
  readonly #scene: Scene;
  readonly #holding = new AbortController();
  readonly #sharpen: () => void;

  /** Keeps the pan, zoom and orbit of `last`, unless the scene is framed anew. */
  static painterFor(scene: Scene, last?: Screen): Promise<Painter> {
    const isAlike = last && framingOf(last.#scene) === framingOf(scene);
    const viewFrom = isAlike ? last.painter.viewport : undefined;
    // Without WebGL, a 3D scene is still drawn, in flat perspective.
    return createPainter(scene, { viewFrom, solids }).catch(() =>
      createPainter(scene, { viewFrom }),
    );
  }

  constructor(canvas: HTMLCanvasElement, scene: Scene, painter: Painter) {
    const stage = scene.dimensions === 2 ? scene.description.stage : undefined;
    const frame = canvas.parentElement as HTMLElement;
    frame.style.setProperty('--aspect', stage ? String(stage.width / stage.height) : null);
    this.painter = painter;
    this.#canvas = canvas;
    this.#scene = scene;
    this.#sharpen = keepSharp(canvas, scene, this.#holding.signal);
    attachControls(canvas, painter.viewport, this.#holding.signal);
  }

  /** What lies under a device pixel: a figure, or else a prop nearby, or else a field of cells. */
  pick(x: number, y: number): Picked | undefined {
    const { viewport } = this.painter;
    const figure = this.painter.pick(x, y);
    if (figure) return figure;
    const field = this.#scene.drawables(viewport.view).findLast(({ kind }) => kind === 'cells');
    const prop = pickFigure(spotProps(this.#scene, viewport), x, y, 0);
    return prop ?? (field?.actor === undefined ? undefined : { actor: field.actor, index: 0 });
  }

  paint({ overlays, selected, atFault }: Marks): void {
    const context = contextOf(this.#canvas);
    this.#sharpen();
    this.painter.paint(context, overlays);
    ringFigures(context, this.#scene, this.painter.viewport, atFault, AT_FAULT);
    ringFigures(context, this.#scene, this.painter.viewport, selected, SELECTED);
  }

  dispose(): void {
    this.#holding.abort();
    this.painter.dispose();
  }
}
