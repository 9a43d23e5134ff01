import * as v from 'valibot';
import { flag, text } from '../../../core/options/schema.js';

/** The keys of whatever draws a sheet. The reader checks the last three, so a page loads their schemas with it. */
export function sheetDrawingEntries(): v.ObjectEntries {
  const forReader = v.optional(v.unknown());
  return {
    smooth: v.optional(flag()),
    image: v.optional(text()),
    ...{ fps: forReader, anchor: forReader, limits: forReader },
  };
}
