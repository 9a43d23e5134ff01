import { MAX_FRAME } from '../../core/sim/clock.js';
import type { Scene } from '../../scene/scene.js';
import { startProgress, yieldToSignals } from '../output.js';

export interface Playing {
  readonly seconds: number;
  /** Feeds time in frames, as a display would, rather than a step at a time. */
  readonly fps?: number | undefined;
  /**
   * Called at the start, at the end, and at each multiple of 1 / `rate` seconds between them, with
   * that time within the scene's last step.
   */
  readonly sampling?: { readonly rate: number; sample(time: number): void } | undefined;
}

/** Milliseconds of work between looks at the clock, and between chances to handle a signal. */
const BATCH = 20;
/** Seconds of rounding to forgive. */
const SLACK = 1e-9;

/** Runs a scene for a time, with progress on a terminal. */
export async function play(scene: Scene, { seconds, fps, sampling }: Playing): Promise<void> {
  const start = scene.time;
  const end = start + seconds;
  const rate = sampling?.rate ?? 1;
  let sample = Math.floor((start + SLACK) * rate) + 1;
  const frame = Math.min(1 / (fps ?? scene.stepsPerSecond), MAX_FRAME);

  /** Goes one frame on, or less if a sample or the end comes first. Says whether more is left. */
  const proceed = (): boolean => {
    const stop = sampling && sample / rate < end - SLACK ? sample / rate : end;
    if (scene.displayTime + frame < stop - SLACK) {
      scene.advance(frame);
      return true;
    }
    scene.seek(stop);
    sampling?.sample(stop);
    sample++;
    return stop < end;
  };

  sampling?.sample(start);
  const progress = startProgress('Running');
  try {
    for (let going = seconds > SLACK, frames = 1; going;) {
      const began = performance.now();
      for (let left = frames; going && left > 0; left--) going = proceed();
      frames = performance.now() - began < BATCH ? frames * 2 : Math.ceil(frames / 2);
      progress.update((scene.time - start) / seconds);
      await yieldToSignals();
    }
  } finally {
    progress.finish();
  }
}
