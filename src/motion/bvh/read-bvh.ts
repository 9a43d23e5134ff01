import * as v from 'valibot';
import { checkLimit, limitOverrides, type Limits } from '../../core/options/limits.js';
import { RADIANS_PER_DEGREE } from '../../core/math/scalar.js';
import { parseOptions } from '../../core/options/parse.js';
import { object, oneOf, text } from '../../core/options/schema.js';
import { decodeText, type FileContent } from '../../core/io/text.js';
import { assembleClip, type RawTrack } from '../clips/assemble.js';
import { aboutAxis, IDENTITY, multiply, store } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { assembleSkeleton, type Model } from '../model.js';
import { standing } from '../rest-pose.js';
import { readHierarchy, type BvhJoint } from './hierarchy.js';
import { preambleLength, Words } from './words.js';

export interface BvhOptions {
  /** Names the file in errors, and its clip. */
  readonly file?: string;
  /** The clip's name. Default: the file's name without its extension, or `motion`. */
  readonly name?: string;
  /** Whether position channels replace a joint's OFFSET or add to it. Default `auto`. */
  readonly positions?: 'auto' | 'replace' | 'add';
  readonly limits?: Partial<Limits>;
}

const schema = object({
  file: v.optional(text()),
  name: v.optional(text()),
  positions: v.optional(oneOf(['auto', 'replace', 'add']), 'auto'),
  limits: v.optional(limitOverrides()),
});

interface Frames {
  readonly times: Float64Array;
  readonly columns: number;
  readonly values: Float64Array;
}

const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/**
 * A first frame that ends in the middle of a line means that the writer ignored lines, or that the
 * lines do not fit the channels. Only the count of all the numbers tells which.
 */
function checkWidth(words: Words, columns: number, frames: number): void {
  const firstLine = words.fork();
  let total = 0;
  let width = 0;
  while (words.next()) {
    total++;
    if (!words.atLineEnd()) continue;
    if (total === columns) return;
    width ||= total;
  }
  if (total < columns || total === columns * frames) return;
  firstLine.next();
  throw firstLine.error(`the line has ${width} numbers, expected ${columns}: one for each channel`);
}

function readFrames(words: Words, columns: number, warnings: string[]): Frames {
  words.expect('Frames:');
  const stated = words.count('the number of frames');
  words.expect('Frame');
  words.expect('Time:');
  const interval = words.number('the seconds between frames');
  if (interval <= 0 && stated > 1) throw words.unexpected(String(interval), 'a frame time above 0');
  const count = columns ? stated : 0;
  if (count) checkWidth(words.fork(), columns, count);
  // Each number takes two characters at least, so a false count cannot claim much memory.
  const values = new Float64Array(Math.min(count * columns, words.left));
  let framePerLine = false;
  for (let frame = 0; frame < count; frame++) {
    const expected = `${columns} numbers for frame ${frame + 1} of ${count}`;
    for (let column = 0; column < columns; column++) {
      values[frame * columns + column] = words.number(expected);
      const isLast = column === columns - 1;
      // Some writers wrap their frames; if the first is a line of its own, all must be.
      if (frame === 0)
        framePerLine = (column === 0 || framePerLine) && words.atLineEnd() === isLast;
      else if (framePerLine && words.atLineEnd() !== isLast) {
        const found = isLast ? 'the line is too long' : `the line is cut off after ${column + 1}`;
        throw words.error(`${found}: expected ${expected}`);
      }
    }
  }
  if (words.next())
    warnings.push(`what follows the ${count} frames that the file states is left out`);
  const times = Float64Array.from({ length: count }, (_, frame) => frame * interval);
  return { times, columns, values };
}

/**
 * Bones keep their length, so inner joints tell the two kinds of file apart: their channels lie
 * near their offsets in one, and near zero in the other. A root's channels are its whole position,
 * unless they start far nearer to zero than a body's height above the ground.
 */
function replacesOffsets(joints: readonly BvhJoint[], { values }: Frames): boolean {
  const inner = joints.filter(
    ({ parent, channels }) => parent >= 0 && channels.some(({ rotates }) => !rotates),
  );
  let [fromOffset, fromZero] = [0, 0];
  for (const { channels, translation } of inner.length ? inner : joints) {
    for (const { rotates, axis, column } of channels) {
      if (rotates || (!inner.length && axis !== 1)) continue;
      fromOffset += Math.abs(values[column] - translation[axis]);
      fromZero += Math.abs(values[column]);
    }
  }
  return fromOffset <= fromZero * (inner.length ? 1 : 4);
}

function tracksOf(joint: BvhJoint, target: number, frames: Frames, replace: boolean): RawTrack[] {
  const { times, columns, values } = frames;
  return (['translation', 'rotation'] as const).flatMap((property) => {
    const channels = joint.channels.filter(({ rotates }) => rotates === (property === 'rotation'));
    if (!channels.length) return [];
    const width = property === 'rotation' ? 4 : 3;
    const keys = new Float64Array(times.length * width);
    for (let frame = 0; frame < times.length; frame++) {
      let turn = IDENTITY;
      const position = [...joint.translation];
      for (const { rotates, axis, column } of channels) {
        const value = values[frame * columns + column];
        if (rotates) turn = multiply(turn, aboutAxis(AXES[axis], value * RADIANS_PER_DEGREE));
        else position[axis] = replace ? value : position[axis] + value;
      }
      store(width === 4 ? turn : position, keys, frame * width);
    }
    return [{ property, target, interpolation: 'linear' as const, times, values: keys }];
  });
}

export function looksLikeBvh(bytes: Uint8Array): boolean {
  const head = decodeText(bytes.subarray(0, 4096)).replace(/^\xEF\xBB\xBF/, '');
  return /^\s*HIERARCHY\b/i.test(head.slice(preambleLength(head)));
}

export interface Capture {
  readonly model: Model;
  /** The names made up for End Sites. A file's own joints may have names just like them. */
  readonly endSites: ReadonlySet<string>;
}

export function readCapture(content: FileContent, options: BvhOptions): Capture {
  const { file, name, positions, limits } = parseOptions(schema, options);
  checkLimit('fileBytes', content.length, 'bytes', limits, { file });
  const words = new Words(decodeText(content), file);
  const warnings: string[] = [];
  const { joints, columns } = readHierarchy(words, file, limits);
  const frames = readFrames(words, columns, warnings);
  const replace = positions === 'auto' ? replacesOffsets(joints, frames) : positions === 'replace';
  const tracks = joints.flatMap((joint, target) => tracksOf(joint, target, frames, replace));
  const stem = file
    ?.split(/[\\/]/)
    .at(-1)
    ?.replace(/\.[^.]*$/, '');
  const clip = assembleClip(name ?? (stem || 'motion'), tracks, { file });
  const skeleton = assembleSkeleton(joints, { file }, limits);
  return {
    model: standing({ skeleton, clips: [clip], warnings }),
    endSites: new Set(skeleton.joints.filter((_, joint) => joints[joint].passive)),
  };
}

/** Reads a BVH capture as a model with one clip. An End Site becomes a joint such as `Head_end`. */
export function readBvh(content: FileContent, options: BvhOptions = {}): Model {
  return readCapture(content, options).model;
}
