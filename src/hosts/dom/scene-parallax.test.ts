import { afterEach, expect, test, vi } from 'vitest';
import type { Point } from '../../core/options/schema.js';
import { createScene } from '../../scene/create-scene.js';
import { followParallax } from './scene-parallax.js';

afterEach(() => vi.unstubAllGlobals());

test('a scene hears of each scroll and pan, and of nothing in between', async () => {
  vi.stubGlobal('innerHeight', 600);
  const actors = {
    hills: { ambient: { parallax: { from: 'scroll', depth: 1, distance: 40 } } },
    moon: { ambient: { parallax: { from: 'camera', depth: 0.5 } } },
  };
  const scene = await createScene({ version: 1, actors }, { recordInputs: true });
  const box = { top: 200, height: 200 };
  let centre: Point = [480, 270];
  const frame = followParallax(
    { getBoundingClientRect: () => box } as Element,
    scene,
    () => centre,
  );
  frame();
  box.top = 0;
  centre = [580, 270];
  frame();
  frame();
  expect(scene.inputLog).toHaveLength(2);
  scene.seek(1);
  const shifts = scene.channels(['hills.parallaxY', 'moon.parallaxX']);
  expect(shifts.map((channel) => channel.read())).toEqual([20, 50]);
});
