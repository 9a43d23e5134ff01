/**
 * Turns a plan on a roadmap into stops for bodies to walk to. They all go at once, except that each
 * waits for whoever had a place before it to leave: an action dependency graph (Hönig and others, 2019).
 */
import type { Point } from '../../../core/options/schema.js';
import { distanceBetween, onGround, type Point2 } from '../../navigator.js';
import type { Move } from './pebble-motion.js';
import type { Roadmap } from './roadmap.js';
import { wayTo, type Body } from './seating.js';

/** In pitches: those who stand this near to a place that will be used must keep still. */
export const KEEP_CLEAR = 1.7;
/** For a stop that waits for no move, or is none. */
export const NO_MOVE = -1;

export interface Stop {
  readonly at: Point;
  /** Which of the plan's moves it is. Those on the way to a body's first place are none. */
  readonly move: number;
  /** The move by which the last to have this place leaves it. */
  readonly after: number;
}

export interface Member {
  readonly id: number;
  /** The one that it is bound for, and then the rest. The last is never dropped. */
  readonly stops: Stop[];
}

export interface Manoeuvre {
  /** The leader comes first. */
  members: Member[];
  /** Where the leader was bound when this was planned. */
  readonly goal: Point2;
  readonly pitch: number;
  readonly made: boolean[];
  /** Whether everyone has come to a first place, so that the moves can start. */
  isUnderWay: boolean;
  /** Seconds since anyone reached a stop. */
  quiet: number;
}

/** The bodies that have a part in a plan, or must keep out of its way. The leader is the first body. */
export function membersOf(
  roadmap: Roadmap,
  bodies: readonly Body[],
  seats: readonly number[],
  moves: readonly Move[],
): Member[] {
  const { points, pitch } = roadmap;
  const members = bodies.map((body, index): Member => ({
    id: body.id,
    stops: wayTo(roadmap, body, seats[index]).map((node) => ({
      at: points[node],
      move: NO_MOVE,
      after: NO_MOVE,
    })),
  }));
  const places = [...seats];
  const leftBy = new Map<number, number>();
  const used = new Set([seats[0]]);
  moves.forEach(([body, to], move) => {
    members[body].stops.push({ at: points[to], move, after: leftBy.get(to) ?? NO_MOVE });
    leftBy.set(places[body], move);
    used.add(places[body]).add((places[body] = to));
  });
  const isInTheWay = (index: number): boolean =>
    used.has(seats[index]) ||
    [...used].some((node) => distanceBetween(bodies[index].at, points[node]) < KEEP_CLEAR * pitch);
  // One who must move along to find a place may need another to do so.
  const chosen = new Set<number>();
  for (let before = -1; before < chosen.size;) {
    before = chosen.size;
    bodies.forEach(({ node }, index) => {
      if (chosen.has(index) || !isInTheWay(index)) return;
      chosen.add(index);
      if (seats[index] !== node) used.add(seats[index]);
    });
  }
  return members.filter((_, index) => chosen.has(index));
}

/** Moves a member on to its next stop if it has reached this one and may. Returns whether it did. */
export function advance(manoeuvre: Manoeuvre, { stops }: Member, position: Point2): boolean {
  const { made, pitch } = manoeuvre;
  const [stop, next] = stops;
  const left = distanceBetween(position, onGround(stop.at)) / pitch;
  // The next may follow as soon as the place behind is well clear.
  if (left < 0.4 && stop.move !== NO_MOVE) made[stop.move] = true;
  if (stops.length < 2 || left > (next.move === NO_MOVE ? 0.4 : 0.15)) return false;
  if (
    next.move !== NO_MOVE &&
    !(manoeuvre.isUnderWay && (next.after === NO_MOVE || made[next.after]))
  )
    return false;
  stops.shift();
  return true;
}
