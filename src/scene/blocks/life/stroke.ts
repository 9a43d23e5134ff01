import { clamp } from '../../../core/math/scalar.js';

type Place = readonly [x: number, y: number];

/** The most cells that one stroke may look at. */
const MAX_CELLS = 1 << 19;

/** Whether a stroke is short and near enough for `eachInStroke`. */
export function isShortStroke(from: Place, to: Place, radius: number): boolean {
  const length = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
  const reach = Math.max(...from.map(Math.abs), ...to.map(Math.abs));
  return reach < 1e15 && (length + 2 * radius + 1) * (4 * radius + 4) <= MAX_CELLS;
}

/** Visits each cell within `radius` of a line, once. Lengths are in cells. */
export function eachInStroke(
  from: Place,
  to: Place,
  radius: number,
  visit: (x: number, y: number) => void,
): void {
  const [x0, y0, x1, y1] = [...from, ...to].map(Math.floor);
  // Walks along the longer axis, looking across it.
  const steep = Math.abs(y1 - y0) > Math.abs(x1 - x0);
  const [a0, b0, a1, b1] = steep ? [y0, x0, y1, x1] : [x0, y0, x1, y1];
  const [along, across] = [a1 - a0, b1 - b0];
  const reach = Math.ceil(radius);
  for (let a = Math.min(a0, a1) - reach; a <= Math.max(a0, a1) + reach; a++) {
    const middle = b0 + Math.round(clamp((a - a0) / along || 0, 0, 1) * across);
    for (let b = middle - 2 * reach; b <= middle + 2 * reach; b++) {
      const t = clamp(
        ((a - a0) * along + (b - b0) * across) / (along * along + across * across) || 0,
        0,
        1,
      );
      const [offA, offB] = [a - a0 - t * along, b - b0 - t * across];
      if (offA * offA + offB * offB > (radius + 0.5) * (radius + 0.5)) continue;
      if (steep) visit(b, a);
      else visit(a, b);
    }
  }
}
