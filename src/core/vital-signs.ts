/**
 * The timing of blinks, breaths, glances and shifts of weight, for idle's presets and a skeleton's
 * `alive` alike. A seed's idle choices rest on these numbers, so none may change.
 */
import type { Range } from './options/schema.js';

export interface VitalSign {
  /** How long one takes. */
  readonly seconds: number;
  /** Seconds from the start of one to the next, spread log-normally. Breaths have no pause. */
  readonly apart?: Range;
  /** The chance that a second follows at once. */
  readonly doubled?: number;
}

export const VITAL_SIGNS = {
  blink: { seconds: 0.18, apart: [1.2, 10], doubled: 0.12 },
  breathe: { seconds: 4 },
  glance: { seconds: 1.2, apart: [3, 16] },
  shift: { seconds: 1.6, apart: [7, 30] },
} as const satisfies Record<string, VitalSign>;

/** The speed of each one, where 1 takes its `seconds`. */
export const VITAL_SIGN_RATE: Range = [0.85, 1.15];
