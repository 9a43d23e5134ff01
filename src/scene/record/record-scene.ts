import * as v from 'valibot';
import { MAX_WATCH, MIN_RECORDING, USUAL_WATCH } from '../../check/lengths.js';
import type { Trace } from '../../check/trace.js';
import { STEP_SLACK } from '../../core/sim/clock.js';
import { matcher } from '../../core/io/glob.js';
import { parseOptions } from '../../core/options/parse.js';
import { object, positive } from '../../core/options/schema.js';
import type { Scene } from '../scene.js';
import { isAllCoherent, probesOf } from './probes.js';

const SAMPLES_PER_SECOND = 15;

export interface RecordOptions {
  /** How long to watch. Default 300, or 60 if all the motion is meant to agree, as a flock's is. */
  readonly seconds?: number | undefined;
  /**
   * Called after each second of the scene with the fraction done. If it returns a promise, that is
   * awaited, which lets a page or a worker handle other things. Throwing from it stops the work.
   */
  readonly onProgress?: ((fraction: number) => unknown) | undefined;
}

/** Runs a scene on from where it is, and returns a trace of it for `check`. */
export async function recordScene(scene: Scene, options: RecordOptions = {}): Promise<Trace> {
  const schema = object({
    seconds: v.optional(positive(MAX_WATCH)),
    onProgress: v.optional(v.function('a function')),
  });
  const { seconds = isAllCoherent(scene) ? MIN_RECORDING : USUAL_WATCH, onProgress } = parseOptions(
    schema,
    options,
  );
  const rows = Math.ceil(seconds * SAMPLES_PER_SECOND - STEP_SLACK) + 1;
  const { probes, notes } = probesOf(scene, rows);
  const groups = scene.description.check?.groups ?? [];
  for (const glob of groups.flat()) {
    const matches = matcher(glob);
    // This throws for a glob that names nothing, and passes one that names unwatched copies.
    if (!probes.some(({ name }) => matches(name))) scene.channels(glob);
  }
  const start = scene.time;
  const time = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    time[row] = start + Math.min(row / SAMPLES_PER_SECOND, seconds);
    scene.seek(time[row]);
    for (const probe of probes) probe.sample(row, time[row]);
    if (row % SAMPLES_PER_SECOND === 0) await onProgress?.(row / (rows - 1 || 1));
  }
  const channels = probes.map(({ name, values, thing, coherent, behaviours }) => ({
    ...{ name, values, thing, coherent, behaviours },
  }));
  return { time, channels, groups, notes };
}
