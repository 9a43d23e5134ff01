import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { AstirError } from '../../core/error.js';
import { requireProgram } from '../../hosts/node/programs.js';
import { OutputFile } from '../../hosts/node/write.js';
import { warn } from '../output.js';
import type { FrameSink, Size } from './frames.js';

const CODECS = {
  mp4: '-c:v libx264 -preset fast -crf 18 -movflags +faststart',
  webm: '-c:v libvpx-vp9 -b:v 0 -crf 26 -cpu-used 4 -row-mt 1',
};
const COLOURS =
  '-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1';

function ffmpegArguments(
  format: keyof typeof CODECS,
  { width, height }: Size,
  fps: number,
): string[] {
  const input = `-f rawvideo -pixel_format rgba -video_size ${width}x${height} -framerate ${fps} -i pipe:0`;
  // H.264 can halve the colour resolution, which every player supports, only at even sizes.
  const isOdd = format === 'mp4' && (width % 2 || height % 2);
  if (isOdd) warn('some players cannot show an MP4 whose width or height is odd');
  const pixels = isOdd ? 'yuv444p' : 'yuv420p';
  return `-v error -y ${input} ${COLOURS} ${CODECS[format]} -pix_fmt ${pixels} -f ${format}`.split(
    ' ',
  );
}

/** Pipes frames to ffmpeg, waiting for it to take each one, so memory stays flat. */
export function videoSink(
  path: string,
  format: keyof typeof CODECS,
  size: Size,
  fps: number,
): FrameSink {
  const program = requireProgram('ffmpeg');
  const file = new OutputFile(path);
  const ffmpeg = spawn(
    program,
    [...ffmpegArguments(format, size, fps), `file:${resolve(file.draftPath)}`],
    {
      stdio: ['pipe', 'ignore', 'pipe'],
    },
  );
  const stop = (): void => void ffmpeg.kill('SIGKILL');
  process.prependListener('exit', stop);
  let complaint = '';
  ffmpeg.stderr.on(
    'data',
    (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-2000)),
  );
  // A broken pipe shows up below, as ffmpeg's own reason for stopping.
  ffmpeg.stdin.on('error', () => undefined);
  const ended = new Promise((settle) => ffmpeg.on('close', settle).on('error', settle));
  const failure = async (): Promise<AstirError> => {
    const status = await ended;
    return new AstirError(
      'write-failed',
      `ffmpeg could not write "${path}": ${complaint.trim() || String(status)}`,
    );
  };
  return {
    async add(source, time): Promise<void> {
      const pixels = await source.pixelsAt(time);
      const bytes = new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.length);
      if (await new Promise((settle) => ffmpeg.stdin.write(bytes, settle))) throw await failure();
    },
    async finish(): Promise<void> {
      ffmpeg.stdin.end();
      if ((await ended) !== 0) throw await failure();
      file.commit();
    },
    abandon(): void {
      stop();
      process.off('exit', stop);
      file.discard();
    },
  };
}
