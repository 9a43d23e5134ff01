/** Splits a level where it has wide gaps, so that distant geometry has no say in how it is sampled. */

/** The lowest x, y and z, then the highest. */
export type Box = [number, number, number, number, number, number];

export interface Part {
  /** Round its walkable triangles, with headroom. */
  readonly box: Box;
  /** Its walkable triangles. */
  readonly triangles: readonly number[];
}

/** A `Box` for each triangle, end to end. */
function boxesOf(corners: Float64Array): Float64Array {
  const boxes = new Float64Array((corners.length / 9) * 6);
  for (let at = 0; at < corners.length / 3; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const values = [0, 1, 2].map((corner) => corners[3 * (at + corner) + axis]);
      boxes[2 * at + axis] = Math.min(...values);
      boxes[2 * at + 3 + axis] = Math.max(...values);
    }
  }
  return boxes;
}

function boxAround(boxes: Float64Array, triangles: readonly number[]): Box {
  const box: Box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (const triangle of triangles) {
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], boxes[6 * triangle + axis]);
      box[axis + 3] = Math.max(box[axis + 3], boxes[6 * triangle + 3 + axis]);
    }
  }
  return box;
}

/** The triangles on each side of the widest gap along any axis, if that is wider than `gap`. */
function split(boxes: Float64Array, triangles: readonly number[], gap: number): number[][] {
  let halves: number[][] = [];
  let widest = gap;
  for (let axis = 0; axis < 3; axis++) {
    const sorted = triangles.toSorted((a, b) => boxes[6 * a + axis] - boxes[6 * b + axis]);
    let reach = boxes[6 * sorted[0] + 3 + axis];
    let cut = 0;
    sorted.forEach((triangle, at) => {
      const width = boxes[6 * triangle + axis] - reach;
      if (width > widest) [widest, cut] = [width, at];
      reach = Math.max(reach, boxes[6 * triangle + 3 + axis]);
    });
    if (cut) halves = [sorted.slice(0, cut), sorted.slice(cut)];
  }
  return halves;
}

/** `ground` lists the triangles that could be walked on. `headroom` is in world units. */
export function partsOf(
  corners: Float64Array,
  ground: readonly number[],
  headroom: number,
): Part[] {
  const boxes = boxesOf(corners);
  const pending = ground.length ? [ground] : [];
  const parts: Part[] = [];
  for (let triangles = pending.pop(); triangles; triangles = pending.pop()) {
    const box = boxAround(boxes, triangles);
    box[4] += headroom;
    const halves = split(boxes, triangles, 2 * headroom);
    if (!halves.length) parts.push({ box, triangles });
    pending.push(...halves);
  }
  return parts;
}
