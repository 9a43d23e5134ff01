import fc from 'fast-check';
import type { Life } from '../index.js';

/** States by "x,y". */
export type Cells = Map<string, number>;

export interface Laws {
  birth: number[];
  survival: number[];
  states: number;
  grid?: { wraps: boolean; width: number; height: number } | undefined;
}

export function spell({ birth, survival, states, grid }: Laws) {
  const suffix = grid ? `:${grid.wraps ? 'T' : 'P'}${grid.width},${grid.height}` : '';
  return `${survival.join('')}/${birth.join('')}/${states}${suffix}`;
}

/** Where a coordinate lands on one side of a grid, or NaN if it falls off. */
export function land(at: number, side = 0, wraps = false) {
  const first = -Math.floor(side / 2);
  if (!side || (at >= first && at < first + side)) return at;
  return wraps ? ((((at - first) % side) + side) % side) + first : NaN;
}

/** One generation, straight from the definition. */
export function naiveStep(cells: Cells, { birth, survival, states, grid }: Laws) {
  const counts = new Map<string, number>();
  for (const [key, state] of cells) {
    if (state !== 1) continue;
    const [x, y] = key.split(',').map(Number);
    for (let at = 0; at < 9; at++) {
      const toX = land(x + (at % 3) - 1, grid?.width, grid?.wraps);
      const toY = land(y + Math.floor(at / 3) - 1, grid?.height, grid?.wraps);
      if (at === 4 || Number.isNaN(toX + toY)) continue;
      counts.set(`${toX},${toY}`, (counts.get(`${toX},${toY}`) ?? 0) + 1);
    }
  }
  const next: Cells = new Map();
  for (const [key, count] of counts) if (!cells.has(key) && birth.includes(count)) next.set(key, 1);
  for (const [key, state] of cells) {
    if (state === 1 && survival.includes(counts.get(key) ?? 0)) next.set(key, 1);
    else if (state + 1 < states) next.set(key, state + 1);
  }
  return next;
}

export function cellsOf(life: Life) {
  const cells: Cells = new Map();
  const bounds = life.bounds();
  if (!bounds) return cells;
  const [left, top, columns, rows] = Object.values(bounds).map(Number);
  life.read({ left, top, columns, rows }).forEach((state, at) => {
    if (state) cells.set(`${left + (at % columns)},${top + Math.floor(at / columns)}`, state);
  });
  return cells;
}

/** A form that is quick to compare and easy to read when it differs. */
export const listed = (cells: Cells) => [...cells].map(String).sort().join(' ');

const side = fc.oneof(fc.integer({ min: 0, max: 70 }), fc.constantFrom(0, 1, 2, 32, 64));

export const anyLaws: fc.Arbitrary<Laws> = fc
  .tuple(
    fc.oneof(
      fc.constant({ birth: [3], survival: [2, 3], states: 2 }),
      fc.record({
        birth: fc.subarray([1, 2, 3, 4, 5, 6, 7, 8]),
        survival: fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]),
        states: fc.constantFrom(2, 2, 2, 3, 4, 5, 6, 10, 26, 256),
      }),
    ),
    fc.option(fc.record({ wraps: fc.boolean(), width: side, height: side }), {
      freq: 3,
      nil: undefined,
    }),
  )
  .map(([rule, grid]) => ({ ...rule, grid }));

export const anySoup = fc.record({
  width: fc.integer({ min: 1, max: 40 }),
  height: fc.integer({ min: 1, max: 40 }),
  density: fc.constantFrom(0.1, 0.35, 0.5, 0.9),
});
