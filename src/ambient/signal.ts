/** What a signal moves. The last three multiply, and the rest add up. Angles are in degrees. */
export type Aspect =
  'rotation' | 'bend' | 'bendZ' | 'x' | 'y' | 'z' | 'scale' | 'brightness' | 'opacity';

/** One value that every element has, as a function of time. */
export interface Signal {
  readonly name: string;
  readonly aspect: Aspect | undefined;
  /** Its value at intensity 0. */
  readonly rest: number;
  /** The furthest that it goes from rest. */
  readonly reach: number;
  /** How many times as fast as the intensity it comes to full strength. By default 1. */
  readonly gain?: number;
  /** True where it is meant to agree with others. */
  readonly coherent?: boolean;
  /** Its value at intensity 1. */
  read(index: number, time: number): number;
}

export const AXES = ['x', 'y', 'z'] as const;

export function multiplies(aspect: Aspect | undefined): boolean {
  return aspect === 'scale' || aspect === 'brightness' || aspect === 'opacity';
}

/** Scales default lengths: a 2D world is taken to be in pixels, and a 3D one in metres. */
export function lengthUnit(dimensions: number): number {
  return dimensions === 3 ? 0.025 : 1;
}
