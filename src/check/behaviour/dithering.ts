import type { Finding } from '../result.js';
import { groupBy } from '../sets.js';
import { sum } from '../statistics.js';
import { listed, namesOf, rounded } from '../words.js';
import { labelOf, type Sequence, type Segment } from './segments.js';

/** Seconds. A shorter segment is over before a viewer can read it. */
const BRIEF = 0.65;
/** Brief segments in a row that make a fit. A triple blink is five. */
const MIN_FIT = 6;
/** Segments in fits, for each minute, above which it is a habit. */
const HABIT = 3;

/** Runs of brief segments that keep going back to what they have just left. */
function fitsOf({ segments }: Sequence): Segment[][] {
  let run = 0;
  const runs = groupBy(segments, ({ start, end, seenToStart }) =>
    seenToStart && end - start < BRIEF ? run : -++run,
  );
  return runs.filter((fit) => {
    const returns = fit.filter(({ name }, at) => name === fit[at - 2]?.name);
    // Stopping and starting one thing, as in a queue, is not a change of mind.
    const rivals = new Set(fit.map(({ name }) => name).filter(Boolean));
    return fit.length >= MIN_FIT && rivals.size > 1 && returns.length >= fit.length / 5;
  });
}

export function dithering(sequences: readonly Sequence[], seconds: number): Finding[] {
  const least = Math.max(2 * MIN_FIT, (HABIT * seconds) / 60);
  const found = sequences
    .map((sequence) => ({ sequence, fits: fitsOf(sequence) }))
    .filter(({ fits }) => sum(fits.map(({ length }) => length)) >= least);
  if (!found.length) return [];
  const channels = namesOf(found.map(({ sequence }) => sequence));
  const [[fit]] = found.map(({ fits }) => fits);
  const between = listed([...new Set(fit.map(({ name }) => labelOf(name)))]);
  return [
    {
      kind: 'dithering',
      channels,
      at: rounded(fit[0].start),
      message: `${listed(channels)} ${channels.length > 1 ? 'flicker' : 'flickers'} between ${between}, as if unable to decide.`,
      fix: 'Let an action run for a second or two before another may replace it, or make a rival win by a clear margin.',
    },
  ];
}
