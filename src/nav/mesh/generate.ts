import type { NavMesh } from 'navcat';
import type * as Blocks from 'navcat/blocks';
import { AstirError, messageOf } from '../../core/error.js';
import { checkLimit } from '../../core/limits.js';
import type { MeshSettings } from './options.js';

function spanOf(positions: ArrayLike<number>, axis: number): number {
  let [low, high] = [Infinity, -Infinity];
  for (let at = axis; at < positions.length; at += 3) {
    low = Math.min(low, positions[at]);
    high = Math.max(high, positions[at]);
  }
  return high - low;
}

/** Finds the ground that a body can walk on in a level's triangles. */
export function generateMesh(blocks: typeof Blocks, settings: MeshSettings): NavMesh {
  const { positions = [], radius, height, climb, slope, cellSize, limits } = settings;
  const indices =
    settings.indices ?? Array.from({ length: 3 * Math.floor(positions.length / 9) }, (_, at) => at);
  const side = Math.ceil(Math.max(spanOf(positions, 0), spanOf(positions, 2)) / cellSize);
  checkLimit('gridSide', side, 'cells along a side', limits, { path: ['cellSize'] });
  const cellHeight = cellSize / 2;
  const options = {
    cellSize,
    cellHeight,
    walkableRadiusWorld: radius,
    walkableRadiusVoxels: Math.ceil(radius / cellSize - 1e-9),
    walkableClimbWorld: climb,
    walkableClimbVoxels: Math.floor(climb / cellHeight + 1e-9),
    walkableHeightWorld: height,
    walkableHeightVoxels: Math.ceil(height / cellHeight - 1e-9),
    walkableSlopeAngleDegrees: slope,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 400,
    maxSimplificationError: 1,
    maxEdgeLength: 80,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 6 * cellSize,
    detailSampleMaxError: cellHeight,
  };
  let cause = 'Triangles must face up, and leave room for the radius and height';
  try {
    const { navMesh, intermediates } = blocks.generateSoloNavMesh({ positions, indices }, options);
    if (intermediates.polyMesh.nPolys > 0) return navMesh;
  } catch (error) {
    cause = `navcat said: ${messageOf(error)}`;
  }
  throw new AstirError('invalid-option', `found no ground to walk on. ${cause}`, {
    path: ['positions'],
  });
}
