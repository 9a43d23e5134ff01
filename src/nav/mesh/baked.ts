/** A mesh as plain JSON, so that it is built once and loaded ready-made. */
import { vectorAt, type Vec3 } from '../../core/math/vec3.js';
import { NewerSaveError, openSnapshot, sealSnapshot } from '../../core/sim/snapshot.js';
import type { Snapshot } from '../../core/sim/snapshot.js';
import { TriangleTree } from '../../core/space/triangle-tree.js';
import type { Face } from './face.js';
import type { LinkOptions, MeshSizes } from './options.js';

/** All that is slow to make. */
export interface Built {
  readonly sizes: MeshSizes;
  readonly faces: readonly Face[];
  /** What blocks sight. A mesh from navcat may have none. */
  readonly level: TriangleTree;
  /** Those that came with a mesh from navcat. */
  readonly links: Readonly<Record<string, LinkOptions>>;
}

/** Points are given by their numbers in `vertices`. */
interface Baked extends Pick<Built, 'sizes' | 'links'> {
  readonly vertices: Float64Array;
  readonly faces: readonly [corners: number[], across: Face['across'], triangles: number[][]][];
  readonly level: Int32Array;
}

const KIND = 'baked mesh';
const VERSION = 1;

export function bake({ sizes, faces, level, links }: Built): Snapshot {
  const numbers = new Map<string, number>();
  const vertices: number[] = [];
  const numberOf = (point: Vec3): number => {
    const key = String(point);
    if (!numbers.has(key)) numbers.set(key, vertices.push(...point) / 3 - 1);
    return numbers.get(key) as number;
  };
  const state: Baked = {
    ...{ sizes, links },
    faces: faces.map(({ corners, across, triangles }) => [
      corners.map(numberOf),
      across,
      triangles.map((triangle) => triangle.map(numberOf)),
    ]),
    level: new Int32Array(3 * level.count).map((_, at) =>
      numberOf(vectorAt(level.corners, 3 * at)),
    ),
    vertices: Float64Array.from(vertices),
  };
  return sealSnapshot(KIND, 0, 0, { version: VERSION, state });
}

export function openBaked(snapshot: Snapshot): Built {
  const { version, state } = openSnapshot(KIND, snapshot);
  if (version > VERSION) throw new NewerSaveError(KIND, version, VERSION);
  const { sizes, links, vertices, faces, level } = state as Baked;
  const pointOf = (vertex: number): Vec3 => vectorAt(vertices, 3 * vertex);
  return {
    ...{ sizes, links },
    faces: faces.map(([corners, across, triangles]) => ({
      corners: corners.map(pointOf),
      across,
      triangles: triangles.map((triangle) => triangle.map(pointOf)),
    })),
    level: new TriangleTree({ positions: vertices, indices: level }),
  };
}
