import type { Span } from '../../../idle/state.js';
import type { PageIdle, Presenter } from './page-idle.js';
import type { IdlePlayback } from './types.js';

/** One clip under way. */
export interface Performance {
  stop(): void;
  /** Follows pauses, the time scale and, for a rest, the intensity. 1 is as it was started. */
  setSpeed?(speed: number): void;
  /** Goes back on top, after a layer below has started a clip. */
  raise?(): void;
}

export type Perform = (name: string, playback: IdlePlayback) => Performance;

/** Starts and stops a performance on each layer as its clips come and go. */
export function createPerformer(perform: Perform, element?: Element): Presenter {
  const layers: ({ span: Span; performance: Performance; speed: number } | undefined)[] = [];
  const stop = (layer: number): void => {
    const ended = layers[layer];
    layers[layer] = undefined;
    ended?.performance.stop();
  };
  const start = (idle: PageIdle, layer: number, span: Span): void => {
    const { clip, cause, rate, repeat } = span;
    const seconds = (idle.clips.get(clip) ?? 0) / rate;
    const elapsed = Math.max(0, idle.displayTime - span.start);
    const playback = { layer: idle.layers[layer], cause, rate, repeat, seconds, elapsed };
    // Noted first, so that a player that throws is not asked again on every frame.
    const entry = (layers[layer] = { span, performance: { stop(): void {} }, speed: 1 });
    entry.performance = perform(clip, playback);
    for (const above of layers.slice(layer + 1)) above?.performance.raise?.();
  };
  const setSpeed = (layer: number, speed: number): void => {
    const current = layers[layer];
    if (!current || current.speed === speed) return;
    current.speed = speed;
    current.performance.setSpeed?.(speed);
  };
  return {
    element,
    show(idle, index): void {
      const spans = idle.layers.map((_, layer) => {
        const span = idle.showing(layer, index);
        const still = span.cause === 'rest' && !idle.intensityOf(index);
        return span.clip && !still ? span : undefined;
      });
      // All stop before any starts, since a clip can pass from one layer to another.
      spans.forEach((span, layer) => span === layers[layer]?.span || stop(layer));
      spans.forEach((span, layer) => {
        if (span && !layers[layer] && !idle.disposed) start(idle, layer, span);
        const pace = span?.cause === 'rest' ? idle.intensityOf(index) : 1;
        setSpeed(layer, idle.paused ? 0 : idle.timeScale * pace);
      });
    },
    wait: (): void => layers.forEach((_, layer) => setSpeed(layer, 0)),
    remove: (): void => layers.forEach((_, layer) => stop(layer)),
  };
}
