/** Signs of life as functions of time and a key, so that they need no state and never repeat. */
import { hashUnit } from '../../core/math/hash.js';
import { cos, smoothstep, TAU } from '../../core/math/scalar.js';
import { heldNoise, latestMoment } from '../../core/math/noise.js';
import { VITAL_SIGNS } from '../../core/vital-signs.js';
import type { Bearing } from '../ik/look-at.js';

const BLINK = VITAL_SIGNS.blink;
/** Seconds. The geometric mean of a log-normal range is its median. */
const BLINK_GAP = Math.sqrt(BLINK.apart[0] * BLINK.apart[1]);

/** From 0 to 1: how full the lungs are. Breaths vary in pace and depth. */
export function breath(key: number, time: number): number {
  const period = VITAL_SIGNS.breathe.seconds * (0.9 + hashUnit(key, -2) * 0.225);
  const turns = time / period + hashUnit(key, -3) + 0.3 * heldNoise(key, 1, time, 17, 5);
  return ((1 - cos(TAU * turns)) / 2) * (0.85 + 0.15 * heldNoise(key, 2, time, 17, 5));
}

/** From −1 to 1: the leg that takes the weight, the left being 1. */
export function stance(key: number, time: number): number {
  return heldNoise(key, 1, time, 6, 1.7);
}

/** How shut the eyes are, a share of the way through a blink. Lids fall faster than they rise. */
function lids(share: number): number {
  return smoothstep(share / 0.28) - smoothstep((share - 0.4) / 0.6);
}

/** From 0 to 1: how shut the eyes are. */
export function blink(key: number, time: number): number {
  const { index, since } = latestMoment(key, time, BLINK_GAP);
  const share = since / BLINK.seconds;
  return lids(share) + (hashUnit(key + 1, index) < BLINK.doubled ? lids(share - 1.2) : 0);
}

/** Where the head and the eyes stray. The eyes jump to each new point, and the head follows part way. */
export function glance(key: number, time: number, amount: number): [head: Bearing, eyes: Bearing] {
  const toward = (share: number, moving: number): Bearing => [
    heldNoise(key, 1, time, 2.8, moving) * 0.35 * share * amount,
    heldNoise(key, 2, time, 2.8, moving) * 0.1 * share * amount,
  ];
  return [toward(0.65, 0.7), toward(1, 0.06)];
}
