import { DOUBLE_BLINKS } from './constants.js';
import type { IdleLayerOptions } from './types.js';

/** The seconds of a preset's clips where there is no artwork, then the least and most apart. */
const PRESETS = { blink: [0.18, 1.2, 10], breathe: [4], glance: [1.2, 3, 16], shift: [1.6, 7, 30] };

/** Writes a layer's preset out as the keys that it stands for, and notes the clips that it brings. */
export function expandPreset(
  layer: IdleLayerOptions,
  clips: Record<string, number>,
): IdleLayerOptions {
  const { preset, loop, interval, breaks = [] } = layer;
  if (!preset) return layer;
  const [seconds, min, max] = PRESETS[preset];
  const sided = preset === 'glance' || preset === 'shift';
  const { play = sided ? [`${preset}-left`, `${preset}-right`] : preset } = layer;
  if (!layer.play) for (const name of [play].flat()) clips[name as string] = seconds;
  const cue = { play, rate: [0.85, 1.15] as const, ...layer };
  if (!min) return { loop: play, ...cue };
  const doubled = preset === 'blink' && typeof play === 'string';
  const own = {
    every: { seconds: (loop ? undefined : interval) ?? ([min, max] as const) },
    timing: 'log-normal',
    pick: preset === 'shift' ? 'no-repeat' : 'random',
    ...(doubled && { next: { [play]: DOUBLE_BLINKS } }),
    ...cue,
  } as const;
  return { ...layer, breaks: [...breaks, own] };
}
