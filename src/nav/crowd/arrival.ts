import { ARRIVED, BLOCKED, FIXED, GHOST, MOVING, type Columns } from './bodies.js';
import type { Steering } from './steering.js';

/** Seconds of being held up, after which a fixed agent in the way counts as a wall. */
const PATIENCE = 8;
/** Seconds of being held up, after which the edge of a gathering is near enough. */
const JOSTLING = 0.5;
/** Seconds for which an agent tries to get back to its place of rest. */
const RETURN_PATIENCE = 60;

export function squareBetween(a: Float64Array, id: number, b: Float64Array, other: number): number {
  const dx = a[2 * id] - b[2 * other];
  const dy = a[2 * id + 1] - b[2 * other + 1];
  return dx * dx + dy * dy;
}

/**
 * The status with which an agent that is held up should stop where it is, if it should. It has
 * arrived if it is within range, or touches one who rests on its goal or who stopped short of the
 * same goal for that reason.
 */
export function giveUp(
  columns: Columns,
  id: number,
  steering: Steering,
  seconds: number,
): number | undefined {
  const { position, goal, within, target, radius, status, traits, stalled, beyond } = columns;
  const moving = status[id] === MOVING;
  if (!moving && stalled[id] > RETURN_PATIENCE) return ARRIVED;
  if (columns.frustration[id] < 0.2 || traits[id] & GHOST) return undefined;
  const toGoal = squareBetween(goal, id, position, id);
  if (beyond[id] === 0 && toGoal < within[id] * within[id]) return ARRIVED;
  const total = steering.near(columns, id, steering.reachOf(columns, id, seconds));
  let verdict: number | undefined;
  for (let at = 0; at < total; at++) {
    const other = steering.index.found[at];
    const both = radius[id] + radius[other];
    const touches = squareBetween(position, id, position, other) < 1.5 * both * both;
    if (!touches || other === id || status[other] === MOVING) continue;
    const taken = 0.99 * both * both;
    if (beyond[id] === 0 && squareBetween(target, id, target, other) < taken) return ARRIVED;
    const sameGoal = status[other] === ARRIVED && squareBetween(goal, id, goal, other) < taken;
    if (sameGoal && stalled[id] > JOSTLING && squareBetween(goal, id, position, other) < toGoal)
      return ARRIVED;
    if (traits[other] & FIXED && stalled[id] > PATIENCE) verdict = BLOCKED;
  }
  return verdict;
}
