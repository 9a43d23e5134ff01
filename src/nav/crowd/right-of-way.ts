/**
 * The right of way. An agent that is held up asks those ahead for room: whoever has least left to
 * walk wins, and those who yield pass the request on. Winning shortens its route and lengthens
 * theirs, so a jam does not swing back and forth.
 */
import { hashUnit } from '../../core/math/hash.js';
import { FIXED, MOVING, type Columns } from './bodies.js';

/** The frustration at which an agent asks for room. */
const INSISTS = 0.3;
/** A request for room is passed on through at most this many agents. */
const MAX_HOPS = 8;
/** In radii of the two together: how near an agent must be to be asked for room. */
const ASKING_RANGE = 1.3;
/** In radii. Claims above this are of agents going back to their place of rest. */
const RETURNING = 1e7;
/** Seconds. An agent that is stuck for two such spells tries another way in some of the next. */
const SPELL = 2;
/** The share of those spells. */
const RELENTS = 0.25;

/** `left` is how far it has to walk, and ids break ties. One at rest must be well off its place. */
export function ownClaim({ status, radius }: Columns, id: number, left: number): number {
  if (status[id] === MOVING) return left + id * 1e-9 * radius[id];
  return left > 1.5 * radius[id] ? (RETURNING + id) * radius[id] : Infinity;
}

/** Settles the agent's claim. Returns the neighbour with a better one that needs its room, or −1. */
export function settleClaim(
  columns: Columns,
  id: number,
  own: number,
  near: Int32Array,
  total: number,
): number {
  const { position, radius, claim, claimant, hops, push, frustration, traits } = columns;
  let best = own;
  let asker = -1;
  for (let at = 0; at < total && !(traits[id] & FIXED); at++) {
    const other = near[at];
    if (!(claim[other] < best) || other === id || claimant[other] === id || hops[other] >= MAX_HOPS)
      continue;
    const dx = position[2 * id] - position[2 * other];
    const dy = position[2 * id + 1] - position[2 * other + 1];
    const both = radius[id] + radius[other];
    const ahead = dx * push[2 * other] + dy * push[2 * other + 1];
    if (dx * dx + dy * dy > ASKING_RANGE * ASKING_RANGE * both * both) continue;
    // One who yields may have to slide along a wall, so it asks those beside it too.
    if (ahead <= (hops[other] ? -0.4 * both : 0)) continue;
    best = claim[other];
    asker = other;
  }
  // A claim weakens a little as it is passed on, so that it cannot go round in a circle.
  claim[id] = asker >= 0 ? best + 1e-3 * radius[id] : frustration[id] > INSISTS ? own : Infinity;
  claimant[id] = asker >= 0 ? claimant[asker] : id;
  hops[id] = asker >= 0 ? hops[asker] + 1 : 0;
  return asker;
}

/** Below 1 while a stuck agent drops its claim and tries another way: then, that way in turns. */
export function unstickAngle({ stalled, status }: Columns, id: number, time: number): number {
  if (stalled[id] < 2 * SPELL || status[id] !== MOVING) return 1;
  return hashUnit(id, Math.floor(time / SPELL)) / RELENTS;
}
