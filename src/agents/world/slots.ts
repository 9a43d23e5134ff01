/** Where the users of an object stand, sit or lie. */
import { cos, RADIANS_PER_DEGREE, sin, TAU } from '../../core/math/scalar.js';
import type { Point } from '../../core/options/schema.js';
import { depthOf, shifted } from '../ground.js';
import { FRONT, type ObjectKind } from '../species.js';

/** In radii: from one sitter to the next, and from the edge of a solid to whoever stands by it. */
const SEAT_WIDTH = 2.2;
const MARGIN = 1.2;

/** Degrees. The copies of a kind take its facings in turn. */
export function facingOf({ facings, first }: ObjectKind, id: number): number {
  return facings[Math.abs(id - first) % facings.length];
}

/** The width and depth of a solid along the world's axes, to the nearest quarter turn. */
export function extentOf({ solid }: ObjectKind, facing: number): readonly number[] | undefined {
  return solid && Math.round((facing - FRONT) / 90) % 2 ? [solid[1], solid[0]] : solid;
}

/** A point that is `x` across an object and `depth` toward its front. */
export function beside(at: Point, facing: number, x: number, depth: number): Point {
  if (facing === FRONT) return shifted(at, x, depth);
  const turn = (facing - FRONT) * RADIANS_PER_DEGREE;
  return shifted(at, x * cos(turn) - depth * sin(turn), x * sin(turn) + depth * cos(turn));
}

/** Seats that are only counted lie in a row. */
function seatOffset({ slots, solid }: ObjectKind, slot: number, radius: number): [number, number] {
  if (typeof slots !== 'number') return [slots[slot][0], depthOf(slots[slot])];
  const width = solid ? solid[0] / slots : SEAT_WIDTH * radius;
  return [(slot - (slots - 1) / 2) * width, 0];
}

function standingOffset(kind: ObjectKind, slot: number, radius: number): [number, number] {
  const { slots, solid, pose, indoors } = kind;
  const [halfX, halfDepth] = (solid ?? [0, 0]).map((side) => side / 2 + MARGIN * radius);
  if (pose !== 'stand') {
    const [x, depth] = seatOffset(kind, slot, radius);
    if (!solid) return [x, depth];
    return pose === 'sit' ? [x, halfDepth] : [x < 0 ? -halfX : halfX, depth];
  }
  if (typeof slots !== 'number') return seatOffset(kind, slot, radius);
  if (slots === 1 || indoors) return [0, solid ? halfDepth : 0];
  // A ring with elbow room, or the edge of a solid, starting in front.
  const ring = radius * Math.max(2, 0.45 * slots);
  const [x, depth] = [-sin((TAU * slot) / slots), cos((TAU * slot) / slots)];
  const edge = 1 / Math.max(Math.abs(x) / halfX, Math.abs(depth) / halfDepth);
  return [x * Math.max(ring, edge), depth * Math.max(ring, edge)];
}

/** Where the user of a slot stands, if nothing is in the way. */
export function slotPoint(
  kind: ObjectKind,
  at: Point,
  slot: number,
  radius: number,
  facing: number,
): Point {
  return beside(at, facing, ...standingOffset(kind, slot, radius));
}

/** Where the user of a slot sits or lies. In 3D, a slot that is spelled out gives its height too. */
export function seatPoint(
  kind: ObjectKind,
  at: Point,
  slot: number,
  radius: number,
  facing: number,
): Point {
  const seat = beside(at, facing, ...seatOffset(kind, slot, radius));
  const offset = typeof kind.slots === 'number' ? undefined : kind.slots[slot];
  return seat.length === 3 && offset?.length === 3 ? [seat[0], seat[1] + offset[1], seat[2]] : seat;
}
