import type { Vec3 } from '../../core/math/vec3.js';
import { RECAST_SIZES } from './levels.js';

/** The parts of recast-navigation in use. Its own types do not resolve under Node's rules. */
interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

interface RecastAgent {
  requestMoveTarget(target: Vector): boolean;
  velocity(): Vector;
}

export interface RecastCrowd {
  addAgent(position: Vector, settings: object): RecastAgent;
  getAgents(): RecastAgent[];
  update(seconds: number): void;
}

interface Recast {
  readonly init: () => Promise<void>;
  readonly Crowd: new (mesh: object, settings: object) => RecastCrowd;
  readonly NavMeshQuery: new (
    mesh: object,
    settings: object,
  ) => {
    computePath(from: Vector, to: Vector, settings: object): { path: Vector[] };
  };
  readonly generateSoloNavMesh: (
    positions: number[],
    indices: number[],
    settings: object,
  ) => { navMesh?: object };
}

export async function loadRecast(): Promise<Recast> {
  const parts = await Promise.all([
    import('recast-navigation'),
    import('recast-navigation/generators'),
  ]);
  const recast = { ...parts[0], ...parts[1] } as unknown as Recast;
  await recast.init();
  return recast;
}

export function toVector([x, y, z]: Vec3): Vector {
  return { x, y, z };
}

/** Its mesh of a level, sampled as ours is for `RECAST_SIZES`. */
export async function recastMeshOf(level: {
  positions: number[];
  indices: number[];
}): Promise<object> {
  const { radius, height, climb, cellSize } = RECAST_SIZES;
  const ch = cellSize / 2;
  const { navMesh } = (await loadRecast()).generateSoloNavMesh(level.positions, level.indices, {
    ...{ cs: cellSize, ch, walkableSlopeAngle: 45, walkableRadius: Math.ceil(radius / cellSize) },
    ...{ walkableHeight: Math.ceil(height / ch), walkableClimb: Math.round(climb / ch) },
    ...{ maxEdgeLen: 80, maxSimplificationError: 1 },
  });
  if (!navMesh) throw new Error('recast-navigation made no mesh');
  return navMesh;
}
