/**
 * A job that can be spread over steps. It yields the work that it has just done, in units of about
 * one cell looked at. The count depends only on the job and the ground, never on a clock or a cache.
 */
export type Work<Result> = Generator<number, Result, void>;

/** Does all of a job at once. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}
