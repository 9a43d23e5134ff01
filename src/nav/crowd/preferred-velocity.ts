import { cos, sin, TAU } from '../../core/math/scalar.js';
import type { Surface } from '../surface.js';
import { FIXED, LED, MOVING, type Columns } from './bodies.js';
import { ownClaim, settleClaim, unstickAngle } from './right-of-way.js';

/** Seconds over which frustration builds and fades. */
const TEMPER = 0.4;
/** Cosines and sines of the turns that one who yields tries, until no wall is in the way. */
const DODGES = [1, 0, 0.8, 0.6, 0.8, -0.6, 0.28, 0.96, 0.28, -0.96, -0.28, 0.96, -0.28, -0.96];

/**
 * The velocity that one agent would take if nothing were in its way. One that is held up bears
 * right, which breaks any symmetry, and one that is asked for room makes it.
 */
export class PreferredVelocity {
  x = 0;
  y = 0;
  /** Whether it is making room for another. */
  yields = false;
  /** Seconds on the crowd's clock. */
  time = 0;
  readonly #surface: Surface | undefined;
  readonly #responsiveness: number;
  /** The unit direction of the target, and the speed wanted in that direction. */
  #towardX = 0;
  #towardY = 0;
  #pace = 0;
  #left = 0;

  /** `responsiveness` is the top speeds gained or lost in a second. */
  constructor(surface: Surface | undefined, responsiveness: number) {
    this.#surface = surface;
    this.#responsiveness = responsiveness;
  }

  form(columns: Columns, id: number, near: Int32Array, total: number, seconds: number): void {
    if (columns.traits[id] & LED) return this.#obey(columns, id, seconds);
    this.#seek(columns, id, seconds);
    const crushed = columns.status[id] !== MOVING && this.#escape(columns, id, near, total);
    const own = crushed ? id * 1e-9 * columns.radius[id] : ownClaim(columns, id, this.#left);
    const whim = unstickAngle(columns, id, this.time);
    const asker = settleClaim(columns, id, whim < 1 ? Infinity : own, near, total);
    const { frustration, radius, push } = columns;
    push[2 * id] = this.#towardX;
    push[2 * id + 1] = this.#towardY;
    const closeness = Math.min(1, this.#left / (4 * radius[id]));
    // The tangent of the angle to the right: 45° for one who is getting nowhere.
    const turn = total > 1 ? frustration[id] * closeness : 0;
    const scale = this.#pace / Math.sqrt(1 + turn * turn);
    this.x = (this.#towardX - turn * this.#towardY) * scale;
    this.y = (this.#towardY + turn * this.#towardX) * scale;
    this.yields = false;
    if (asker >= 0) this.#makeRoom(columns, id, asker);
    else if (whim < 1) {
      this.x = cos(TAU * whim) * this.#pace;
      this.y = sin(TAU * whim) * this.#pace;
    }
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
    else stalled[id] = Math.max(0, stalled[id] + (next > 0.5 ? 1 : -2) * seconds);
  }

  /** Heads for the spot that a manoeuvre has given, and neither asks for room nor makes it. */
  #obey(columns: Columns, id: number, seconds: number): void {
    const { position, spot, speed, claim, hops } = columns;
    const dx = spot[2 * id] - position[2 * id];
    const dy = spot[2 * id + 1] - position[2 * id + 1];
    const time = Math.max(
      seconds,
      0.5 / this.#responsiveness,
      Math.sqrt(dx * dx + dy * dy) / speed[id] || 0,
    );
    this.x = dx / time;
    this.y = dy / time;
    this.#pace = this.#towardX = this.#towardY = hops[id] = 0;
    this.yields = false;
    claim[id] = Infinity;
    this.#ease(columns, id, seconds);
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

  /** Backs away from the asker and off its line, unless the agent is leaving already. */
  #makeRoom(columns: Columns, id: number, asker: number): void {
    const { position, push, speed, status } = columns;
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
    for (let at = 0; at < DODGES.length; at += 2) {
      const turn = side > 0 ? DODGES[at + 1] : -DODGES[at + 1];
      const x = (awayX * DODGES[at] - awayY * turn) / length;
      const y = (awayY * DODGES[at] + awayX * turn) / length;
      const free = !this.#surface || this.#surface.hasRoomToward(columns, id, x, y);
      if (free || !at) {
        this.x = (push[2 * id] = x) * speed[id];
        this.y = (push[2 * id + 1] = y) * speed[id];
      }
      if (free) break;
    }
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
