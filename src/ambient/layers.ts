/** Turns the settings of the continuous layers into signals. */
import { hashUnit } from '../core/hash.js';
import { clamp, lerp } from '../core/maths.js';
import type { Elements, WaveName } from './elements.js';
import type { Settings } from './schema.js';
import { AXES, lengthUnit, type Signal } from './signal.js';
import { driftAt, FADE_GAIN, fadeAt, turnAt, waveAt } from './wave.js';

/** Seconds that parallax takes to catch up with a pointer or a scroll. */
export const VIEW_EASE = 0.6;

function swaySignals({ sway }: Settings, { waves: { sway: words } }: Elements): Signal[] {
  if (!sway || !words) return [];
  const { degrees } = sway;
  const read = (index: number, time: number): number => degrees * waveAt(words, index, time);
  return [{ name: 'sway', aspect: 'rotation', rest: 0, reach: degrees, read }];
}

function breatheSignals({ breathe }: Settings, { waves: { breathe: words } }: Elements): Signal[] {
  if (!breathe || !words) return [];
  const [low, high] = breathe.range ?? (breathe.of === 'scale' ? [1, 1.04] : [0.7, 1]);
  const read = (index: number, time: number): number =>
    lerp(low, high, (1 + waveAt(words, index, time)) / 2);
  return [
    { name: 'breathe', aspect: breathe.of, rest: clamp(1, low, high), reach: high - low, read },
  ];
}

function driftSignals({ drift }: Settings, { waves }: Elements, dimensions: number): Signal[] {
  if (!drift) return [];
  const { distance = 12 * lengthUnit(dimensions), travel } = drift;
  const life = waves.travel;
  const signals = AXES.slice(0, dimensions).map((aspect, axis): Signal => {
    const name = `drift${aspect.toUpperCase()}` as WaveName;
    const words = waves[name] as Uint32Array;
    const size = typeof distance === 'number' ? distance : (distance[axis] ?? 0);
    const way = travel?.[axis] ?? 0;
    const read = (index: number, time: number): number =>
      size * driftAt(words, index, time) + (life && way ? way * turnAt(life, index, time) : 0);
    return { name, aspect, rest: 0, reach: Math.abs(size) + Math.abs(way), read };
  });
  if (!life) return signals;
  const read = (index: number, time: number): number => fadeAt(turnAt(life, index, time));
  return [
    ...signals,
    { name: 'fade', aspect: 'opacity', rest: 1, reach: 1, gain: FADE_GAIN, read },
  ];
}

/** How far an element shifts for each unit that the view moves. */
export function parallaxOf(
  { parallax }: Settings,
  { keys, depths }: Elements,
  dimensions: number,
  index: number,
): number {
  if (!parallax) return 0;
  const { depth, from, distance = from === 'camera' ? 1 : 24 * lengthUnit(dimensions) } = parallax;
  const own = depths[index];
  return distance * (own < Infinity ? own : lerp(depth[0], depth[1], hashUnit(keys[index], 0)));
}

/** Sway, breathing and drift: the layers that depend on time alone. */
export function waveSignals(settings: Settings, elements: Elements, dimensions: number): Signal[] {
  return [
    ...swaySignals(settings, elements),
    ...breatheSignals(settings, elements),
    ...driftSignals(settings, elements, dimensions),
  ];
}
