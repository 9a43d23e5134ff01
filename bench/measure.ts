/** One line of the benchmark's table. */
export interface Result {
  readonly name: string;
  /** What was measured, by who or what did the work, such as `{ Astir: 3.1, Yuka: 160 }`. */
  readonly measured: Readonly<Record<string, number>>;
  /** Of `measured`, such as `ms a step`. */
  readonly unit: string;
  /** The figure that targets apply to: a ratio within this run, unless `figureUnit` says otherwise. */
  readonly figure: number;
  readonly figureUnit?: string;
  readonly must?: number;
  readonly aim?: number;
  /** True if the targets are ceilings. */
  readonly lowerIsBetter?: boolean;
}

/** What each file in `suites/` exports as `run`. It has a process to itself, with `gc` exposed. */
export type Suite = () => Promise<Result[]> | Result[];

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function milliseconds(job: () => unknown): number {
  const started = performance.now();
  job();
  return performance.now() - started;
}

/** Median milliseconds of each job. They take turns, so a noisy spell falls on all alike. */
export function race<Name extends string>(
  jobs: Record<Name, () => unknown>,
  rounds: number,
  warmUps = 1,
): Record<Name, number> {
  const entries = Object.entries<() => unknown>(jobs);
  const times = entries.map((): number[] => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    entries.forEach(([, job], index) => times[index].push(milliseconds(job)));
  }
  const medians = entries.map(([name], index) => [name, median(times[index].slice(warmUps))]);
  return Object.fromEntries(medians) as Record<Name, number>;
}
