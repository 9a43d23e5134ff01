/** Plans how one agent gets through those around it. */
import { hashUnit } from '../../../core/math/hash.js';
import { lerp } from '../../../core/math/scalar.js';
import type { Point } from '../../../core/options/schema.js';
import { distanceBetween, onGround } from '../../navigator.js';
import type { Lattice, Surface } from '../../surface.js';
import { FIXED, FREE, GHOST, LED, pointOf, type Bodies } from '../bodies.js';
import type { Routes } from '../routes.js';
import { membersOf, NO_MOVE, type Manoeuvre } from './manoeuvre.js';
import { planMoves } from './pebble-motion.js';
import { Roadmap } from './roadmap.js';
import { seat, type Body } from './seating.js';

/** Places in the roadmap, at the first attempt and the later ones. */
const EXTENTS = [200, 800, 3200];
/** In the leader's radii: the roadmap has room for the largest body that is this near. */
const NEAR = 12;
/** In radii, where the surface has no lattice of its own. It leaves room to move a place off a wall. */
const PITCH = 2.8;

function latticeFor(surface: Surface, at: Point, radius: number, attempt: number): Lattice {
  if (surface.latticeAt) return surface.latticeAt(at, radius);
  // Each attempt lays it elsewhere, since one that misses a narrow passage cannot use it.
  const [x, y] = onGround(at).map(
    (place, axis) => place + (attempt && hashUnit(axis, attempt) * PITCH * radius),
  );
  return { origin: [x, y], pitch: PITCH * radius, radius };
}

/** The node that is furthest along a route, and whether it is at the route's end. */
function furthestNode(roadmap: Roadmap, route: readonly Point[]): [node: number, isEnd: boolean] {
  const end = roadmap.nodeAt(route[route.length - 1]);
  if (end >= 0) return [end, true];
  let furthest = -1;
  for (let at = 1, samples = 2 * roadmap.points.length; at < route.length && samples > 0; at++) {
    const [from, to] = [route[at - 1], route[at]];
    const parts = Math.ceil(distanceBetween(from, to) / roadmap.pitch);
    for (let part = 1; part <= parts && samples-- > 0; part++) {
      const node = roadmap.nodeAt(
        from.map((start, axis) => lerp(start, to[axis], part / parts)) as unknown as Point,
      );
      if (node >= 0) furthest = node;
    }
  }
  return [furthest, false];
}

/**
 * `impossible` is certain as far as the roadmap can tell. `busy` means that another manoeuvre is in
 * the way. Later attempts look further.
 */
export function planManoeuvre(
  { columns, slots }: Bodies,
  surface: Surface,
  routes: Routes,
  leader: number,
  attempt: number,
): Manoeuvre | 'impossible' | 'busy' | 'unknown' {
  const { status, traits, radius, speed } = columns;
  const most = EXTENTS[Math.min(attempt, EXTENTS.length - 1)];
  const start = routes.placeOf('position', leader);
  const others = Array.from({ length: slots }, (_, id) => ({
    id,
    at: routes.placeOf('position', id),
    radius: radius[id],
  })).filter(({ id }) => id !== leader && status[id] !== FREE && !(traits[id] & GHOST));
  const isFirm = (id: number): boolean =>
    (traits[id] & FIXED) > 0 || !speed[id] || routes.isCrossing(id);
  // Every other attempt leaves larger bodies standing, in case the way is too narrow for them.
  const near =
    attempt % 2
      ? []
      : others.filter(
          ({ id, at }) => !isFirm(id) && distanceBetween(at, start) < NEAR * radius[leader],
        );
  const lattice = latticeFor(
    surface,
    start,
    near.reduce((largest, each) => Math.max(largest, each.radius), radius[leader]),
    attempt,
  );
  const stays = (id: number): boolean => isFirm(id) || radius[id] > lattice.radius;
  const obstacles = others.filter(
    ({ id, at }) => stays(id) && distanceBetween(at, start) < 2 * Math.sqrt(most) * lattice.pitch,
  );
  const roadmap = new Roadmap(surface, lattice, obstacles, start, most);
  const bodies: Body[] = [{ id: leader, at: start }, ...others.filter(({ id }) => !stays(id))]
    .map(({ id, at }) => ({ id, at, node: roadmap.nodeAt(at) }))
    .filter(({ node }) => node >= 0);
  const route = routes.pointsOf(leader);
  const [goal, isEnd] = furthestNode(roadmap, route);
  const seats = bodies[0]?.id === leader && goal >= 0 && seat(roadmap, bodies);
  if (!seats || (!isEnd && distanceBetween(start, roadmap.points[goal]) < 2 * lattice.pitch))
    return 'unknown';
  const moves = planMoves(roadmap.neighbours, seats, goal);
  const isCertain =
    (roadmap.isWhole || attempt >= EXTENTS.length - 1) &&
    obstacles.every(({ id }) => traits[id] & FIXED);
  if (typeof moves === 'string') return isCertain ? moves : 'unknown';
  const members = membersOf(roadmap, bodies, seats, moves);
  if (members.some(({ id }) => traits[id] & LED)) return 'busy';
  const made = moves.map(() => false);
  if (isEnd)
    members[0].stops.push({
      at: route[route.length - 1],
      move: made.push(false) - 1,
      after: NO_MOVE,
    });
  return {
    members,
    goal: pointOf(columns.goal, leader),
    pitch: lattice.pitch,
    made,
    isUnderWay: false,
    quiet: 0,
  };
}
