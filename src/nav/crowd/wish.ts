import { FIXED, MOVING, type Columns } from './bodies.js';

/** Seconds over which frustration builds and fades. */
const TEMPER = 0.4;
/** The frustration at which an agent asks for room. */
const INSISTS = 0.3;
/** A request for room is passed on through at most this many agents. */
const MOST_HOPS = 8;
/** In radii of the two together: how near an agent must be to be asked for room. */
const ASKING_RANGE = 1.3;
/** In radii. Claims above this are of agents going back to their place of rest. */
const RETURNING = 1e7;

/**
 * The velocity that one agent would take if nothing were in its way. Two habits get a crowd through
 * what avoidance alone cannot. An agent that is held up bears right, which breaks any symmetry. And
 * it asks those ahead for room: whoever has least left to walk wins, and those who yield pass the
 * request on. Winning shortens its route and lengthens theirs, so a jam never swings back and forth.
 */
export class Wish {
  x = 0;
  y = 0;
  /** Whether it is making room for another. */
  yields = false;
  readonly #responsiveness: number;
  /** The unit direction of the target, and the speed wanted in that direction. */
  #towardX = 0;
  #towardY = 0;
  #pace = 0;
  #left = 0;

  /** `responsiveness` is the top speeds gained or lost in a second. */
  constructor(responsiveness: number) {
    this.#responsiveness = responsiveness;
  }

  form(columns: Columns, id: number, near: Int32Array, total: number, seconds: number): void {
    this.#seek(columns, id, seconds);
    const crushed = columns.status[id] !== MOVING && this.#escape(columns, id, near, total);
    const own = crushed ? id * 1e-9 * columns.radius[id] : this.#ownClaim(columns, id);
    const asker = this.#findAsker(columns, id, own, near, total);
    const { frustration, radius } = columns;
    const closeness = Math.min(1, this.#left / (4 * radius[id]));
    // The tangent of the angle to the right: 45° for one who is getting nowhere.
    const turn = total > 1 ? frustration[id] * closeness : 0;
    const scale = this.#pace / Math.sqrt(1 + turn * turn);
    this.x = (this.#towardX - turn * this.#towardY) * scale;
    this.y = (this.#towardY + turn * this.#towardX) * scale;
    this.yields = false;
    if (asker >= 0) this.#makeRoom(columns, id, asker);
    if (this.yields || closeness > 0.5) this.#ease(columns, id, seconds);
  }

  /** Takes in the velocity that the agent was allowed. */
  reflect(columns: Columns, id: number, got: Float64Array, seconds: number): void {
    const { frustration, stalled, status } = columns;
    const wanted = this.x * this.x + this.y * this.y;
    const share = wanted > 1e-12 ? (got[0] * this.x + got[1] * this.y) / wanted : 1;
    const made = got[0] * this.#towardX + got[1] * this.#towardY;
    const gained = this.#pace > 1e-6 ? Math.min(share, made / this.#pace + 0.2) : 1;
    const denied = Math.min(1, Math.max(0, 1 - gained));
    const next = frustration[id] + (denied - frustration[id]) * Math.min(1, seconds / TEMPER);
    frustration[id] = next < 1e-6 ? 0 : next;
    if (status[id] !== MOVING) stalled[id] = this.#pace > 0 ? stalled[id] + seconds : 0;
    else stalled[id] = Math.max(0, stalled[id] + (next > 0.5 ? seconds : -seconds));
  }

  /** Slows in time to stop at the end of the route, and never steps past the target. */
  #seek(columns: Columns, id: number, seconds: number): void {
    const { position, velocity, target, beyond, speed, status } = columns;
    const dx = target[2 * id] - position[2 * id];
    const dy = target[2 * id + 1] - position[2 * id + 1];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const far = distance > 1e-9 * columns.radius[id];
    const acceleration = this.#responsiveness * speed[id];
    const top = status[id] === MOVING ? speed[id] : speed[id] / 2;
    this.#left = distance + beyond[id];
    this.#towardX = far ? dx / distance : 0;
    this.#towardY = far ? dy / distance : 0;
    this.#pace = far ? Math.min(top, Math.sqrt(acceleration * this.#left), distance / seconds) : 0;
    if (this.#left > 2 * columns.radius[id]) return;
    const now = Math.sqrt(
      velocity[2 * id] * velocity[2 * id] + velocity[2 * id + 1] * velocity[2 * id + 1],
    );
    this.#pace = Math.min(this.#pace, now + acceleration * seconds);
  }

  /** If the agent was put on top of others, gives up its place and heads away from them. */
  #escape(columns: Columns, id: number, near: Int32Array, total: number): boolean {
    const { position, radius, speed, target, traits } = columns;
    let awayX = 0;
    let awayY = 0;
    for (let at = 0; at < total; at++) {
      const dx = position[2 * id] - position[2 * near[at]];
      const dy = position[2 * id + 1] - position[2 * near[at] + 1];
      const both = radius[id] + radius[near[at]];
      if (dx * dx + dy * dy > 0.99 * both * both) continue;
      awayX += dx;
      awayY += dy;
    }
    const length = Math.sqrt(awayX * awayX + awayY * awayY);
    if (length === 0 || traits[id] & FIXED) return false;
    this.#towardX = awayX / length;
    this.#towardY = awayY / length;
    this.#pace = speed[id] / 2;
    target[2 * id] = position[2 * id];
    target[2 * id + 1] = position[2 * id + 1];
    return true;
  }

  /** Ids break ties. An agent at rest has no claim until it is pushed well off its place. */
  #ownClaim({ status, radius }: Columns, id: number): number {
    if (status[id] === MOVING) return this.#left + id * 1e-9 * radius[id];
    return this.#left > 1.5 * radius[id] ? (RETURNING + id) * radius[id] : Infinity;
  }

  /** Settles the agent's claim. Returns the neighbour with a better one that needs its room, or −1. */
  #findAsker(columns: Columns, id: number, own: number, near: Int32Array, total: number): number {
    const { position, radius, claim, hops, push, frustration, traits } = columns;
    let best = own;
    let asker = -1;
    for (let at = 0; at < total && !(traits[id] & FIXED); at++) {
      const other = near[at];
      if (!(claim[other] < best) || other === id || hops[other] >= MOST_HOPS) continue;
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
    hops[id] = asker >= 0 ? hops[asker] + 1 : 0;
    push[2 * id] = this.#towardX;
    push[2 * id + 1] = this.#towardY;
    return asker;
  }

  /** Backs away from the asker and off its line, unless the agent is leaving already. */
  #makeRoom({ position, push, speed, status }: Columns, id: number, asker: number): void {
    const alongX = push[2 * asker];
    const alongY = push[2 * asker + 1];
    const dx = position[2 * id] - position[2 * asker];
    const dy = position[2 * id + 1] - position[2 * asker + 1];
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (status[id] === MOVING && this.#towardX * dx + this.#towardY * dy > 0.5 * distance) return;
    const side = alongX * dy - alongY * dx > 0 ? 0.5 : -0.5;
    const awayX = dx / distance - side * alongY;
    const awayY = dy / distance + side * alongX;
    const length = Math.sqrt(awayX * awayX + awayY * awayY);
    this.x = (push[2 * id] = awayX / length) * speed[id];
    this.y = (push[2 * id + 1] = awayY / length) * speed[id];
    this.yields = true;
  }

  /** Limits the change from the present velocity. */
  #ease({ velocity, speed }: Columns, id: number, seconds: number): void {
    const dx = this.x - velocity[2 * id];
    const dy = this.y - velocity[2 * id + 1];
    const most = this.#responsiveness * speed[id] * seconds;
    if (dx * dx + dy * dy <= most * most) return;
    const share = most / Math.sqrt(dx * dx + dy * dy);
    this.x = velocity[2 * id] + dx * share;
    this.y = velocity[2 * id + 1] + dy * share;
  }
}
