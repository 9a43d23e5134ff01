/**
 * Maths that gives the same bits in every JavaScript engine. The built-in versions differ in the
 * last place, which a simulation amplifies; these use only + − × ÷ and square roots, which
 * IEEE 754 fixes. Changing one changes what seeds produce.
 */

// 2π and π/180, written out so that bundlers can drop them.
export const TAU = 6.283185307179586;
export const RADIANS_PER_DEGREE = 0.017453292519943295;

// π/2 and ln 2 in parts with few enough bits that a whole multiple of the leading ones is exact.
const HALF_PI_HIGH = 1.570796251296997;
const HALF_PI_MIDDLE = 7.549789415861596e-8;
const HALF_PI_LOW = 5.390302858158119e-15;
const LN2_HIGH = 0.693145751953125;
const LN2_LOW = 1.4286068203094173e-6;
const SQRT3 = 1.7320508075688772;

/** Taylor series, for |x| ≤ π/4. */
function sinNearZero(x: number): number {
  const z = x * x;
  const tail = 1 / 362880 + z * (-1 / 39916800 + z * (1 / 6227020800 - z / 1307674368000));
  return x + x * z * (-1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z * tail)));
}

function cosNearZero(x: number): number {
  const z = x * x;
  const tail = -1 / 3628800 + z * (1 / 479001600 + z * (-1 / 87178291200 + z / 20922789888000));
  return 1 + z * (-1 / 2 + z * (1 / 24 + z * (-1 / 720 + z * (1 / 40320 + z * tail))));
}

/** The sine of `radians` plus a whole number of quarter turns. */
function shiftedSine(radians: number, quarterTurns: number): number {
  const x = Math.abs(radians) < 1e9 ? radians : radians % TAU;
  const quarters = Math.round(x * (2 / Math.PI));
  const rest = x - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
  const quadrant = (quarters + quarterTurns) & 3;
  const value = quadrant & 1 ? cosNearZero(rest) : sinNearZero(rest);
  return quadrant & 2 ? -value : value;
}

export function sin(radians: number): number {
  return shiftedSine(radians, 0);
}

export function cos(radians: number): number {
  return shiftedSine(radians, 1);
}

export function tan(radians: number): number {
  return sin(radians) / cos(radians);
}

/** x + x·z/3 + x·z²/5 + …, which is atan x for z = −x² and artanh x for z = x². */
function oddSeries(x: number, z: number, lastDivisor: number): number {
  let sum = 0;
  for (let divisor = lastDivisor; divisor > 1; divisor -= 2) sum = z * (1 / divisor + sum);
  return x + x * sum;
}

/** For 0 ≤ x ≤ 1. Above tan 15°, turning back by 30° keeps the series short. */
function atanOfFraction(x: number): number {
  if (x <= 2 - SQRT3) return oddSeries(x, -x * x, 27);
  const turned = (x * SQRT3 - 1) / (x + SQRT3);
  return Math.PI / 6 + oddSeries(turned, -turned * turned, 27);
}

export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  let angle: number;
  if (up === across) angle = up === 0 ? 0 : Math.PI / 4;
  else if (up < across) angle = atanOfFraction(up / across);
  else angle = Math.PI / 2 - atanOfFraction(across / up);
  if (x < 0 || Object.is(x, -0)) angle = Math.PI - angle;
  return y < 0 || Object.is(y, -0) ? -angle : angle;
}

/** Clamps its input, so a dot product that rounding took past 1 is safe. */
export function acos(x: number): number {
  const cosine = clamp(x, -1, 1);
  return atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);
}

/** Clamps its input, like {@link acos}. */
export function asin(x: number): number {
  const sine = clamp(x, -1, 1);
  return atan2(sine, Math.sqrt((1 - sine) * (1 + sine)));
}

function wholePower(base: number, exponent: number): number {
  let result = 1;
  let square = base;
  for (let bits = Math.abs(exponent); bits > 0; bits >>= 1) {
    if (bits & 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

export function exp(x: number): number {
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  const doublings = Math.round(x * Math.LOG2E);
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  let sum = 1;
  for (let term = 13; term > 0; term--) sum = 1 + (sum * rest) / term;
  // In two halves, since 2 to the whole power can be out of range when the result is not.
  const half = doublings >> 1;
  return sum * wholePower(2, half) * wholePower(2, doublings - half);
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x === Infinity) return x;
  let fraction = x;
  let doublings = 0;
  for (; fraction > 65536; doublings += 16) fraction /= 65536;
  for (; fraction < 1 / 65536; doublings -= 16) fraction *= 65536;
  for (; fraction > Math.SQRT2; doublings++) fraction /= 2;
  for (; fraction < Math.SQRT1_2; doublings--) fraction *= 2;
  const ratio = (fraction - 1) / (fraction + 1);
  return doublings * LN2_HIGH + (doublings * LN2_LOW + 2 * oddSeries(ratio, ratio * ratio, 21));
}

export function pow(base: number, exponent: number): number {
  const isWhole = Number.isInteger(exponent);
  if (isWhole && Math.abs(exponent) <= 1024) return wholePower(base, exponent);
  if (base < 0 && isWhole) return (exponent % 2 ? -1 : 1) * pow(-base, exponent);
  return exp(exponent * log(base));
}

/** The length of a 2D or 3D vector. */
export function hypot(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** The part after the point, from 0 up to 1, also for negative numbers. */
export function fract(value: number): number {
  return value - Math.floor(value);
}

/** Eases from 0 to 1 as `fraction` does, starting and ending at rest. */
export function smoothstep(fraction: number): number {
  const t = clamp(fraction, 0, 1);
  return t * t * (3 - 2 * t);
}
