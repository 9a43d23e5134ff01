/**
 * Uniform resampling. Rows at any times are put on an even grid, by linear interpolation or by
 * holding each value. A long pause stays a gap.
 */
import { AstirError } from '../../core/error.js';
import { requireLength, MIN_RECORDING } from '../lengths.js';
import { quantile, sum } from '../statistics.js';

const MIN_SAMPLES = 16;
/** Seconds. A pause in the samples is a gap if it is longer than this and than four usual ones. */
const MIN_GAP = 0.5;
/** Gaps may make the grid this many times longer than the samples. */
const MAX_STRETCH = 8;

/** Even times over a recording, and where each falls among its rows. */
export interface Grid {
  readonly time: ArrayLike<number>;
  /** The first and last rows in use. */
  readonly first: number;
  readonly last: number;
  readonly seconds: number;
  /** Seconds between cells. */
  readonly step: number;
  readonly length: number;
  /** Seconds. Samples further apart are not joined up. */
  readonly gap: number;
  /** For each cell, the row at or before it. */
  readonly rows: Uint32Array;
}

/** The stretch with the most rows among those that no pause of over `longest` seconds breaks. */
function longestStretch(pauses: Float64Array, longest: number): [first: number, last: number] {
  let best: [number, number] = [0, 0];
  for (let first = 0, row = 0; row <= pauses.length; row++) {
    if (row < pauses.length && pauses[row] <= longest) continue;
    if (row - first > best[1] - best[0]) best = [first, row];
    first = row + 1;
  }
  return best;
}

export function gridOf(time: ArrayLike<number>): Grid {
  requireLength(time.length ? time[time.length - 1] - time[0] : 0);
  const pauses = Float64Array.from({ length: time.length - 1 }, (_, i) => time[i + 1] - time[i]);
  const steps = pauses.filter((pause) => pause > 0);
  if (steps.length < MIN_SAMPLES) {
    const reason = `the recording has only ${steps.length + 1} different times, too few to judge`;
    throw new AstirError('invalid-option', `${reason}. It needs a few samples a second`);
  }
  const gap = Math.max(MIN_GAP, 4 * quantile(steps, 0.9));
  const usual = steps.filter((pause) => pause <= gap);
  const covered = sum(usual);
  const isSparse = time[pauses.length] - time[0] > MAX_STRETCH * covered;
  const [first, last] = longestStretch(pauses, isSparse ? gap : Infinity);
  const seconds = time[last] - time[first];
  requireLength(seconds, 'the longest unbroken part of the recording is');
  if (covered < MIN_RECORDING / 2) requireLength(covered, 'without its gaps the recording is');
  const length = Math.max(MIN_SAMPLES, Math.round((seconds / covered) * usual.length)) + 1;
  const step = seconds / (length - 1);
  const rows = new Uint32Array(length);
  for (let cell = 0, row = first; cell < length; cell++) {
    while (row < last && time[row + 1] - time[first] <= (cell + 1e-6) * step) row++;
    rows[cell] = row;
  }
  return { time, first, last, seconds, step, length, gap, rows };
}

/** Writes a channel's value at each cell, or NaN in a gap. `holds` keeps each until the next. */
export function resample(
  { time, first, last, step, gap, rows }: Grid,
  values: ArrayLike<number>,
  holds: boolean,
  cells: Float64Array,
): void {
  let before = -1;
  let after = first;
  for (let cell = 0; cell < cells.length; cell++) {
    for (; after <= last && (after <= rows[cell] || !Number.isFinite(values[after])); after++) {
      if (Number.isFinite(values[after])) before = after;
    }
    const since = before < 0 ? NaN : cell * step - (time[before] - time[first]);
    const pause = after > last || before < 0 ? Infinity : time[after] - time[before];
    if (since < step * 1e-6 || (holds && pause <= gap)) cells[cell] = values[before];
    else if (pause > gap) cells[cell] = NaN;
    else cells[cell] = values[before] + ((values[after] - values[before]) * since) / pause;
  }
}
