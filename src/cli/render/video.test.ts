import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { scratchFolder } from '../../../test/support/cli.js';
import { describeWith } from '../../../test/support/needs.js';
import { requireProgram } from '../../hosts/node/programs.js';
import type { FrameSource } from './frames.js';
import { videoSink } from './video.js';

const SIZE = { width: 32, height: 32 };
const COLOUR = [224, 40, 96];

async function write(path: string, format: 'mp4' | 'webm') {
  const pixels = Uint8ClampedArray.from({ length: 32 * 32 * 4 }, (_, at) => COLOUR[at % 4] ?? 255);
  const source = { pixelsAt: () => Promise.resolve(pixels) } as unknown as FrameSource;
  const sink = videoSink(path, format, SIZE, 10);
  try {
    for (let frame = 0; frame < 3; frame++) await sink.add(source, frame / 10, frame);
    await sink.finish();
  } finally {
    sink.abandon();
  }
}

/** Stands a script in for ffmpeg. It lists these encoders, and otherwise runs `rest`. */
function pretend(encoders: string[], rest = '') {
  const path = join(scratchFolder(), 'ffmpeg');
  const listing = encoders.map((name) => `echo " V....D ${name}  words"; `).join('');
  const script = `#!/bin/sh\nif [ "$2" = -encoders ]; then ${listing}exit; fi\n${rest}\n`;
  writeFileSync(path, script, { mode: 0o755 });
  vi.stubEnv('FFMPEG_PATH', path);
}

afterEach(() => vi.unstubAllEnvs());

describeWith(['ffmpeg'], 'video through ffmpeg', () => {
  test.each(['mp4', 'webm'] as const)('a %s keeps its colours, and states them', async (format) => {
    const path = join(scratchFolder(), `-a %d.${format}`);
    await write(path, format);
    const flags = ['-i', path, '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-'];
    const { stdout, stderr } = spawnSync(requireProgram('ffmpeg'), flags);
    expect(String(stderr)).toContain('yuv420p(tv, bt709/bt709/iec61966-2-1');
    expect(stdout).toHaveLength(3 * 32 * 32 * 3);
    COLOUR.forEach((value, at) => expect(Math.abs(stdout[at] - value)).toBeLessThan(4));
  });

  test("an MP4's index comes before its pictures", async () => {
    const path = join(scratchFolder(), 'a.mp4');
    await write(path, 'mp4');
    expect(readFileSync(path, 'latin1').match(/moov|mdat/g)).toEqual(['moov', 'mdat']);
  });

  test.runIf(existsSync('/dev/full'))('a disk that fills at the end is a failure', async () => {
    const path = join(scratchFolder(), 'a.webm');
    symlinkSync('/dev/full', path);
    await expect(write(path, 'webm')).rejects.toThrow(/could not write.*No space left/s);
  });
});

test.skipIf(process.platform === 'win32')('an ffmpeg that cannot serve says why', async () => {
  const folder = scratchFolder();
  const refusal = (format, size = SIZE) =>
    errorOf(() => videoSink(join(folder, 'a'), format, size, 10)).message;
  pretend(['mpeg4']);
  expect(refusal('mp4')).toMatch(/without libx264 or libopenh264.*FFMPEG_PATH/);
  expect(refusal('webm')).toMatch(/without libvpx-vp9/);
  pretend(['libopenh264'], 'echo "$@" >&2; exit 1');
  expect(refusal('mp4', { width: 33, height: 32 })).toMatch(/33 × 32, expected an even/);
  await expect(write(join(folder, 'a'), 'mp4')).rejects.toThrow(/-c:v libopenh264 -b:v \d+ /);
  pretend(['libx264'], 'kill -KILL $$');
  await expect(write(join(folder, 'a'), 'mp4')).rejects.toThrow(/ended with SIGKILL/);
  vi.stubEnv('FFMPEG_PATH', folder);
  expect(refusal('mp4')).toMatch(/FFMPEG_PATH is ".*", which is not a program/);
  expect(readdirSync(folder)).toEqual([]);
});
