import { checkLimit, type Limits } from '../../core/options/limits.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Words } from './words.js';

export interface BvhChannel {
  readonly rotates: boolean;
  readonly axis: number;
  /** Its place in a frame. */
  readonly column: number;
}

export interface BvhJoint {
  readonly name: string;
  readonly parent: number;
  /** True for an End Site, which the file leaves unnamed. */
  readonly passive: boolean;
  translation: Vec3;
  readonly channels: BvhChannel[];
}

function readChannel(words: Words, column: number): BvhChannel {
  const word = words.next();
  const match = /^([xyz])(position|rotation)$/.exec(word.toLowerCase());
  if (!match) throw words.unexpected(word, 'a channel such as Xposition or Zrotation');
  return { rotates: match[2] === 'rotation', axis: 'xyz'.indexOf(match[1]), column };
}

/** Reads up to and including the word MOTION. `columns` is the count of numbers in a frame. */
export function readHierarchy(
  words: Words,
  file: string | undefined,
  limits: Partial<Limits> | undefined,
): { joints: BvhJoint[]; columns: number } {
  const joints: BvhJoint[] = [];
  let open = -1;
  let columns = 0;
  const begin = (passive: boolean): void => {
    const given = words.restOfLine();
    const name = passive ? `${joints[open].name}_end` : given || `joint${joints.length}`;
    words.expect('{');
    open = joints.push({ name, parent: open, passive, translation: [0, 0, 0], channels: [] }) - 1;
    checkLimit('joints', joints.length, 'joints', limits, { file });
  };
  words.expect('HIERARCHY');
  for (;;) {
    const word = words.next();
    const keyword = word.toUpperCase();
    if (open < 0) {
      if (keyword === 'MOTION' && joints.length) return { joints, columns };
      if (keyword !== 'ROOT') throw words.unexpected(word, joints.length ? 'MOTION' : 'ROOT');
      begin(false);
    } else if (keyword === 'JOINT' || keyword === 'END') begin(keyword === 'END');
    else if (keyword === '}') open = joints[open].parent;
    else if (keyword === 'OFFSET') {
      const next = (): number => words.number('three numbers after OFFSET');
      joints[open].translation = [next(), next(), next()];
    } else if (keyword === 'CHANNELS') {
      for (let left = words.count('the number of channels'); left > 0; left--) {
        joints[open].channels.push(readChannel(words, columns++));
      }
    } else throw words.unexpected(word, 'OFFSET, CHANNELS, JOINT, End Site or }');
  }
}
