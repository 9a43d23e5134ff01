import type { Range } from '../core/schema.js';
import type { IdleLayerOptions } from './types.js';

/** Seconds of the presets' clips, for a character with no artwork. */
export const PRESET_SECONDS = { blink: 0.18, breathe: 4, glance: 1.2, shift: 1.6 };
/** Seconds apart. */
const EVERY: Record<string, Range> = { blink: [1.2, 10], glance: [3, 16], shift: [7, 30] };
const DOUBLE_BLINKS = 0.12;

/** The names of the clips that a preset plays unless told otherwise. */
export function presetClips(preset: string): string[] {
  const sided = preset === 'glance' || preset === 'shift';
  return sided ? [`${preset}-left`, `${preset}-right`] : [preset];
}

/** Writes a layer's preset out as the keys that it stands for. */
export function expandPreset(layer: IdleLayerOptions): IdleLayerOptions {
  const { preset, breaks = [] } = layer;
  if (!preset) return layer;
  const { play = presetClips(preset), rate = [0.85, 1.15] } = layer;
  if (preset === 'breathe') return { ...layer, loop: layer.loop ?? play, rate };
  const blink = layer.play ?? preset;
  const doubled = preset === 'blink' && typeof blink === 'string';
  const { next = doubled ? { [blink]: DOUBLE_BLINKS } : undefined, repeat } = layer;
  const { timing = 'log-normal', pick = preset === 'shift' ? 'no-repeat' : 'random' } = layer;
  const every = { seconds: (layer.loop ? undefined : layer.interval) ?? EVERY[preset] };
  return { ...layer, breaks: [...breaks, { play, every, timing, pick, rate, repeat, next }] };
}
