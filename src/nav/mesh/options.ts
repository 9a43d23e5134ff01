import * as v from 'valibot';
import { AstirError, quote } from '../../core/error.js';
import { limitOverrides, type Limits } from '../../core/options/limits.js';
import { parseOptions } from '../../core/options/parse.js';
import { number, object, positive, type Schema } from '../../core/options/schema.js';

/** Lengths are world units, with y up. The defaults suit a person, in metres. */
export interface NavMeshOptions {
  /** x, y and z for each vertex of the level. */
  readonly positions?: ArrayLike<number>;
  /** Three vertices for each triangle, anticlockwise from above. By default, each three in turn. */
  readonly indices?: ArrayLike<number>;
  /** A mesh made with navcat, in place of `positions`. Later changes to it take effect. */
  readonly navcat?: object;
  /** The room kept from walls and edges. Default 0.3. */
  readonly radius?: number;
  /** The headroom needed. Default 1.8. */
  readonly height?: number;
  /** The highest step that can be climbed. Default 0.4. */
  readonly climb?: number;
  /** Degrees. The steepest ground that can be walked on. Default 45. */
  readonly slope?: number;
  /** How finely the level is sampled. By default, a third of the radius. */
  readonly cellSize?: number;
  readonly limits?: Partial<Limits>;
}

export type MeshSettings = NavMeshOptions &
  Required<Pick<NavMeshOptions, 'radius' | 'height' | 'climb' | 'slope' | 'cellSize'>>;

function triples(): Schema<ArrayLike<number>> {
  const fits = (value: unknown): boolean =>
    (Array.isArray(value) || ArrayBuffer.isView(value)) && (value as number[]).length % 3 === 0;
  return v.custom(fits, 'an array of numbers whose length is a multiple of 3');
}

const SCHEMA = object({
  positions: v.optional(triples()),
  indices: v.optional(triples()),
  navcat: v.optional(v.custom<object>((mesh) => 'tiles' in Object(mesh), 'a navcat NavMesh')),
  radius: v.optional(positive(), 0.3),
  height: v.optional(positive(), 1.8),
  climb: v.optional(number(0), 0.4),
  slope: v.optional(number(0, 89), 45),
  cellSize: v.optional(positive()),
  limits: v.optional(limitOverrides()),
});

function checkEach(
  values: ArrayLike<number> = [],
  name: string,
  fits: (value: number) => boolean,
  expected: string,
): void {
  const at = Array.prototype.findIndex.call(values, (value: number) => !fits(value));
  if (at < 0) return;
  throw new AstirError('invalid-option', `found ${quote(values[at])}, expected ${expected}`, {
    path: [name, at],
  });
}

export function parseMeshOptions(options: NavMeshOptions): MeshSettings {
  const settings = parseOptions(SCHEMA, options);
  const { positions, indices, navcat, radius } = settings;
  if (!positions === !navcat)
    throw new AstirError('invalid-option', 'give either positions or navcat');
  const vertices = (positions?.length ?? 0) / 3;
  checkEach(positions, 'positions', Number.isFinite, 'a finite number');
  const isVertex = (index: number): boolean =>
    Number.isInteger(index) && index >= 0 && index < vertices;
  checkEach(indices, 'indices', isVertex, `a whole number below ${vertices}`);
  return { ...settings, cellSize: settings.cellSize ?? radius / 3 };
}
