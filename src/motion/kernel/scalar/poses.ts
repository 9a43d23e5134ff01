/** The kernel in plain TypeScript, rounding each sum to 32 bits as it does. */
import { frameWords, JOB_MATRIX, JOB_WORDS, laneOf, type Layout } from '../layout.js';

const round = Math.fround;
const mix = (from: number, to: number, t: number): number =>
  round(from + round(round(to - from) * t));
const sum = (a: number, x: number, b: number, y: number): number =>
  round(round(a * x) + round(b * y));

function arcWeight(t: number, lessOne: number): number {
  const squared = round(t * t);
  let total = 1;
  for (let order = 4; order > 0; order--) {
    const term = round(round(squared - order * order) / (order * (2 * order + 1)));
    total = round(1 + round(round(term * lessOne) * total));
  }
  return round(t * total);
}

/** The parts of each rotation lie four words apart. */
function slerp(words: Float32Array, from: number, to: number, t: number, out: number): void {
  const cosine = round(
    sum(words[from], words[to], words[from + 4], words[to + 4]) +
      sum(words[from + 8], words[to + 8], words[from + 12], words[to + 12]),
  );
  const lessOne = round(Math.abs(cosine) - 1);
  const first = arcWeight(round(1 - t), lessOne);
  const second = arcWeight(t, lessOne) * (cosine < 0 ? -1 : 1);
  for (let part = 0; part < 16; part += 4)
    words[out + part] = sum(words[from + part], first, words[to + part], second);
}

function storeAxes(words: Float32Array, rotation: number, out: number): void {
  const x = words[rotation];
  const y = words[rotation + 4];
  const z = words[rotation + 8];
  const w = words[rotation + 12];
  const twice = round(2 / round(sum(x, x, y, y) + sum(z, z, w, w)));
  const x2 = round(x * twice);
  const y2 = round(y * twice);
  const z2 = round(z * twice);
  words[out] = 1 - sum(y, y2, z, z2);
  words[out + 1] = sum(x, y2, w, z2);
  words[out + 2] = sum(x, z2, -w, y2);
  words[out + 3] = sum(x, y2, -w, z2);
  words[out + 4] = 1 - sum(x, x2, z, z2);
  words[out + 5] = sum(y, z2, w, x2);
  words[out + 6] = sum(x, z2, w, y2);
  words[out + 7] = sum(y, z2, -w, x2);
  words[out + 8] = 1 - sum(x, x2, y, y2);
}

function storeMatrix(words: Float32Array, parent: number, local: number, out: number): void {
  for (let column = 0; column < 4; column++) {
    const x = words[local + column * 3];
    const y = words[local + column * 3 + 1];
    const z = words[local + column * 3 + 2];
    for (let row = 0; row < 4; row++) {
      const turned = round(
        sum(words[parent + row], x, words[parent + 4 + row], y) +
          round(words[parent + 8 + row] * z),
      );
      words[out + column * 4 + row] = column < 3 ? turned : turned + words[parent + 12 + row];
    }
  }
}

export function poseTwin(words: Float32Array, integers: Int32Array, layout: Layout): void {
  const { count, joints, scratch: turns } = layout;
  const frame = frameWords(joints);
  const local = turns + 32;
  for (let copy = 0; copy < count; copy++) {
    const job = layout.jobs + copy * JOB_WORDS;
    const out = layout.matrices + copy * joints * 16;
    const [tA, tB, weight] = [words[job + 2], words[job + 3], words[job + 4]];
    for (let joint = 0; joint < joints; joint++) {
      const a = integers[job] + laneOf(joint);
      const b = integers[job + 1] + laneOf(joint);
      slerp(words, a + 12, a + frame + 12, tA, turns);
      slerp(words, b + 12, b + frame + 12, tB, turns + 16);
      slerp(words, turns, turns + 16, weight, turns);
      storeAxes(words, turns, local);
      // Three parts of translation, then past the rotation, three of scale.
      for (let part = 0; part < 10; part += part === 2 ? 5 : 1) {
        const at = part * 4;
        const value = mix(
          mix(words[a + at], words[a + frame + at], tA),
          mix(words[b + at], words[b + frame + at], tB),
          weight,
        );
        if (part < 3) words[local + 9 + part] = value;
        else for (let row = 0; row < 3; row++) words[local + (part - 7) * 3 + row] *= value;
      }
      const parent = integers[layout.parents + joint];
      storeMatrix(
        words,
        parent < 0 ? job + JOB_MATRIX : out + parent * 16,
        local,
        out + joint * 16,
      );
    }
  }
}
