/**
 * What a passing body does to an element. A body's path is cut into touches, each a steady force for
 * a short while, and an element's answer is the sum of a damped spring's step responses. So nothing
 * is kept for an element, and a shader needs only the touches. `wind-shaders.ts` mirrors this file.
 */
import { clamp, hypot, smoothstep } from '../core/math/scalar.js';
import { sineOfTurn } from './wave.js';

/** Seconds in which a spring comes to rest. */
export const SETTLE = 2.5;
/** As a share of the reach: within this of a body, the way out is not yet clear. */
export const CORE = 0.2;

/** A body's straight way from one place to another, between two times. */
export type Touch = readonly [
  ...[x: number, y: number, z: number, start: number],
  ...[toX: number, toY: number, toZ: number, end: number],
];

/** From 0 to 1, with overshoot: a spring's answer to a force that began `age` seconds ago. */
function stepResponse(age: number, period: number): number {
  if (age <= 0 || age >= SETTLE) return age > 0 ? 1 : 0;
  const left = 1 - age / SETTLE;
  const turn = age / period;
  // The sine's share makes it leave from rest.
  const ring = sineOfTurn(turn + 0.25) + ((5 * period) / (2 * Math.PI * SETTLE)) * sineOfTurn(turn);
  return 1 - left * left * left * left * left * ring;
}

/** How much of a touch's force shows at `time`. */
export function springAt(start: number, end: number, time: number, period: number): number {
  return stepResponse(time - start, period) - stepResponse(time - end, period);
}

/**
 * A touch's force along an axis, from −1 to 1: away from the body, and along with it. The element is
 * an upright line with its middle at x, y, z, and `half` above and below that.
 */
export function shoveOf(
  touch: Touch,
  [x, y, z]: readonly number[],
  half: number,
  reach: number,
  axis: number,
): number {
  const wayX = touch[4] - touch[0];
  const wayY = touch[5] - touch[1];
  const wayZ = touch[6] - touch[2];
  const ahead = (x - touch[0]) * wayX + (y - touch[1]) * wayY + (z - touch[2]) * wayZ;
  const share = clamp(ahead / (wayX * wayX + wayY * wayY + wayZ * wayZ || 1), 0, 1);
  const awayX = x - touch[0] - share * wayX;
  const above = y - touch[1] - share * wayY;
  const awayY = above - clamp(above, -half, half);
  const awayZ = z - touch[2] - share * wayZ;
  const nearness = smoothstep(1 - hypot(awayX, awayY, awayZ) / reach);
  if (!nearness) return 0;
  const [outX, outY, outZ] = [awayX + wayX, awayY + wayY, awayZ + wayZ];
  const out = axis === 0 ? outX : axis === 1 ? outY : outZ;
  return (nearness * out) / hypot(hypot(outX, outY, outZ), CORE * reach);
}
