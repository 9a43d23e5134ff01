import * as v from 'valibot';
import type { ErrorPlace } from '../error.js';
import { MAX_AGENTS, pastLimit } from './past-limit.js';
import { object, whole, type Schema } from './schema.js';

/** Sizes past which input is refused rather than left to run out of time or memory. */
export interface Limits {
  readonly sceneBytes: number;
  readonly sceneDepth: number;
  /** After YAML aliases expand. */
  readonly sceneNodes: number;
  /** After decompression. */
  readonly fileBytes: number;
  /** Boids or ambient elements. */
  readonly elements: number;
  readonly agents: number;
  readonly joints: number;
  /** Cells along either side of a grid map. */
  readonly gridSide: number;
  readonly channels: number;
  readonly lifeBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  sceneBytes: 16_777_216,
  sceneDepth: 64,
  sceneNodes: 1_000_000,
  fileBytes: 536_870_912,
  elements: 4_000_000,
  agents: MAX_AGENTS,
  joints: 4096,
  gridSide: 8192,
  channels: 100_000,
  lifeBytes: 1_073_741_824,
};

/** The schema of a `limits` option. */
export function limitOverrides(): Schema<Partial<Limits>> {
  const entries = Object.keys(DEFAULT_LIMITS).map((name) => [name, v.optional(whole(1))] as const);
  return object(Object.fromEntries(entries));
}

export function limitOf(name: keyof Limits, limits?: Partial<Limits>): number {
  return limits?.[name] ?? DEFAULT_LIMITS[name];
}

/** Throws if `amount` is past a limit. `what` follows the number, as in "boids". */
export function checkLimit(
  name: keyof Limits,
  amount: number,
  what: string,
  limits?: Partial<Limits>,
  place?: ErrorPlace,
): void {
  const limit = limitOf(name, limits);
  if (!(amount <= limit)) throw pastLimit(name, limit, amount, what, place);
}
