import { AstirError } from '../../core/error.js';
import { ffmpegCodecs } from '../../hosts/node/programs.js';
import { decode, type Decoding } from './ffmpeg.js';

/** A video as a player shows it: upright, and in square pixels. */
export interface VideoFacts {
  readonly width: number;
  readonly height: number;
  /** Frames a second, as ffmpeg guesses it, and seconds, as the file states them. Either may be NaN. */
  readonly rate: number;
  readonly seconds: number;
  /** Seconds from the file's start to its first picture, as when the sound begins earlier. */
  readonly start: number;
  readonly hasAlpha: boolean;
  /** Where ffmpeg's usual choice will not do. */
  readonly decoder: string | undefined;
}

const ALPHA_FORMAT = /^(yuva|gbrap|ya\d|ayuv|vuya|pal8|rgba|bgra|argb|abgr)/;

/** What the log says of the input's video streams, less any cover art. */
function videoStreams(log: string): string[] {
  const [input] = log.split(/^\[info\] (?:Stream mapping:|Output #)/m);
  const streams = input.match(/^\[info\] +Stream #\S+ Video: .*/gm) ?? [];
  return streams.filter((stream) => !stream.includes('(attached pic)'));
}

function causeOf({ log, failure }: Decoding): string {
  if (log.includes('unsupported chunk: ANIM')) {
    return 'this ffmpeg cannot read an animated WebP. Use a newer one, or convert the file to APNG';
  }
  const isOpened = /^\[info\] Input #/m.test(log);
  if (isOpened && !videoStreams(log).length) return 'ffmpeg finds no video stream in it';
  return `ffmpeg finds no video in it${failure ? `: ${failure}` : ''}`;
}

/** WebM keeps alpha beside the picture, where only libvpx looks for it. */
function alphaDecoder(log: string, stream: string): string | undefined {
  const version = /Video: vp([89])/.exec(stream)?.[1];
  if (!version || !/^\[info\] +alpha_mode *: 1/im.test(log)) return undefined;
  const decoder = version === '9' ? 'libvpx-vp9' : 'libvpx';
  return ffmpegCodecs('decoders')?.has(decoder) ? decoder : undefined;
}

/** Decodes one frame and reads ffmpeg's account of it, so that ffprobe is not needed. */
export async function probeVideo(path: string): Promise<VideoFacts> {
  const decoding = await decode(path, ['-frames:v', '1', '-vf', 'showinfo', '-f', 'null', '-']);
  const { log, failure } = decoding;
  const shown = (log.match(/^\[Parsed_showinfo.*/gm) ?? []).join('\n');
  const numbers = (pattern: RegExp, text = shown): number[] =>
    (pattern.exec(text) ?? []).slice(1).map(Number);
  const [width, height] = numbers(/ s:(\d+)x(\d+)/);
  const stream = videoStreams(log).at(0);
  if (failure || !width || !stream) {
    throw new AstirError('invalid-file', causeOf(decoding), { file: path });
  }
  const [wide, tall] = numbers(/ sar:(\d+)\/(\d+)/);
  const stretch = wide && tall ? wide / tall : 1;
  const [frames, per] = numbers(/frame_rate: (\d+)\/(\d+)/);
  const [hours, minutes, seconds] = numbers(/^\[info\] {3}Duration: (\d+):(\d+):([\d.]+)/m, log);
  const decoder = alphaDecoder(log, stream);
  return {
    // Browsers stretch one side, and never shrink the other.
    width: width * Math.max(1, stretch),
    height: height / Math.min(1, stretch),
    rate: frames / per,
    seconds: 3600 * hours + 60 * minutes + seconds,
    start: numbers(/ pts_time:(\S+)/)[0] || 0,
    hasAlpha: !!decoder || ALPHA_FORMAT.test(/ fmt:(\w+)/.exec(shown)?.[1] ?? ''),
    decoder,
  };
}
