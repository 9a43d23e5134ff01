/** The straight scans of jump point search, 32 nodes at a time. */
import type { BitLines } from './bit-lines.js';

/**
 * Scans along a line from the node after `from`, upward. Returns the first node that is a goal, is
 * on uneven ground or has an opening beside it just past a wall. If a wall comes first, it returns
 * −2 less the wall's place.
 */
export function jumpUp(
  open: BitLines,
  goals: Int32Array,
  uneven: Int32Array,
  from: number,
  line: number,
): number {
  const { words, stride } = open;
  const start = open.start(line);
  let mask = -1 << ((from + 1) & 31);
  for (let word = start + ((from + 1) >> 5); ; word++, mask = -1) {
    const before = words[word - stride];
    const after = words[word + stride];
    const openings =
      (before & ~((before << 1) | (words[word - stride - 1] >>> 31))) |
      (after & ~((after << 1) | (words[word + stride - 1] >>> 31)));
    const stops = (openings | ~words[word] | goals[word] | uneven[word]) & mask;
    if (stops === 0) continue;
    const lowest = stops & -stops;
    const stop = ((word - start) << 5) + 31 - Math.clz32(lowest);
    return words[word] & lowest ? stop : -2 - stop;
  }
}

/** As `jumpUp`, from the node before `from`, downward. */
export function jumpDown(
  open: BitLines,
  goals: Int32Array,
  uneven: Int32Array,
  from: number,
  line: number,
): number {
  const { words, stride } = open;
  const start = open.start(line);
  let mask = (-1 >>> (31 - ((from - 1) & 31))) | 0;
  for (let word = start + ((from - 1) >> 5); ; word--, mask = -1) {
    const before = words[word - stride];
    const after = words[word + stride];
    const openings =
      (before & ~((before >>> 1) | (words[word - stride + 1] << 31))) |
      (after & ~((after >>> 1) | (words[word + stride + 1] << 31)));
    const stops = (openings | ~words[word] | goals[word] | uneven[word]) & mask;
    if (stops === 0) continue;
    const highest = 31 - Math.clz32(stops);
    const stop = ((word - start) << 5) + highest;
    return (words[word] >>> highest) & 1 ? stop : -2 - stop;
  }
}
