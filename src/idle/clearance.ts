import { SLACK } from './constants.js';

/** Something that recurs: seconds or turns from one start to the next, and how long it lasts. */
export interface Rhythm {
  readonly min: number;
  readonly max: number;
  readonly length: number;
}

/** The starts, ends excluded, from which a rhythm is bound to run into an obstacle. */
export interface DeadEnd {
  readonly from: number;
  readonly to: number;
}

/**
 * The dead end that holds `start`, if there is one. The first is the obstacle itself. Each before it
 * has the starts from which every wait leads into the next, and is narrower by the rhythm's range.
 */
export function deadEndAt(
  start: number,
  { min, max, length }: Rhythm,
  obstacleStart: number,
  obstacleLength: number,
): DeadEnd | undefined {
  const from = obstacleStart - length;
  const waits = Math.max(0, Math.floor((from - start + SLACK) / min) + 1);
  const to = obstacleStart + obstacleLength - waits * max;
  return start + SLACK < to ? { from: from - waits * min, to } : undefined;
}
