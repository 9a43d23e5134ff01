import type { Range } from '../../core/options/schema.js';
import type { FlockBehaviour } from '../options.js';

export interface RestSettings {
  /** True if there are no perches, so that a boid stops where it is. */
  readonly anywhere: boolean;
  readonly seconds: Range;
  readonly after: Range;
  readonly spacing: number;
  readonly lift: number;
  readonly alarm: number;
}

export function asRange(value: number | Range): Range {
  return typeof value === 'number' ? [value, value] : value;
}

/** `size` is that of a boid's look. */
export function resolveRest(
  { perches, rest = perches !== undefined }: FlockBehaviour,
  radius: number,
  size: number,
): RestSettings | undefined {
  if (!rest) return undefined;
  const given = rest === true ? {} : rest;
  const { spacing = radius / 2, lift = size / 10 } = given;
  return {
    anywhere: !perches,
    seconds: asRange(given.seconds ?? [10, 40]),
    after: asRange(given.after ?? [8, 24]),
    spacing,
    lift,
    alarm: given.alarm ?? Math.max(1.5 * radius, 2.5 * spacing),
  };
}
