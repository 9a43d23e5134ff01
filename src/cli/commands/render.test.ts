import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { astir, BIN, scratchFolder } from '../../../test/support/cli.js';
import { describeWith, sharedPath } from '../../../test/support/needs.js';

const FIRST = sharedPath('scenes/first.yaml');
const FRAME_BYTES = 160 * 90 * 3;

function decode(path) {
  const flags = [
    '-v',
    'error',
    '-i',
    path,
    '-fps_mode',
    'passthrough',
    '-f',
    'rawvideo',
    '-pix_fmt',
    'rgb24',
    '-',
  ];
  return execFileSync('ffmpeg', flags, { maxBuffer: 1 << 28 });
}

describeWith(['shared', 'ffmpeg'], 'astir render', () => {
  const render = (out, ...flags) =>
    astir('render', FIRST, '--out', out, '--width', '160', '--fps', '10', '--json', ...flags);

  test.each(['GIF', 'mp4', 'webm'])('a %s decodes to the same pictures as the PNG', (format) => {
    const folder = scratchFolder();
    expect(render(join(folder, `a.${format}`), '--to', '1').json().frames).toBe(10);
    expect(render(join(folder, 'a.png'), '--from', '0.9').json().frames).toBe(1);
    const [film, still] = [decode(join(folder, `a.${format}`)), decode(join(folder, 'a.png'))];
    const difference = (frame) =>
      still.reduce((sum, value, at) => sum + Math.abs(value - film[frame * FRAME_BYTES + at]), 0) /
      FRAME_BYTES;
    expect(film.length).toBe(10 * FRAME_BYTES);
    expect(difference(9)).toBeLessThan(6);
    expect(difference(9)).toBeLessThan(difference(0));
  });

  test('ranges rendered apart join exactly', () => {
    const folder = scratchFolder();
    const [whole, first, second] = [
      ['0', '1'],
      ['0', '0.45'],
      ['0.45', '1'],
    ].map(([from, to], index) => {
      render(join(folder, `${index}.gif`), '--from', from, '--to', to);
      return decode(join(folder, `${index}.gif`));
    });
    expect(Buffer.concat([first, second]).equals(whole)).toBe(true);
  });

  test.each(['gif', 'mp4'])(
    'an interrupted %s leaves the old file and nothing else',
    async (format) => {
      const folder = scratchFolder();
      const out = join(folder, `a.${format}`);
      writeFileSync(out, 'mine');
      const child = spawn(process.execPath, [
        BIN,
        'render',
        FIRST,
        '--out',
        out,
        '--to',
        '600',
        '--width',
        '160',
      ]);
      const draftBytes = () =>
        readFileSync(
          join(
            folder,
            readdirSync(folder).find((name) => name.startsWith('.')),
          ),
        ).length;
      await vi.waitFor(() => expect(draftBytes()).toBeGreaterThan(0), { timeout: 120_000 });
      child.kill('SIGINT');
      expect((await once(child, 'close'))[0]).toBe(130);
      expect([readdirSync(folder), readFileSync(out, 'utf8')]).toEqual([[`a.${format}`], 'mine']);
    },
  );

  test('a wrong format or range is refused', () => {
    expect(render('a.gif', '--fps', '120').stderr).toMatch(/--fps: found 120.* to 100/);
    expect(render('a.mp4', '--fps', '0.0001').stderr).toMatch(/--fps: found 0.0001.* from 0.002/);
    expect(render('a.gig').stderr).toMatch(/Did you mean "gif"/);
    expect(render('a.gif', '--from', '2', '--to', '1')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/after --from/),
    });
  });
});

test('no output takes the place of the scene or its artwork', () => {
  const folder = scratchFolder();
  const [scene, image] = ['s.yaml', 'cat.png'].map((name) => join(folder, name));
  writeFileSync(scene, 'version: 1\nactors: { cat: { image: cat.png } }');
  writeFileSync(image, 'mine');
  for (const { status, stderr } of [
    astir('render', scene, '--out', image),
    astir('run', scene, '--seconds', '0', '--save', scene),
  ]) {
    expect([status, stderr]).toEqual([2, expect.stringContaining('a file that it uses')]);
  }
  expect(readFileSync(image, 'utf8')).toBe('mine');
});
