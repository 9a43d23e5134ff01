/** How a boid moves while it lands, rests and leaves. It stands in for the kernel's steering. */
import { clamp, cos, hypot, sin, TAU, atan2 } from '../../core/math/scalar.js';
import {
  add,
  length,
  scaled,
  setVec3,
  subtract,
  unit,
  vec3,
  vectorAt,
} from '../../core/math/vec3.js';
import type { Vec3, Vec3Out } from '../../core/math/vec3.js';
import type { Twin } from '../kernel/scalar/step.js';
import { Boid, Plan, TRACE } from '../kernel/layout.js';
import type { Settings } from '../settings.js';
import { upIn } from './spots.js';
import type { Stay } from './stay.js';

/** In sight radii: how far from its spot a boid breaks off from the flock. */
export const APPROACH = 4;
/** How much of the level distance it aims above the spot, so that it drops on to it. */
const ARC = 0.3;
/** Seconds. */
const STOPPING = 0.35;
const LAUNCH = 0.14;
const TURNING = 0.12;
/** Of the top speed: below this, a boid that rests where it is has stopped. */
const STOPPED = 0.02;

/** The unit vector at a level angle. */
export function facing(yaw: number, dimensions: 2 | 3, out: Vec3Out = vec3()): Vec3 {
  return dimensions === 2
    ? setVec3(out, cos(yaw), sin(yaw), 0)
    : setVec3(out, cos(yaw), 0, sin(yaw));
}

/** The shortest turn that comes to the same as this one. */
export const shortest = (angle: number): number => angle - TAU * Math.round(angle / TAU);

export class Flight {
  readonly #twin: Twin;
  readonly #position = vec3();
  readonly #velocity = vec3();
  readonly #way = vec3();

  constructor(twin: Twin) {
    this.#twin = twin;
  }

  /** The way from a record to a point, on the axes along which the boid steers. */
  wayTo(record: number, point: Vec3): Vec3 {
    const { floats } = this.#twin.body.heap;
    const way = this.#way;
    for (let axis = 0; axis < 3; axis++)
      way[axis] = (point[axis] - floats[record + axis]) * floats[Plan.Aim + axis];
    return way;
  }

  /** Steps a boid from the record `from` into `to`. Returns whether it has come to a stop. */
  land(stay: Stay, from: number, to: number, settings: Settings, seconds: number): boolean {
    const { speed, radius, dimensions } = settings;
    const velocity = this.#load(from);
    const pace = length(velocity);
    if (hypot(velocity[0], velocity[dimensions - 1]) > STOPPED * speed[1])
      stay.yaw +=
        shortest(atan2(velocity[dimensions - 1], velocity[0]) - stay.yaw) * (1 - stay.hold * 0.9);
    if (!stay.spot) {
      scaled(velocity, STOPPING / (STOPPING + seconds), velocity);
      stay.hold = Math.max(stay.hold, clamp(1 - (4 * pace) / speed[1], 0, 1));
      this.#move(from, to, settings, seconds);
      return pace <= STOPPED * speed[1];
    }
    const way = this.wayTo(from, stay.spot.at);
    const gap = length(way);
    const share = gap / (APPROACH * radius);
    stay.hold = Math.max(stay.hold, clamp(1.1 - 4 * share, 0, 1));
    const arrives = gap <= 1.5 * pace * seconds || gap < radius / 500;
    if (arrives) scaled(way, 1 / seconds, velocity);
    else {
      // Steady braking brings it to the spot at no speed, and it steers harder as it nears.
      const wanted = ((speed[0] + speed[1]) / 2) * Math.sqrt(Math.min(1, share));
      const aim = unit(add(way, upIn(dimensions), ARC * hypot(way[0], way[2])));
      const pull = Math.min(1, seconds * (2 + (4 * pace) / gap));
      const change = subtract(scaled(aim, wanted), velocity);
      const most = (seconds * speed[1] * speed[1]) / radius;
      add(velocity, change, Math.min(pull, most / (length(change) || 1)), velocity);
    }
    this.#move(from, to, settings, seconds, true);
    return arrives && length(this.wayTo(to, stay.spot.at)) < radius / 20;
  }

  /** Returns whether something pushed it, which it checks only if `mayBePushed`. */
  sit(
    stay: Stay,
    from: number,
    to: number,
    settings: Settings,
    seconds: number,
    mayBePushed: boolean,
  ): boolean {
    const { heap } = this.#twin.body;
    const { floats } = heap;
    stay.yaw += (shortest(stay.wantedYaw - stay.yaw) * seconds) / (seconds + TURNING);
    if (mayBePushed) {
      this.#load(from).fill(0);
      this.#move(from, to, settings, seconds);
      const shift = subtract(vectorAt(floats, to), this.#position);
      if (length(shift) > settings.radius / 1000) return true;
    }
    const [x, y, z] = facing(stay.yaw, settings.dimensions, this.#way);
    const trace = settings.speed[0] * TRACE;
    floats.copyWithin(to, from, from + 3);
    floats[to + Boid.Bank] = 0;
    heap.setVector(to + Boid.Velocity, x * trace + 0, y * trace + 0, z * trace + 0);
    return false;
  }

  /** Gathers speed along `stay.away`. */
  leave(stay: Stay, from: number, to: number, settings: Settings, seconds: number): void {
    const [least, top] = settings.speed;
    const velocity = this.#load(from);
    const wanted = scaled(stay.away, stay.cause ? top : (least + top) / 2);
    add(velocity, subtract(wanted, velocity), seconds / (seconds + LAUNCH), velocity);
    this.#move(from, to, settings, seconds);
  }

  #load(record: number): Vec3Out {
    const { floats } = this.#twin.body.heap;
    vectorAt(floats, record, this.#position);
    vectorAt(floats, record + Boid.Velocity, this.#velocity);
    return this.#velocity;
  }

  /** Every move goes through the kernel's own test of contact. A spot may lie outside the box. */
  #move(from: number, to: number, { edge }: Settings, seconds: number, toSpot = false): void {
    const { floats } = this.#twin.body.heap;
    const end = add(this.#position, this.#velocity, seconds);
    const held = end.map((value, axis) => {
      const [start, low, high] = [
        this.#position[axis],
        floats[Plan.Low + axis],
        floats[Plan.High + axis],
      ];
      const isFenced = edge === 'turn' && !toSpot && start >= low && start <= high;
      return isFenced ? clamp(value, low, high) : value;
    });
    this.#twin.carry(from, to, held, this.#velocity, TURNING / (TURNING + seconds));
  }
}
