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
