/**
 * Which ways a search must try from a node, given the way by which it came: the pruning rule of
 * jump point search, as Carlson, Moghadam, Harabor, Stuckey and Ebrahimi extend it to weighted
 * ground. A way is dropped if its neighbour is reached more cheaply without this node, or as cheaply
 * with a straight last step. Sets of ways are bits, in the order of `STEP_X`.
 */
import { STEP_X, STEP_Y, type ClearanceGrid } from './clearance-grid.js';

/** The arrival of a search's first node. */
export const FROM_NOWHERE = 8;
/** The neighbours in order round a node. */
const RING = [0, 4, 1, 5, 2, 6, 3, 7];
const TIE = 1e-12;

export function wayOf(dx: number, dy: number): number {
  if (dx && dy) return dy > 0 ? (dx > 0 ? 4 : 5) : dx > 0 ? 7 : 6;
  return dx ? 1 - dx : 2 - dy;
}

/** The ways that go on from each arrival in the open. Any other is forced. */
export const ONWARD: readonly number[] = STEP_X.map(
  (dx, way) => (1 << way) | (way > 3 ? (1 << wayOf(dx, 0)) | (1 << wayOf(0, STEP_Y[way])) : 0),
);

/** Where all the ground around costs the same, only the end of a wall forces a turn. */
export function turnsOnEvenGround(
  { byRow }: ClearanceGrid,
  x: number,
  y: number,
  arrival: number,
): number {
  let turns = ONWARD[arrival];
  if (arrival > 3) return turns;
  const dx = STEP_X[arrival];
  const dy = STEP_Y[arrival];
  for (let side = -1; side <= 1; side += 2) {
    const asideX = dx ? 0 : side;
    const asideY = dx ? side : 0;
    if (!byRow.get(x + asideX, y + asideY) || byRow.get(x + asideX - dx, y + asideY - dy)) continue;
    turns |= (1 << wayOf(asideX, asideY)) | (1 << wayOf(dx + asideX, dy + asideY));
  }
  return turns;
}

export function turnsOnUnevenGround(
  clearance: ClearanceGrid,
  x: number,
  y: number,
  arrival: number,
): number {
  const { columns } = clearance.cells;
  const node = y * columns + x;
  // Half of each neighbour's cost, so that a step costs the sum of its ends.
  const halves = RING.map((way) =>
    clearance.byRow.get(x + STEP_X[way], y + STEP_Y[way])
      ? clearance.costAt(node + STEP_Y[way] * columns + STEP_X[way]) / 2
      : Infinity,
  );
  const parent = RING.indexOf(wayOf(-STEP_X[arrival], -STEP_Y[arrival]));
  const around = RING.map((_, at) => (at === parent ? 0 : Infinity));
  // A shortest way round may begin with one step backward, so each direction is swept twice.
  for (const turn of [1, 7, 1, 7]) {
    for (let count = 0, at = parent; count < 8; count++, at = (at + turn) & 7) {
      const next = (at + turn) & 7;
      const beyond = (next + turn) & 7;
      around[next] = Math.min(around[next], around[at] + halves[at] + halves[next]);
      if (at & 1 || halves[next] === Infinity) continue;
      around[beyond] = Math.min(
        around[beyond],
        around[at] + Math.SQRT2 * (halves[at] + halves[beyond]),
      );
    }
  }
  const own = clearance.costAt(node) / 2;
  const stepTo = (at: number): number => (own + halves[at]) * (at & 1 ? Math.SQRT2 : 1);
  let turns = 0;
  RING.forEach((way, at) => {
    const through = (stepTo(parent) + stepTo(at)) * (at & 1 ? 1 + TIE : 1 - TIE);
    if (around[at] > through && clearance.canStep(x, y, STEP_X[way], STEP_Y[way]))
      turns |= 1 << way;
  });
  return turns;
}
