import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { AstirError } from '../../core/error.js';
import { ffmpegCodecs, requireProgram } from '../../hosts/node/programs.js';
import { OutputFile } from '../../hosts/node/write.js';
import { warn } from '../output.js';
import type { FrameSink, Size } from './frames.js';

type Format = 'mp4' | 'webm';

/** Best first. Builds that leave out x264 for its licence, such as Fedora's, have OpenH264. */
const ENCODERS = { mp4: ['libx264', 'libopenh264'], webm: ['libvpx-vp9'] } as const;
type Encoder = (typeof ENCODERS)[Format][number];

/** For each pixel of each frame. OpenH264 has no setting for quality, only for bit rate. */
const OPENH264_BITS = 0.4;
/**
 * Unless all of these are stated, players guess and the colours shift. Encoders take them from
 * the options before ffmpeg 7.1, and from the frames since.
 */
const COLOURS = [
  '-vf scale=out_color_matrix=bt709:out_range=tv,setparams=color_primaries=bt709:color_trc=iec61966-2-1',
  '-colorspace bt709 -color_range tv -color_primaries bt709 -color_trc iec61966-2-1',
].join(' ');

function encoderFor(format: Format): Encoder {
  const wanted: readonly Encoder[] = ENCODERS[format];
  const built = ffmpegCodecs('encoders');
  // An ffmpeg that cannot even list them gives its own reason when it is run.
  const encoder = wanted.find((name) => built?.has(name) ?? true);
  if (encoder) return encoder;
  const found = `this ffmpeg was built without ${wanted.join(' or ')}, so it cannot write .${format}`;
  const remedy = 'Set FFMPEG_PATH to a fuller build, or choose another format';
  throw new AstirError('missing-dependency', `${found}. ${remedy}`);
}

function ffmpegArguments(format: Format, { width, height }: Size, fps: number): string[] {
  const encoder = encoderFor(format);
  // H.264 can halve the colour resolution, which every player supports, only at even sizes.
  const isOdd = format === 'mp4' && (width % 2 || height % 2);
  if (isOdd && encoder !== 'libx264') {
    const reason = `found ${width} × ${height}, expected an even width and height`;
    throw new AstirError('invalid-option', `${reason}, since this ffmpeg has no libx264`);
  }
  if (isOdd) warn('some players cannot show an MP4 whose width or height is odd');
  const bitRate = Math.round(Math.min(2e8, Math.max(1e6, width * height * fps * OPENH264_BITS)));
  const quality = {
    libx264: '-preset fast -crf 18',
    libopenh264: `-b:v ${bitRate}`,
    'libvpx-vp9': '-b:v 0 -crf 26 -cpu-used 4 -row-mt 1',
  }[encoder];
  return [
    // Without -xerror, older versions exit with 0 when the end of the file could not be written.
    '-v error -xerror -y',
    `-f rawvideo -pixel_format rgba -video_size ${width}x${height} -framerate ${fps} -i pipe:0`,
    `${COLOURS} -c:v ${encoder} ${quality} -pix_fmt ${isOdd ? 'yuv444p' : 'yuv420p'}`,
    format === 'mp4' ? '-movflags +faststart -f mp4' : '-f webm',
  ].flatMap((part) => part.split(' '));
}

/** Pipes frames to ffmpeg, waiting for it to take each one, so memory stays flat. */
export function videoSink(path: string, format: Format, size: Size, fps: number): FrameSink {
  const program = requireProgram('ffmpeg');
  const options = ffmpegArguments(format, size, fps);
  const file = new OutputFile(path);
  const ffmpeg = spawn(program, [...options, `file:${resolve(file.draftPath)}`], {
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  const stop = (): void => void ffmpeg.kill('SIGKILL');
  process.prependListener('exit', stop);
  let complaint = '';
  ffmpeg.stderr.on(
    'data',
    (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-2000)),
  );
  // A broken pipe shows up below, as ffmpeg's own reason for stopping.
  ffmpeg.stdin.on('error', () => undefined);
  const ended = new Promise((settle) =>
    ffmpeg.on('close', (status, signal) => settle(status ?? signal)).on('error', settle),
  );
  const failure = async (): Promise<AstirError> => {
    const status = await ended;
    return new AstirError(
      'write-failed',
      `ffmpeg could not write "${path}": ${complaint.trim() || `it ended with ${String(status)}`}`,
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
