import { Node } from './kernel/layout.js';

/** From this depth on, nodes are halved by count, which bounds the recursion. */
const SPATIAL_DEPTH = 40;

/**
 * Writes a bounding volume hierarchy as the kernel walks it, with no stack: depth first, each node
 * saying where to go if it is missed. `boxes` has the lowest and the highest corner of each item.
 * There is a leaf for each item, so it takes twice as many nodes, less one.
 */
export function writeHierarchy(
  floats: Float32Array,
  start: number,
  boxes: Float32Array,
  itemOf: (index: number) => number,
): void {
  const ints = new Int32Array(floats.buffer);
  const order = new Int32Array(boxes.length / 6).map((_, index) => index);
  const centre = (at: number, axis: number): number =>
    boxes[6 * order[at] + axis] + boxes[6 * order[at] + 3 + axis];

  /** Splits at the middle of the axis along which the centres spread most. */
  const split = (from: number, to: number): number => {
    let [widest, middle, spread] = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = from; at < to; at++) {
        low = Math.min(low, centre(at, axis));
        high = Math.max(high, centre(at, axis));
      }
      if (high - low > spread) [widest, middle, spread] = [axis, (low + high) / 2, high - low];
    }
    let cut = from;
    for (let at = from; at < to; at++) {
      if (centre(at, widest) >= middle) continue;
      const moved = order[at];
      order[at] = order[cut];
      order[cut++] = moved;
    }
    return cut;
  };

  const write = (node: number, from: number, to: number, depth: number): void => {
    ints[node + Node.Skip] = node + (2 * (to - from) - 1) * Node.Words;
    if (to - from === 1) {
      for (let word = 0; word < 6; word++) floats[node + word] = boxes[6 * order[from] + word];
      ints[node + Node.Item] = itemOf(order[from]);
      return;
    }
    let cut = depth < SPATIAL_DEPTH ? split(from, to) : from;
    if (cut === from || cut === to) cut = (from + to) >> 1;
    const first = node + Node.Words;
    write(first, from, cut, depth + 1);
    const second = ints[first + Node.Skip];
    write(second, cut, to, depth + 1);
    for (let word = 0; word < 6; word++) {
      const pick = word < 3 ? Math.min : Math.max;
      floats[node + word] = pick(floats[first + word], floats[second + word]);
    }
  };
  write(start, 0, order.length, 0);
}
