import { spawn } from 'node:child_process';
import { access } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Trace } from '../../check/index.js';
import { requireLength } from '../../check/lengths.js';
import { AstirError } from '../../core/error.js';
import { requireProgram } from '../../hosts/node/programs.js';
import { readFailure } from '../../hosts/node/read.js';
import { PICTURE_PIXELS, PICTURES_PER_SECOND, type Film } from './pixels/film.js';
import { regionChannels } from './pixels/regions.js';

/** Seconds of a video that are watched unless more are asked for. */
const USUAL_LIMIT = 900;
/** Characters of ffmpeg's log that are kept. */
const LONGEST_LOG = 1 << 20;

/** Runs ffmpeg on a file and returns its log. It may open only files, whatever a playlist names. */
function ffmpeg(
  path: string,
  output: readonly string[],
  onData: (bytes: Buffer) => void,
): Promise<string> {
  const input = [
    '-nostdin',
    '-hide_banner',
    '-nostats',
    '-protocol_whitelist',
    'file',
    '-i',
    `file:${resolve(path)}`,
  ];
  const child = spawn(requireProgram('ffmpeg'), [...input, '-an', '-sn', ...output], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  child.stdout.on('data', onData);
  child.stderr.on('data', (bytes: Buffer) => (log = (log + bytes.toString()).slice(-LONGEST_LOG)));
  return new Promise((done, fail) => {
    child.on('error', (error) => fail(readFailure(error, path)));
    child.on('close', (status) => {
      if (status === 0) return done(log);
      const cause = log
        .trim()
        .split('\n')
        .at(-1)
        ?.replace(/^file:.*?: /, '');
      fail(new AstirError('invalid-file', `ffmpeg finds no video in it: ${cause}`, { file: path }));
    });
  });
}

/** Decodes one frame, to learn the picture's size as shown, its rate and, if stated, its length. */
async function probe(path: string): Promise<Omit<Film, 'frames'> & { seconds: number }> {
  const log = await ffmpeg(
    path,
    ['-frames:v', '1', '-vf', 'showinfo', '-f', 'null', '-'],
    () => undefined,
  );
  const [, width, height] = (/showinfo.* s:(\d+)x(\d+)/.exec(log) ?? []).map(Number);
  if (!width) throw new AstirError('invalid-file', 'ffmpeg finds no video in it', { file: path });
  const [, frames, per] = (/frame_rate: (\d+)\/(\d+)/.exec(log) ?? []).map(Number);
  const [, hours, minutes, seconds] = (/Duration: (\d+):(\d+):([\d.]+)/.exec(log) ?? []).map(
    Number,
  );
  const own = frames / per >= 4 ? frames / per : PICTURES_PER_SECOND;
  const scale = Math.max(1, Math.sqrt((width * height) / PICTURE_PIXELS));
  return {
    width: Math.ceil(width / scale),
    height: Math.ceil(height / scale),
    scale,
    // Every nth frame, since any other rate would add a jitter of its own.
    rate: own / Math.max(1, Math.round(own / PICTURES_PER_SECOND - 0.1)),
    seconds: 3600 * hours + 60 * minutes + seconds,
  };
}

/** Reads a video or a GIF through ffmpeg, and returns a trace of its moving regions. */
export async function recordVideo(
  path: string,
  seconds: number | undefined,
  onProgress: (fraction: number) => void,
): Promise<Trace> {
  await access(path).catch((error: unknown) => Promise.reject(readFailure(error, path)));
  const shape = await probe(path);
  const { width, height, rate } = shape;
  const watched = seconds ?? USUAL_LIMIT;
  const filters = `fps=${rate},scale=${width}:${height}:flags=area,format=gray`;
  const frames: Uint8Array[] = [];
  let pending = Buffer.alloc(0);
  await ffmpeg(path, ['-t', String(watched), '-vf', filters, '-f', 'rawvideo', '-'], (bytes) => {
    pending = Buffer.concat([pending, bytes]);
    for (; pending.length >= width * height; pending = pending.subarray(width * height)) {
      frames.push(new Uint8Array(pending.subarray(0, width * height)));
    }
    onProgress(frames.length / rate / Math.min(watched, shape.seconds || watched));
  });
  requireLength(frames.length / rate, 'the video is');
  const isCut = seconds === undefined && shape.seconds > watched + 1;
  return {
    time: Float64Array.from(frames.keys(), (row) => row / rate),
    channels: regionChannels({ ...shape, frames }),
    notes: isCut ? [`The first ${watched} s were watched. Use --seconds for more.`] : [],
  };
}
