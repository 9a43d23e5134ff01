/** Cuts doors and obstacles into a mesh's faces, by clipping each to the sides of an outline. */
import type { Vec3 } from '../../core/math/vec3.js';
import type { Face, Piece } from './face.js';
import { between, distanceInPlan, sideOf } from './geometry.js';

/** An upright prism. */
export interface Zone {
  /** Convex, and wound as a face is. */
  readonly outline: readonly Vec3[];
  /** The heights between which it affects the ground. */
  readonly low: number;
  readonly high: number;
  /** The door that the ground inside belongs to. With none, that ground is taken away. */
  readonly door?: number | undefined;
}

/** World units from a line, positive on the side to keep. */
type Depth = (point: Vec3) => number;

/** Sutherland and Hodgman's clip. Each corner kept comes with its edge, or −1 for the new one. */
function clipRing(ring: readonly Vec3[], depthOf: Depth): [corner: Vec3, edge: number][] {
  const depths = ring.map(depthOf);
  if (!depths.some((depth) => depth > 0)) return [];
  return ring.flatMap((corner, edge): [Vec3, number][] => {
    const next = (edge + 1) % ring.length;
    const [here, there] = [depths[edge], depths[next]];
    if (here * there >= 0) return here < 0 ? [] : [[corner, there < 0 ? -1 : edge]];
    const cut = between(corner, ring[next], here / (here - there));
    return here < 0
      ? [[cut, edge]]
      : [
          [corner, edge],
          [cut, -1],
        ];
  });
}

/** Corners within `slack` of the line count as on it, so that no sliver is left. */
function clip(piece: Piece, a: Vec3, b: Vec3, slack: number): Piece | undefined {
  const length = distanceInPlan(a, b);
  const depthOf: Depth = (point) => {
    const depth = sideOf(a, b, point) / length;
    return Math.abs(depth) < slack ? 0 : depth;
  };
  const kept = clipRing(piece.corners, depthOf);
  if (!kept.length) return undefined;
  const triangles = piece.triangles.flatMap((triangle) => {
    const [first, ...rest] = clipRing(triangle, depthOf).map(([corner]) => corner);
    return rest.slice(1).map((corner, at) => [first, rest[at], corner]);
  });
  const corners = kept.map(([corner]) => corner);
  const across = kept.map(([, edge]) => (edge < 0 ? [piece.face] : piece.across[edge]));
  return { ...piece, corners, across, triangles };
}

function cut(piece: Piece, { outline, low, high, door }: Zone, slack: number): Piece[] {
  const outside: Piece[] = [];
  let inside: Piece | undefined = piece;
  for (const [at, a] of outline.entries()) {
    const b = outline[(at + 1) % outline.length];
    const beyond = clip(inside, b, a, slack);
    if (beyond) outside.push(beyond);
    inside = beyond ? clip(inside, a, b, slack) : inside;
    if (!inside) return [piece];
  }
  const heights = inside.triangles.flat().map((corner) => corner[1]);
  if (heights.every((y) => y < low) || heights.every((y) => y > high)) return [piece];
  return door === undefined ? outside : [...outside, { ...inside, door }];
}

function planOf(ring: readonly Vec3[]): number[] {
  const [xs, zs] = [0, 2].map((axis) => ring.map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...zs), Math.max(...xs), Math.max(...zs)];
}

/** The pieces of each face. */
export function carve(faces: readonly Face[], zones: readonly Zone[], slack: number): Piece[][] {
  const plans = zones.map(({ outline }) => planOf(outline));
  return faces.map((face, number) => {
    const [left, top, right, bottom] = planOf(face.corners);
    let pieces: Piece[] = [{ ...face, face: number, door: -1 }];
    plans.forEach((plan, at) => {
      if (plan[0] > right || plan[1] > bottom || plan[2] < left || plan[3] < top) return;
      pieces = pieces.flatMap((piece) => cut(piece, zones[at], slack));
    });
    return pieces;
  });
}
