/** Seconds. A longer frame, as after a hidden tab, counts as this long. */
export const MAX_FRAME = 0.25;
/** Seconds. */
export const MAX_SEEK = 1e12;
export const MAX_SCALE = 1000;
/** In steps. Rounding in a sum of frame lengths must not cause an extra step. */
export const STEP_SLACK = 1e-6;

/** The whole steps that it takes to cover `steps`. */
export function stepsToCover(steps: number): number {
  return Math.max(0, Math.ceil(steps - STEP_SLACK));
}
