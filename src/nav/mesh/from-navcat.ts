/** Copies the ground out of one of navcat's meshes. They are plain data, so none of its code is needed. */
import type { NavMesh, NavMeshNode, NavMeshTile } from 'navcat';
import { vectorAt, type Vec3 } from '../../core/math/vec3.js';
import type { Face } from './face.js';
import { sideOf } from './geometry.js';
import type { LinkOptions } from './options.js';

/** navcat's direction for a link that goes one way. */
const START_TO_END = 0;

/** The triangles that give a polygon its heights. */
function trianglesOf(tile: NavMeshTile, polygon: number, corners: readonly Vec3[]): Vec3[][] {
  const detail = tile.detailMeshes?.at(polygon);
  if (!detail?.trianglesCount)
    return corners.slice(2).map((corner, at) => [corners[0], corners[at + 1], corner]);
  const vertex = (index: number): Vec3 =>
    corners[index] ??
    vectorAt(tile.detailVertices, 3 * (detail.verticesBase + index - corners.length));
  return Array.from({ length: detail.trianglesCount }, (_, at) => {
    const first = 4 * (detail.trianglesBase + at);
    return tile.detailTriangles.slice(first, first + 3).map(vertex);
  });
}

/** Polygons with no flags are left out, as navcat's own searches leave them. */
export function facesOf({ tiles, nodes, links }: NavMesh): Face[] {
  const kept = Object.values(tiles)
    .flatMap(({ polyNodes }) => polyNodes.map((node) => nodes[node]))
    .filter(({ flags }) => flags);
  const numbers = new Map(kept.map(({ index }, face) => [index, face]));
  const facesAcross = (node: NavMeshNode, side: number): number[] =>
    node.links
      .map((link) => links[link])
      .flatMap(({ edge, toNodeIndex }) => (edge === side ? (numbers.get(toNodeIndex) ?? []) : []));
  return kept.map((node) => {
    const tile = tiles[node.tileId];
    const corners = tile.polys[node.polyIndex].vertices.map((at) =>
      vectorAt(tile.vertices, 3 * at),
    );
    const across = corners.map((_, side) => [...new Set(facesAcross(node, side))]);
    const triangles = trianglesOf(tile, node.polyIndex, corners);
    const area = corners.reduce(
      (sum, corner, at) => sum + sideOf(corners[0], corners[(at || corners.length) - 1], corner),
      0,
    );
    if (area > 0) return { corners, across, triangles };
    return {
      corners: [corners[0], ...corners.slice(1).reverse()],
      across: across.reverse(),
      triangles,
    };
  });
}

/** Its off-mesh connections that are joined to the ground, named by their ids. */
export function linksOf(mesh: NavMesh): Record<string, LinkOptions> {
  const joined = Object.values(mesh.offMeshConnections).filter(
    ({ id, flags }) => flags && mesh.offMeshConnectionAttachments[id],
  );
  return Object.fromEntries(
    joined.map(({ id, start, end, direction }) => [
      id,
      { from: start, to: end, oneWay: Number(direction) === START_TO_END },
    ]),
  );
}
