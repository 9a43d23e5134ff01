import { VITAL_SIGN_RATE, VITAL_SIGNS, type VitalSign } from '../core/vital-signs.js';
import type { IdleBreakOptions, IdleLayerOptions } from './types.js';

type Preset = NonNullable<IdleLayerOptions['preset']>;

function defaultChoice(preset: Preset): string | string[] {
  const isSided = preset === 'glance' || preset === 'shift';
  return isSided ? [`${preset}-left`, `${preset}-right`] : preset;
}

/** The seconds of the clips that a layer's preset brings, for use where there is no artwork. */
export function presetClips({ preset, play }: IdleLayerOptions): [clip: string, seconds: number][] {
  if (!preset || play) return [];
  return [defaultChoice(preset)].flat().map((clip) => [clip, VITAL_SIGNS[preset].seconds]);
}

/** Writes a layer's preset out as the keys that it stands for. */
export function expandPreset(layer: IdleLayerOptions): IdleLayerOptions {
  const { preset, loop, interval, breaks = [] } = layer;
  if (!preset) return layer;
  const { apart, doubled }: VitalSign = VITAL_SIGNS[preset];
  const play = layer.play ?? defaultChoice(preset);
  const cue = { play, rate: VITAL_SIGN_RATE, ...layer };
  if (!apart) return { loop: play, ...cue };
  const presetBreak: IdleBreakOptions = {
    // Beside a loop, the interval is the loop's.
    every: { seconds: loop ? apart : (interval ?? apart) },
    timing: 'log-normal',
    pick: preset === 'shift' ? 'no-repeat' : 'random',
    ...(doubled && typeof play === 'string' && { next: { [play]: doubled } }),
    ...cue,
  };
  return { ...layer, breaks: [...breaks, presetBreak] };
}
