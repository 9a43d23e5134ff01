/** The cells that polygons and lines cover. */
import { clamp } from '../../core/math/scalar.js';
import type { Point2 } from '../navigator.js';

export interface Outline {
  readonly corners: readonly Point2[];
  /** Whether it is a line, with no inside. */
  readonly open: boolean;
}

export function boundsOf(points: readonly Point2[]): [low: Point2, high: Point2] {
  const extreme = (pick: (a: number, b: number) => number): Point2 =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
  return [extreme(Math.min), extreme(Math.max)];
}

export function rectangle([left, top]: Point2, [width, height]: Point2): Point2[] {
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

/** Whether a point is inside a polygon, by the even-odd rule. */
export function isInside(corners: readonly Point2[], [x, y]: Point2): boolean {
  return corners.reduce((inside, [x0, y0], at) => {
    const [x1, y1] = corners[(at + 1) % corners.length];
    return inside !== (y0 <= y !== y1 <= y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0));
  }, false);
}

/** Receives the cells of one row, from the first column to the last, which may be off the map. */
export type Span = (row: number, first: number, last: number) => void;

/** The cells whose centres are inside a polygon. Its corners are in cells. */
export function coverInside(corners: readonly Point2[], rows: number, span: Span): void {
  const [low, high] = boundsOf(corners);
  for (let row = Math.max(0, Math.floor(low[1])); row < Math.min(rows, high[1]); row++) {
    const y = row + 0.5;
    const crossings = corners.flatMap(([x0, y0], at) => {
      const [x1, y1] = corners[(at + 1) % corners.length];
      return y0 <= y === y1 <= y ? [] : [x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)];
    });
    crossings.sort((a, b) => a - b);
    for (let at = 1; at < crossings.length; at += 2) {
      span(row, Math.ceil(crossings[at - 1] - 0.5), Math.ceil(crossings[at] - 0.5) - 1);
    }
  }
}

/** The cells that a line passes through, so that a thin wall has no gaps. */
export function coverLine(corners: readonly Point2[], rows: number, span: Span): void {
  corners.slice(1).forEach(([x1, y1], at) => {
    const [x0, y0] = corners[at];
    const bottom = Math.min(rows - 1, Math.max(y0, y1));
    for (let row = Math.max(0, Math.floor(Math.min(y0, y1))); row <= bottom; row++) {
      const [a, b] = [0, 1].map((edge) => {
        const along = y0 === y1 ? edge : clamp((row + edge - y0) / (y1 - y0), 0, 1);
        return Math.floor(x0 + (x1 - x0) * along);
      });
      span(row, Math.min(a, b), Math.max(a, b));
    }
  });
}
