/** Joins pieces edge to edge. An edge with several neighbours, as at a tile's border, is split. */
import type { Vec3 } from '../../core/math/vec3.js';
import type { Piece } from './face.js';
import { between, distanceInPlan, partInPlan, sideOf } from './geometry.js';

/** It runs to the start of the next. */
export interface Edge {
  readonly start: Vec3;
  /** The piece beyond it, or −1 for a wall. */
  readonly neighbour: number;
}

/** A stretch of an edge, as parts of its length, and the piece beyond. */
type Portal = readonly [from: number, to: number, neighbour: number];

/** Each piece's edges. Pieces are numbered face by face. `touch` is in world units. */
export function stitch(faces: readonly (readonly Piece[])[], touch: number): Edge[][] {
  const numbers = new Map(faces.flat().map((piece, number) => [piece, number]));

  const portalsOf = (piece: Piece, edge: number, a: Vec3, b: Vec3): Portal[] => {
    const length = distanceInPlan(a, b);
    const isInLine = (point: Vec3): boolean => Math.abs(sideOf(a, b, point)) <= touch * length;
    const portals: Portal[] = [];
    for (const other of piece.across[edge].flatMap((face) => faces[face])) {
      other.corners.forEach((c, side) => {
        const d = other.corners[(side + 1) % other.corners.length];
        if (!isInLine(c) || !isInLine(d) || !other.across[side].includes(piece.face)) return;
        // A neighbour's edge runs the other way.
        const [from, to] = [partInPlan(a, b, d), partInPlan(a, b, c)];
        if ((to - from) * length > touch) portals.push([from, to, numbers.get(other) ?? -1]);
      });
    }
    return portals.sort((first, second) => first[0] - second[0]);
  };

  return [...numbers.keys()].map((piece) =>
    piece.corners.flatMap((a, edge) => {
      const b = piece.corners[(edge + 1) % piece.corners.length];
      const least = touch / distanceInPlan(a, b);
      const edges: Edge[] = [];
      let done = 0;
      const extend = (to: number, neighbour: number): void => {
        if (!(to - done > least)) return;
        edges.push({ start: between(a, b, done), neighbour });
        done = to;
      };
      for (const [from, to, neighbour] of portalsOf(piece, edge, a, b)) {
        extend(from, -1);
        extend(to, neighbour);
      }
      extend(1, -1);
      return edges;
    }),
  );
}
