import * as v from 'valibot';
import { AstirError } from '../core/error.js';
import { checkLimit, limitOverrides, type Limits } from '../core/options/limits.js';
import { parseOptions } from '../core/options/parse.js';
import type { Seed } from '../core/math/random.js';
import { MAX_NUMBER, simulationEntries, whole } from '../core/options/schema.js';
import { Wind, windInstance } from '../core/space/wind.js';
import { Ambient } from './ambient.js';
import { Field } from './field.js';
import { gridSearch } from './neighbour-grid.js';
import type { AmbientElement, AmbientOptions } from './options.js';
import { layersSchema, withDefaultLayers } from './schema.js';

interface Setup {
  readonly count?: number;
  readonly positions?: ArrayLike<number>;
  readonly dimensions: 2 | 3;
  readonly seed: Seed;
  readonly stepsPerSecond: number;
  readonly wind?: Wind;
  readonly limits?: Partial<Limits>;
}

function arePositions(value: unknown): boolean {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return false;
  const numbers = value as unknown[];
  const isSound = (item: unknown): boolean =>
    typeof item === 'number' && Math.abs(item) <= MAX_NUMBER;
  return numbers.length % 3 === 0 && numbers.every(isSound);
}

/**
 * Ambient motion for any number of elements, under any renderer.
 *
 * @example
 * const lamps = createAmbient({ count: 50, sway: { degrees: 6 }, breathe: true });
 * lamps.advance(1 / 60);
 * const degrees = lamps.values('sway');
 */
export function createAmbient(options: AmbientOptions = {}): Ambient {
  const common = simulationEntries();
  const schema = layersSchema<Setup>({
    count: [whole(0)],
    positions: [v.custom(arePositions, 'a flat list of finite x, y, z for each element')],
    dimensions: [v.picklist([2, 3], '2 or 3'), 2],
    wind: [windInstance()],
    limits: [limitOverrides()],
    seed: [common.seed, common.seed.default],
    stepsPerSecond: [common.stepsPerSecond, common.stepsPerSecond.default],
  });
  const parsed = parseOptions(schema, options);
  const {
    positions,
    count: given,
    dimensions,
    seed,
    stepsPerSecond,
    limits,
    wind,
    ...layers
  } = parsed;
  const count = given ?? (positions ? positions.length / 3 : 1);
  checkLimit('elements', count, 'ambient elements', limits, { path: ['count'] });
  if (positions && positions.length !== 3 * count) {
    const reason = `found ${positions.length} numbers, expected x, y, z for each of ${count} elements`;
    throw new AstirError('invalid-option', reason, { path: ['positions'] });
  }
  const describe =
    positions &&
    ((index: number): AmbientElement => ({
      at: [positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]],
    }));
  const field = Field.empty(withDefaultLayers(layers), seed, dimensions, gridSearch);
  return new Ambient(
    field.withAdded(count, describe),
    stepsPerSecond,
    wind ?? new Wind({}, dimensions, 1),
    limits,
  );
}
