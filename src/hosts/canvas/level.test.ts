import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { createFigures } from '../../core/draw/figures.js';
import { slab } from '../../nav/testing/levels.js';
import { createScene } from '../../scene/create-scene.js';
import { Palette } from '../../scene/looks/canvas/palette.js';
import { LevelPainter } from './level.js';
import { Viewport } from './viewport.js';

test('the nearer floor covers the further, and fades whoever is under it', async () => {
  const camera = { from: [0, 9, 3], at: [0, 0, 0] };
  const scene = await createScene({
    version: 1,
    camera,
    actors: { dot: { place: { at: [0, 0, 0] } } },
  });
  const viewport = new Viewport(scene);
  viewport.resize(80, 80);
  const context = createCanvas(80, 80).getContext('2d') as never as CanvasRenderingContext2D;
  const brush = {
    context,
    viewport,
    time: 0,
    palette: new Palette(createCanvas as never),
    project: viewport.projector(),
  };
  // A red deck, then a blue floor that reaches behind the camera.
  const positions = Float64Array.from([...slab(-1, -1, 1, 2, 3), ...slab(-90, -90, 90, 90, 0)]);
  const paint = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0);
  const painter = new LevelPainter();
  painter.paint(brush, { kind: 'level', positions, paint, model: '' }, viewport);
  const lit = (x, y) => [...context.getImageData(x, y, 1, 1).data].map((part) => +(part > 128));
  expect([lit(40, 40), lit(1, 78)]).toEqual([
    [1, 0, 0, 1],
    [0, 0, 1, 1],
  ]);
  const figures = createFigures(3, 3);
  figures.position.set([0, 0, 0, 0, 3, 1, 2.5, 0, 0]);
  figures.opacity.fill(1);
  expect([...painter.fade(brush, figures, 0.5).opacity]).toEqual([expect.closeTo(0.3), 1, 1]);
});
