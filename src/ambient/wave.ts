/**
 * A wave is a sine whose phase wanders, held as four 32-bit words so that a shader can compute
 * the same value in exact integer arithmetic. `shaders.ts` mirrors this file, and every constant
 * here decides what a seed looks like: none may change.
 */
import { hashUnit } from '../core/math/hash.js';
import { fract, lerp, smoothstep } from '../core/math/scalar.js';
import { signedNoise } from '../core/math/noise.js';
import type { Rhythm } from './schema.js';

/** The words: a key, the rate, phase and wander in 16 bits each, and the rate of the wander. */
export const WAVE_WORDS = 4;
/** A rate word is the part of a turn made in one tick, in 32 bits. */
export const TICKS_PER_SECOND = 16;
const HERTZ_PER_UNIT = TICKS_PER_SECOND / 0x100000000;

/** Turns either way. The quick wander spoils near repeats; the slow one unties equal rates. */
export const QUICK_WANDER = 0.32;
export const SLOW_WANDER = 0.6;
export const SLOWER_BY = 7;
/** Of a drift, the share that goes to a second, quicker wave. */
export const DETAIL = 0.25;
/** Of a travel, the share at each end that is spent unseen, and then fading. */
export const UNSEEN = 0.03;
export const FADE_IN = 0.15;
export const FADE_OUT = 0.45;
/** A traveller must vanish to go back unseen, so fading is whole at all but the least intensity. */
export const FADE_GAIN = 20;

export function writeWave(
  waves: Uint32Array,
  index: number,
  key: number,
  period: number,
  { phase, wander }: Rhythm,
): void {
  const at = index * WAVE_WORDS;
  const rate = Math.round(1 / (period * HERTZ_PER_UNIT));
  const turn = lerp(phase[0], phase[1], hashUnit(key, -1));
  waves[at] = key;
  waves[at + 1] = rate;
  waves[at + 2] = (Math.round(turn * 0x10000) << 16) | Math.round(wander * 0xffff);
  waves[at + 3] = rate * lerp(0.26, 0.32, hashUnit(key, -2));
}

/** Seconds a cycle, on average. */
export function periodOf(waves: Uint32Array, index: number): number {
  return 1 / (waves[index * WAVE_WORDS + 1] * HERTZ_PER_UNIT);
}

/** Moves a wave on by part of a turn. */
export function shiftWave(waves: Uint32Array, index: number, turns: number): void {
  waves[index * WAVE_WORDS + 2] += Math.round(fract(turns) * 0x10000) * 0x10000;
}

/** The sine of a turn, within 1e-7 and never past ±1. With no branch, it is far quicker than `sin`. */
export function sineOfTurn(turn: number): number {
  const x = Math.PI * (Math.abs(2 * fract(turn - 0.25) - 1) - 0.5);
  const z = x * x;
  return x + x * z * (-1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z * (1 / 362880 - z / 39916800))));
}

/** Smooth noise from −1 to 1, with a new value each turn of `rate`. */
function noise(key: number, rate: number, time: number): number {
  return signedNoise(key, time * (rate * HERTZ_PER_UNIT) + (key >>> 16) / 0x10000);
}

function turnOf(key: number, rate: number, packed: number, pace: number, time: number): number {
  const stray =
    QUICK_WANDER * noise(key, pace, time) +
    SLOW_WANDER * noise(key ^ 0x5bd1e995, (pace / SLOWER_BY) | 0, time);
  const steady = fract(time * (rate * HERTZ_PER_UNIT)) + (packed >>> 16) / 0x10000;
  return fract(steady + (stray * (packed & 0xffff)) / 0xffff);
}

/** How far through its cycle a wave is, from 0 up to 1. It never runs backwards. */
export function turnAt(waves: Uint32Array, index: number, time: number): number {
  const at = index * WAVE_WORDS;
  return turnOf(waves[at] | 0, waves[at + 1], waves[at + 2] | 0, waves[at + 3], time);
}

/** From −1 to 1. */
export function waveAt(waves: Uint32Array, index: number, time: number): number {
  return sineOfTurn(turnAt(waves, index, time));
}

/** From −1 to 1: the wave, with another some 2.3 times as quick that makes it meander. */
export function driftAt(waves: Uint32Array, index: number, time: number): number {
  const at = index * WAVE_WORDS;
  const pace = waves[at + 3];
  const detail = turnOf(~waves[at], 2 * waves[at + 1] + pace, waves[at + 2] | 0, 2 * pace, time);
  return lerp(waveAt(waves, index, time), sineOfTurn(detail), DETAIL);
}

/** The opacity of a traveller, which is nothing while it goes back to the start. */
export function fadeAt(turn: number): number {
  return smoothstep((turn - UNSEEN) / FADE_IN) * smoothstep((1 - UNSEEN - turn) / FADE_OUT);
}
