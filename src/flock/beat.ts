/** Wing beats and tail strokes. `own` is a boid's id mixed with the flock's key. */
import { mix } from '../core/math/hash.js';
import type { Settings } from './settings.js';

/** Beats a second, at full effort. */
export function beatRate({ beat }: Settings, own: number): number {
  return beat[0] + ((beat[1] - beat[0]) * (mix(own) >>> 16)) / 65536;
}

/** Turns through the beat, from 0 up to 1, of a boid that has never eased off. */
export function steadyPhase(settings: Settings, own: number, age: number): number {
  return phaseOf(beatRate(settings, own) * age + (mix(own) & 65535) / 65536);
}

/** Stays below 1 in 32 bits. */
export function phaseOf(beats: number): number {
  return Math.min(beats - Math.floor(beats), 0.9999999);
}
