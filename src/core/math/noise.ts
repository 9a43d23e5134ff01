/**
 * Smooth randomness as functions of a key and a place, usually time. They keep no state and never
 * repeat. Every constant here decides what a seed looks like, so none may change.
 */
import { hashUnit, mix } from './hash.js';
import { lerp, smoothstep } from './scalar.js';

/** Value noise from 0 to 1, with a new value at each whole `place`. */
export function valueNoise(key: number, place: number): number {
  const cell = Math.floor(place);
  return lerp(hashUnit(key, cell), hashUnit(key, cell + 1), smoothstep(place - cell));
}

/** Value noise from −1 to 1, with one hash for each knot. Ambient's shaders mirror it. */
export function signedNoise(key: number, place: number): number {
  const cell = Math.floor(place);
  const x = place - cell;
  const knot = (key + Math.imul(cell, 0x9e3779b9)) | 0;
  const from = mix(knot) | 0;
  const to = mix((knot + 0x9e3779b9) | 0) | 0;
  return (from + (to - from) * x * x * (3 - 2 * x)) / 0x80000000;
}

/** The latest of some moments that come at uneven gaps, `gap` seconds apart on average. */
export function latestMoment(
  key: number,
  time: number,
  gap: number,
): { index: number; since: number } {
  const slots = time / gap + 1 + hashUnit(key, -1);
  const start = (index: number): number => index + 0.7 * hashUnit(key, index);
  const slot = Math.floor(slots);
  const index = slots < start(slot) ? slot - 1 : slot;
  return { index, since: (slots - start(index)) * gap };
}

/**
 * Sample-and-hold noise from −1 to 1: about every `gap` seconds it takes `moving` seconds to go to
 * another value. The channels of one key move at the same moments.
 */
export function heldNoise(
  key: number,
  channel: number,
  time: number,
  gap: number,
  moving: number,
): number {
  const { index, since } = latestMoment(key, time, gap);
  const from = hashUnit(key + channel, index - 1) * 2 - 1;
  const to = hashUnit(key + channel, index) * 2 - 1;
  return lerp(from, to, smoothstep(since / moving));
}
