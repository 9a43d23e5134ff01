import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { loadPainter, type Platform } from '../../hosts/canvas/painter.js';
import { createScene, memoryFiles } from '../../index.js';

/** With a prolog, units, a shifted view, a flipped group, a `use` and a fence in front. */
const GARDEN = `<?xml version="1.0"?><!-- exported -->
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="150pt" height="75pt" viewBox="-10 0 100 50">
  <rect x="-10" width="100" height="50" fill="#00f"/>
  <g fill="#0f0"><rect id="first" class="tree" x="8" y="10" width="4" height="35"/></g>
  <g transform="translate(0 50) scale(1 -1)" fill="#0f0">
    <g class="tree"><path class="tree" d="M38 5h4v35h-4z"/></g>
  </g>
  <use class="tree" xlink:href="#first" x="60" fill="#0f0"/>
  <rect x="-10" y="35" width="100" height="3" fill="#f00"/>
</svg>`;
const files = memoryFiles({ 'garden.svg': GARDEN });

const garden = (trees?: object, more: object = {}) =>
  createScene(
    {
      version: 1,
      stage: { width: 200, height: 100 },
      wind: { gusts: 0 },
      actors: { garden: { image: 'garden.svg' }, ...(trees && { trees }), ...more },
    },
    { files },
  );
const parts = (select: string, of = 'garden') => ({ parts: { of, select } });

async function paint(scene: Awaited<ReturnType<typeof garden>>) {
  const platform = { createCanvas, decodeImage: (bytes) => loadImage(Buffer.from(bytes)) };
  const context = createCanvas(200, 100).getContext('2d');
  (await loadPainter(scene, platform as unknown as Platform, {})).paint(context as never);
  return context.getImageData(0, 0, 200, 100).data;
}

test('each part is a copy, held at its own foot, and at rest the picture is as it was', async () => {
  const scene = await garden({ ...parts('.tree'), ambient: { bend: true, intensity: 0 } });
  expect([...scene.actor('trees').homes]).toEqual([40, 90, 0, 100, 90, 0, 160, 90, 0]);
  expect(await paint(scene)).toEqual(await paint(await garden()));
});

test('parts curve from their feet, with no seam, and stay behind what was in front', async () => {
  const scene = await garden({ ...parts('.tree'), ambient: { bend: { degrees: 30 } } });
  const pixels = await paint(scene);
  const green = (x: number, y: number) => pixels[4 * (200 * y + x) + 1];
  const middleAt = (y: number) => {
    const xs = Array.from({ length: 55 }, (_, at) => 90 + at).filter((x) => green(x, y) === 255);
    expect(xs.length, `row ${y}`).toBeGreaterThan(5);
    return (xs[0] + xs.at(-1)! + 1) / 2 - 100;
  };
  for (let y = 32; y < 70; y++) middleAt(y);
  const [low, middle, high] = [87, 60, 33].map(middleAt);
  expect(Math.abs(low)).toBeLessThan(1);
  expect(middle).toBeGreaterThan(2);
  expect(high - middle).toBeGreaterThan(1.5 * (middle - low));
  expect(Array.from({ length: 200 }, (_, x) => green(x, 73))).toEqual(Array(200).fill(0));
});

test.each([
  [parts('.bush'), {}, /trees\.parts\.select.*matches nothing/],
  [parts('g[['), {}, /trees\.parts\.select.*expected a CSS selector/],
  [parts('.tree', 'gardn'), {}, /parts\.of.*garden/],
  [parts('.tree', 'sun'), { sun: {} }, /parts\.of.*one SVG image/],
  [{ ...parts('.tree'), count: 2 }, {}, /both parts and count/],
  [parts('.tree'), { other: parts('#first') }, /"trees" already moves/],
])('refuses %j', async (trees, more, message) => {
  await expect(garden(trees, more)).rejects.toThrow(message);
});
