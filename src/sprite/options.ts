import * as v from 'valibot';
import { described, number, positive, type Schema } from '../core/options/schema.js';

export interface SheetOptions {
  /** Frames a second, where the sheet gives no durations. Default 12. */
  readonly fps?: number | undefined;
  /**
   * The spot that stands at the actor's place, as fractions of the untrimmed frame from its top
   * left. By default the sheet's own pivot, or else `[0.5, 1]`: the feet.
   */
  readonly anchor?: readonly [x: number, y: number] | undefined;
}

export const DEFAULT_FPS = 12;
export const FEET = [0.5, 1] as const;

export function pair(item: Schema<number>, expected: string): Schema<readonly [number, number]> {
  const schema = v.pipe(v.array(item, expected), v.length(2, expected));
  return schema as unknown as Schema<readonly [number, number]>;
}

export function sheetEntries(): {
  fps: v.OptionalSchema<Schema<number>, undefined>;
  anchor: v.OptionalSchema<Schema<readonly [number, number]>, undefined>;
} {
  return {
    fps: v.optional(
      described('Frames a second, where the sheet has no durations.', positive(1000)),
    ),
    anchor: v.optional(
      described(
        'The spot that stands at the place, as fractions of the frame. [0.5, 1] is the feet.',
        pair(number(-100, 100), 'two fractions [x, y]'),
      ),
    ),
  };
}
