import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { astir, scratchFolder } from '../../../../test/support/cli.js';
import { describeWith } from '../../../../test/support/needs.js';

async function rendered(scene, ...flags) {
  const out = join(scratchFolder(), 'a.png');
  expect(astir('render', scene, '--out', out, '--width', '320', ...flags)).toMatchObject({
    status: 0,
    stderr: '',
  });
  const context = createCanvas(320, 180).getContext('2d');
  context.drawImage(await loadImage(out), 0, 0);
  return context.getImageData(0, 0, 320, 180).data;
}

const count = (pixels, matches) =>
  pixels.filter((_, at) => at % 4 === 0 && matches(...pixels.subarray(at, at + 3))).length;

describeWith(['chromium'], 'a 3D scene through three.js', () => {
  test("shows a model's own meshes, and the same picture each time", async () => {
    const first = await rendered('examples/skeleton.yaml', '--from', '1');
    const isJumperGreen = (red, green, blue) => green > red + 30 && blue > red + 20;
    expect(count(first, isJumperGreen)).toBeGreaterThan(200);
    expect(await rendered('examples/skeleton.yaml', '--from', '1')).toEqual(first);
  });

  test('a mistake found in the page is reported as any other', () => {
    const folder = scratchFolder();
    const actors = { a: { place: { at: [0, 0, 0] }, image: 's.json' } };
    writeFileSync(join(folder, 's.json'), JSON.stringify({ version: 1, actors }));
    expect(astir('render', join(folder, 's.json'), '--out', join(folder, 'a.png'))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^error: .*not a readable image.*\[invalid-file\]\n$/),
    });
  });

  test('shows a flock moving', async () => {
    const [early, late] = [
      await rendered('examples/pillar.yaml', '--from', '1'),
      await rendered('examples/pillar.yaml', '--from', '3'),
    ];
    expect(early.filter((value, at) => Math.abs(value - late[at]) > 30).length).toBeGreaterThan(
      300,
    );
  });
});
