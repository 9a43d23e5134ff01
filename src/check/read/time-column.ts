const TIME_WORDS = /^(t|ts|time|times|timestamp|elapsed|clock|zeit|temps|tiempo)$/;
/** How many of each make a second. */
const UNITS: readonly (readonly [word: RegExp, perSecond: number])[] = [
  [/^(s|secs?|seconds?)$/, 1],
  [/^(ms|msecs?|millis|milliseconds?)$/, 1e3],
  [/^(us|µs|μs|usecs?|micros|microseconds?)$/, 1e6],
  [/^(ns|nanos|nanoseconds?)$/, 1e9],
  [/^(mins?|minutes?)$/, 1 / 60],
];
const FILLERS = /^(in|stamp|current|sim|simulation)$/;

export interface TimeColumn {
  readonly index: number;
  readonly perSecond: number;
}

function wordsOf(heading: string): string[] {
  return heading
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/^time(?=ms$)/, 'time ')
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && !FILLERS.test(word));
}

/** How many of a unit such as `ms` or `[s]` make a second. */
export function perSecondOf(text: string): number | undefined {
  const word = wordsOf(text).join(' ');
  return UNITS.find(([unit]) => unit.test(word))?.[1];
}

/** Finds a heading such as `time`, `t`, `Time (ms)`, `elapsed_s` or plain `seconds`. */
export function findTimeColumn(headings: readonly string[]): TimeColumn | undefined {
  let best: TimeColumn | undefined;
  let bestRank = 0;
  headings.forEach((heading, index) => {
    if (heading.length > 40) return;
    const words = wordsOf(heading);

    const names = words.filter((word) => !perSecondOf(word));
    if (!words.length || !names.every((word) => TIME_WORDS.test(word))) return;
    const rank = names.includes('time') ? 3 : names.length ? 2 : 1;
    if (rank <= bestRank) return;
    [best, bestRank] = [{ index, perSecond: words.map(perSecondOf).find(Boolean) ?? 1 }, rank];
  });
  return best;
}

/** Columns that only count the rows. */
export function isCounter(heading: string): boolean {
  return /^(|#|index|row|frame|frame[ _]?(number|index)|step|sample|unnamed: \d+)$/i.test(heading);
}

export const TIME_HINT = 'Name one "time" for seconds, or "time (ms)" for milliseconds';
