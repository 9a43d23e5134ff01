/**
 * Many triangles and solids as one. A bounding volume hierarchy (BVH) answers exactly, and is what
 * contact trusts. A sampled distance field answers at once, which serves for steering and tells
 * when there is no need to ask the hierarchy.
 */
import { Cluster, Node, Plan, Sample, Solid } from '../layout.js';
import { Solids } from './solids.js';
import { distanceToTriangle } from './triangle.js';
import type { f64, i32, Words } from './types.js';

/** In clearances: how far an estimate looks where the field is too coarse to trust. */
const EXACT_REACH: f64 = 2;

/** A world coordinate in a cluster's own frame. */
export function within(heap: Words, cluster: i32, axis: i32, value: f64): f64 {
  const offset = value - heap.float(cluster + Solid.At + axis);
  return axis === 2 ? offset * heap.float(Plan.SolidDepth) : offset;
}

/** How far a stretch of one axis is from a node's box. */
export function gapToNode(heap: Words, node: i32, axis: i32, low: f64, high: f64): f64 {
  const below = heap.float(node + Node.Low + axis) - high;
  const above = low - heap.float(node + Node.High + axis);
  return below > 0 ? below : above > 0 ? above : 0;
}

/** The first word of a leaf's solid, or that of its triangle, negated. */
export function itemOf(heap: Words, data: i32, node: i32): i32 {
  const item = heap.int(node + Node.Item);
  return item < 0 ? item - data : item + data;
}

/** The distance to the nearest item, which it leaves in `solids`, or `limit` if none is nearer. */
export function nearestIn(
  solids: Solids,
  cluster: i32,
  worldX: f64,
  worldY: f64,
  worldZ: f64,
  limit: f64,
): f64 {
  const heap = solids.heap;
  const x = within(heap, cluster, 0, worldX);
  const y = within(heap, cluster, 1, worldY);
  const z = within(heap, cluster, 2, worldZ);
  const data = heap.int(cluster + Solid.Data);
  const end = data + heap.int(data + Cluster.NodesEnd);
  let least = limit;
  let nearest = 0;
  for (let node = data + Cluster.Words; node < end;) {
    const dx = gapToNode(heap, node, 0, x, x);
    const dy = gapToNode(heap, node, 1, y, y);
    const dz = gapToNode(heap, node, 2, z, z);
    if (dx * dx + dy * dy + dz * dz > (least > 0 ? least * least : 0)) {
      node = data + heap.int(node + Node.Skip);
      continue;
    }
    if (heap.int(node + Node.Item) !== 0) {
      const item = itemOf(heap, data, node);
      const distance = distanceToItem(solids, item, x, y, z);
      if (distance < least) {
        least = distance;
        nearest = item;
      }
    }
    node += Node.Words;
  }
  solids.item = nearest;
  if (nearest !== 0) distanceToItem(solids, nearest, x, y, z);
  return least;
}

export function distanceToItem(solids: Solids, item: i32, x: f64, y: f64, z: f64): f64 {
  return item < 0 ? distanceToTriangle(solids, -item, x, y, z) : solids.distanceTo(item, x, y, z);
}

/** The sample nearest to a point, or 0 off the field. The way from it is left in `solids`. */
function sampleAt(solids: Solids, cluster: i32, x: f64, y: f64, z: f64): i32 {
  const heap = solids.heap;
  const data = heap.int(cluster + Solid.Data);
  const spacing = heap.float(data + Cluster.Spacing);
  const rate = heap.float(data + Cluster.Frequency);
  const u = (within(heap, cluster, 0, x) - heap.float(data + Cluster.Origin)) * rate;
  const v = (within(heap, cluster, 1, y) - heap.float(data + Cluster.Origin + 1)) * rate;
  const w = (within(heap, cluster, 2, z) - heap.float(data + Cluster.Origin + 2)) * rate;
  const column = Math.floor(u + 0.5);
  const row = Math.floor(v + 0.5);
  const layer = Math.floor(w + 0.5);
  const columns: f64 = heap.int(data + Cluster.Size);
  const rows: f64 = heap.int(data + Cluster.Size + 1);
  const layers: f64 = heap.int(data + Cluster.Size + 2);
  if (!(column >= 0 && column < columns && row >= 0 && row < rows)) return 0;
  if (!(layer >= 0 && layer < layers)) return 0;
  solids.x = (u - column) * spacing;
  solids.y = (v - row) * spacing;
  solids.z = (w - layer) * spacing;
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- converts in the kernel
  const index = ((layer * rows + row) * columns + column) as i32;
  return data + heap.int(data + Cluster.Samples) + index * Sample.Words;
}

/** No item is nearer than this to the point that a sample was just found for. */
function leastDistance(solids: Solids, sample: i32): f64 {
  if (sample === 0) return 0;
  const away = Math.sqrt(solids.x * solids.x + solids.y * solids.y + solids.z * solids.z);
  return solids.heap.float(sample + Sample.Distance) - away;
}

/** Whether any item is nearer to a point than `reach`. */
export function comesWithin(
  solids: Solids,
  cluster: i32,
  x: f64,
  y: f64,
  z: f64,
  reach: f64,
): boolean {
  if (leastDistance(solids, sampleAt(solids, cluster, x, y, z)) >= reach) return false;
  return nearestIn(solids, cluster, x, y, z, reach) < reach;
}

/** About the distance to the nearest item. Within the clearance, it leaves the way out in `solids`. */
export function estimateIn(solids: Solids, cluster: i32, x: f64, y: f64, z: f64): f64 {
  const heap = solids.heap;
  const clearance = heap.float(Plan.Clearance);
  const sample = sampleAt(solids, cluster, x, y, z);
  const spacing = heap.float(heap.int(cluster + Solid.Data) + Cluster.Spacing);
  if (sample === 0 || spacing > clearance) {
    const least = leastDistance(solids, sample);
    return least > clearance ? least : nearestIn(solids, cluster, x, y, z, EXACT_REACH * clearance);
  }
  // The surface is taken to be the plane through its point nearest to the sample.
  const nx = heap.float(sample + Sample.Normal);
  const ny = heap.float(sample + Sample.Normal + 1);
  const nz = heap.float(sample + Sample.Normal + 2);
  const sampled = heap.float(sample + Sample.Distance);
  const distance = sampled + nx * solids.x + ny * solids.y + nz * solids.z;
  const side: f64 = distance < 0 && sampled >= 0 ? -1 : 1;
  solids.x = nx * side;
  solids.y = ny * side;
  solids.z = nz * side;
  return distance * side;
}
