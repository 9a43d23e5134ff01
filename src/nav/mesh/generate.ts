import type * as Navcat from 'navcat';
import { AstirError, messageOf } from '../../core/error.js';
import { checkLimit } from '../../core/options/limits.js';
import { hypot } from '../../core/math/scalar.js';
import type { MeshSettings } from './options.js';
import { partsOf, type Box, type Part } from './parts.js';

/** navcat clamps heights at 8,191 cells. */
const MAX_LEVELS = 8000;
/** A backdrop is wider than this many cells, and has no edge shorter than a tenth of that. */
const BACKDROP = 1000;
/** Cells along the side of a backdrop, as it is sampled. */
const BACKDROP_SIDE = 256;

interface Level {
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
  /** navcat's area for each triangle: 0 if it is too steep. */
  readonly areas: Uint8Array;
}

function widthOf(box: Box): number {
  return Math.max(box[3] - box[0], box[5] - box[2]);
}

/** Whether a part is vast and bare, like a kill plane or the floor of a sky box. */
function isBackdrop({ positions, indices }: Level, part: Part, cellSize: number): boolean {
  const edge = (triangle: number, corner: number): number => {
    const [a, b] = [corner, (corner + 1) % 3].map((at) => 3 * indices[3 * triangle + at]);
    return hypot(
      positions[a] - positions[b],
      positions[a + 1] - positions[b + 1],
      positions[a + 2] - positions[b + 2],
    );
  };
  const least = (BACKDROP * cellSize) / 10;
  return (
    widthOf(part.box) > BACKDROP * cellSize &&
    part.triangles.every((triangle) => [0, 1, 2].every((corner) => edge(triangle, corner) >= least))
  );
}

function cellHeightFor(box: Box, { cellSize, climb }: MeshSettings): number {
  const cellHeight = Math.max(cellSize / 2, (box[4] - box[1]) / MAX_LEVELS);
  if (cellHeight <= Math.max(cellSize, climb / 2)) return cellHeight;
  const reason = `found ground that rises ${Math.round(box[4] - box[1])} units without a break, which is too tall for cells of ${cellSize}`;
  throw new AstirError('unsupported', reason, { path: ['cellSize'] });
}

/** The polygons of one part, if it has any room to walk. */
function tileOf(
  navcat: typeof Navcat,
  level: Level,
  { box, triangles }: Part,
  settings: MeshSettings,
): Omit<Navcat.NavMeshTileParams, 'tileX'> | undefined {
  const { radius, height, climb, cellSize } = settings;
  const cellHeight = cellHeightFor(box, settings);
  const step = Math.floor(climb / cellHeight + 1e-9);
  const headroom = Math.ceil(height / cellHeight - 1e-9);
  const indices = triangles.flatMap((at) =>
    [0, 1, 2].map((corner) => level.indices[3 * at + corner]),
  );
  const areas = Uint8Array.from(triangles, (triangle) => level.areas[triangle]);
  const context = navcat.BuildContext.create();
  const [columns, rows] = navcat.calculateGridSize([0, 0], box, cellSize);
  const spans = navcat.createHeightfield(columns, rows, box, cellSize, cellHeight);
  navcat.rasterizeTriangles(context, spans, level.positions, indices, areas, step);
  navcat.filterLowHangingWalkableObstacles(spans, step);
  navcat.filterLedgeSpans(spans, headroom, step);
  navcat.filterWalkableLowHeightSpans(spans, headroom);
  const field = navcat.buildCompactHeightfield(context, headroom, step, spans);
  navcat.erodeWalkableArea(Math.ceil(radius / cellSize - 1e-9), field);
  navcat.buildDistanceField(field);
  navcat.buildRegions(context, field, 0, 8, 400);
  const { CONTOUR_TESS_WALL_EDGES } = navcat.ContourBuildFlags;
  const contours = navcat.buildContours(context, field, 1, 80, CONTOUR_TESS_WALL_EDGES);
  const polygons = navcat.buildPolyMesh(context, contours, 6);
  if (!polygons.nPolys) return undefined;
  polygons.areas.fill(0);
  polygons.flags.fill(1);
  const detail = navcat.buildPolyMeshDetail(context, polygons, field, 6 * cellSize, cellHeight);
  const { vertices, polys } = navcat.polyMeshToTilePolys(polygons);
  return {
    ...navcat.polyMeshDetailToTileDetailMesh(polys, detail),
    bounds: polygons.bounds,
    vertices,
    polys,
    tileY: 0,
    tileLayer: 0,
    cellSize,
    cellHeight,
    walkableHeight: height,
    walkableRadius: radius,
    walkableClimb: climb,
  };
}

/** Finds the ground that a body can walk on in a level's triangles. */
export function generateMesh(navcat: typeof Navcat, settings: MeshSettings): Navcat.NavMesh {
  const { positions = [], height, climb, slope, cellSize, limits } = settings;
  const indices =
    settings.indices ?? Array.from({ length: 3 * Math.floor(positions.length / 9) }, (_, at) => at);
  const level = { positions, indices, areas: new Uint8Array(indices.length / 3) };
  navcat.markWalkableTriangles(positions, indices, level.areas, slope);
  const parts = partsOf(positions, indices, level.areas, height + climb + 2 * cellSize);
  // The narrowest part is never a backdrop, so neither is a level on its own.
  parts.sort((a, b) => widthOf(a.box) - widthOf(b.box));
  const sizes = parts.map((part, at) =>
    at && isBackdrop(level, part, cellSize) ? widthOf(part.box) / BACKDROP_SIDE : cellSize,
  );
  parts.forEach(({ box }, at) => {
    const side = Math.ceil(widthOf(box) / sizes[at]);
    checkLimit('gridSide', side, 'cells along a side', limits, { path: ['cellSize'] });
  });
  const mesh = navcat.createNavMesh();
  let cause = 'Triangles must face up, and leave room for the radius and height';
  try {
    parts.forEach((part, at) => {
      const tile = tileOf(navcat, level, part, { ...settings, cellSize: sizes[at] });
      // Tiles that are not neighbours are never joined.
      if (tile) navcat.addTile(mesh, navcat.buildTile({ ...tile, tileX: 2 * at }));
    });
    if (Object.keys(mesh.tiles).length) return mesh;
  } catch (error) {
    if (error instanceof AstirError) throw error;
    cause = `navcat said: ${messageOf(error)}`;
  }
  throw new AstirError('invalid-option', `found no ground to walk on. ${cause}`, {
    path: ['positions'],
  });
}
