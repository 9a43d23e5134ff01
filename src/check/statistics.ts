export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The value that `fraction` of the others lie below. */
export function quantile(values: ArrayLike<number>, fraction: number): number {
  return Float64Array.from(values).sort()[Math.floor(fraction * (values.length - 1))];
}

/** The index of the first of some rising values that is at least `target`. */
export function firstAtLeast(sorted: ArrayLike<number>, target: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < target) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the one of some rising values that is nearest to `target`. */
export function nearest(sorted: ArrayLike<number>, target: number): number {
  const above = Math.min(sorted.length - 1, firstAtLeast(sorted, target));
  return above > 0 && target - sorted[above - 1] < sorted[above] - target ? above - 1 : above;
}

/** The value at a fractional index, which must be below the last. */
export function valueAt(values: ArrayLike<number>, index: number): number {
  const whole = Math.floor(index);
  return values[whole] + (values[whole + 1] - values[whole]) * (index - whole);
}

/** The fractional index of the top of a peak, from the parabola through it and its neighbours. */
export function peakAt(values: ArrayLike<number>, index: number): number {
  const bend = values[index - 1] - 2 * values[index] + values[index + 1];
  const shift = (values[index - 1] - values[index + 1]) / (2 * bend);
  return bend < 0 && Math.abs(shift) <= 1 ? index + shift : index;
}

export interface Line {
  /** The value at index 0, and its rise for each index after that. */
  readonly start: number;
  readonly slope: number;
  /** Variances: of the values about the line, of the values, and of their indices. */
  readonly scatter: number;
  readonly variance: number;
  readonly spread: number;
  readonly mean: number;
  /** The sum of the weights. */
  readonly weight: number;
}

/** The least-squares line through evenly spaced values. Those of weight 0 may be NaN. */
export function fitLine(values: ArrayLike<number>, weights?: ArrayLike<number>): Line {
  let weight = 0;
  let middle = 0;
  let level = 0;
  for (let i = 0; i < values.length; i++) {
    const w = weights ? weights[i] : 1;
    if (!w) continue;
    weight += w;
    middle += w * i;
    level += w * values[i];
  }
  middle /= weight;
  level /= weight;
  let spread = 0;
  let together = 0;
  let variance = 0;
  for (let i = 0; i < values.length; i++) {
    const w = weights ? weights[i] : 1;
    if (!w) continue;
    spread += w * (i - middle) * (i - middle);
    together += w * (i - middle) * (values[i] - level);
    variance += w * (values[i] - level) * (values[i] - level);
  }
  const slope = spread ? together / spread : 0;
  return {
    start: level - slope * middle,
    slope,
    scatter: Math.max(0, variance - slope * together) / weight,
    variance: variance / weight,
    spread: spread / weight,
    mean: level,
    weight,
  };
}
