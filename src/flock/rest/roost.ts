/**
 * Landing, resting and leaving: a state machine for each boid. It decides before the kernel's step,
 * and afterwards moves the boids that are not with the flock. Written once, it serves every kernel.
 */
import type { Random } from '../../core/math/random.js';
import { TAU } from '../../core/math/scalar.js';
import {
  add,
  distance,
  length,
  scaled,
  subtract,
  unit,
  vectorAt,
  ZERO,
  type Vec3,
} from '../../core/math/vec3.js';
import type { SystemEvent } from '../../core/sim/system.js';
import { forEachInCube } from '../grid.js';
import type { Twin } from '../kernel/scalar/step.js';
import { Boid, Plan } from '../kernel/layout.js';
import { triple } from '../obstacle-shape.js';
import type { Tick } from '../part.js';
import type { Population } from '../population.js';
import { Probe } from '../probe.js';
import type { World } from '../world.js';
import { APPROACH, facing, Flight, shortest } from './flight.js';
import type { RestSettings } from './settings.js';
import { layOutSpots, upIn, type Spot } from './spots.js';
import { CAUSES, Stage, Stay, type Cause } from './stay.js';

/**
 * A boid came to rest, and `name` is its perch's or `here`; or it left, and `name` is why:
 * `restless`, `startled` or `alarmed`.
 */
export interface RestEvent extends SystemEvent {
  readonly type: 'land' | 'takeoff';
  /** The boid's id. */
  readonly index: number;
}

export type RestReport = (type: RestEvent['type'], name: string, id: number) => void;

/** Free spots that a boid compares. */
const CHOICES = 5;
/** Birds prefer a wire or a ridge: a place on a line counts as this share of its distance. */
const LINE_COST = 0.3;
/** In budgets: the pull of a claimed spot, which drowns other goals. */
const HOMING = 3;
/** Seconds from a neighbour's start to a boid's own, besides the time that the alarm travels. */
const REACTION = [0.04, 0.14] as const;
/** Seconds. */
const LEAVING = 0.4;
const FOLDING = 0.3;
const UNFOLDING = 0.08;
const FIDGET = [0.8, 5] as const;

export class Roost {
  /** In the order of the ids. */
  stays: Stay[] = [];
  readonly #population: Population;
  readonly #twin: Twin;
  readonly #random: Random;
  readonly #probe: Probe;
  readonly #flight: Flight;
  #world!: World;
  #rest!: RestSettings;
  #spots: readonly Spot[] = [];
  /** What the spots were laid out from. */
  #basis: readonly unknown[] = [];
  #age = 0;

  constructor(population: Population, twin: Twin, random: Random) {
    this.#population = population;
    this.#twin = twin;
    this.#random = random;
    this.#probe = new Probe(population.heap);
    this.#flight = new Flight(twin);
  }

  /**
   * Takes up a world whose solids are ready, and any boids that are new. Returns how many boids lost
   * their spots, and so leave.
   */
  adapt(world: World, rest: RestSettings, age: number): number {
    const { settings } = world;
    [this.#world, this.#rest, this.#age] = [world, rest, age];
    while (this.stays.length < this.#population.count) {
      const until = age + this.#random.between(0, rest.after[1]);
      this.stays.push(Object.assign(new Stay(), { until }));
    }
    const basis = [settings.given.perches, world.list, rest.spacing, rest.lift];
    if (basis.every((each, index) => each === this.#basis[index])) return 0;
    this.#basis = basis;
    this.#spots = layOutSpots(settings, rest, this.#probe);
    const byPlace = new Map(this.#spots.map((spot) => [String(spot.at), spot]));
    this.#spots = [...byPlace.values()];
    let lost = 0;
    for (const stay of this.stays) {
      if (!stay.spot) continue;
      stay.spot = byPlace.get(String(stay.spot.at));
      if (stay.spot) stay.spot.isTaken = true;
      else if (stay.stage !== Stage.Resting) this.#moveOn(stay, 1);
      else [stay.until, lost] = [age, lost + 1];
    }
    return lost;
  }

  /** Closes the gaps that removed boids left. `ids` are those from before. */
  closeUp(ids: Int32Array): void {
    this.stays = this.stays.filter((stay, index) => {
      const remains = this.#population.recordOf(ids[index]) !== 0;
      if (!remains) this.#release(stay);
      return remains;
    });
  }

  /** Frightens the boid of a record from a point, or from nowhere, as of the next step. */
  startle(record: number, from: Vec3 | undefined): void {
    const stay = this.#stayOf(record);
    const away = from ? scaled(this.#flight.wayTo(record, from), -1) : ZERO;
    this.#frighten(stay, 'startled', this.#age + this.#random.between(0, REACTION[1]), away);
  }

  /** Before the kernel's step, with the boids sorted into their grid. */
  decide({ age }: Tick, report: RestReport): void {
    const { sorted, count } = this.#population;
    this.#age = age;
    for (let record = sorted; record < sorted + count * Boid.Words; record += Boid.Words) {
      const stay = this.#stayOf(record);
      const isDue = age >= stay.until;
      if (stay.stage === Stage.Moving) {
        if (isDue) this.#claim(stay, record);
      } else if (stay.stage === Stage.Leaving) {
        if (isDue) this.#moveOn(stay, this.#random.between(...this.#rest.after));
      } else {
        const threat = this.#twin.threatTo(record);
        if (threat) this.#frighten(stay, 'startled', age, [threat.x, threat.y, threat.z]);
        const isFrightened = stay.alarmAt >= 0 && age >= stay.alarmAt;
        if (isFrightened || isDue) this.#leave(stay, record, isFrightened, report);
        else if (stay.stage === Stage.Homing) this.#home(stay, record);
        else if (stay.stage === Stage.Resting && age >= stay.turnAt) this.#fidget(stay);
      }
    }
  }

  /** After the kernel's step, whose result it replaces for the boids that are not with the flock. */
  move({ seconds }: Tick, report: RestReport): void {
    const { sorted, records, count } = this.#population;
    const { settings, isRestless } = this.#world;
    for (let word = 0; word < count * Boid.Words; word += Boid.Words) {
      const [from, to] = [sorted + word, records + word];
      const stay = this.#stayOf(from);
      if (stay.stage === Stage.Resting) {
        stay.hold = Math.min(1, stay.hold + seconds / FOLDING);
        stay.settled = Math.min(1, stay.settled + seconds / FOLDING);
        if (this.#flight.sit(stay, from, to, settings, seconds, isRestless))
          this.#frighten(stay, 'startled', this.#age, ZERO);
        continue;
      }
      stay.settled = Math.max(0, stay.settled - seconds / UNFOLDING);
      if (stay.stage !== Stage.Landing) stay.hold = Math.max(0, stay.hold - seconds / FOLDING);
      else if (this.#flight.land(stay, from, to, settings, seconds)) this.#settle(stay, to, report);
      if (stay.stage === Stage.Leaving) this.#flight.leave(stay, from, to, settings, seconds);
    }
  }

  #stayOf(record: number): Stay {
    return this.stays[this.#population.heap.ints[record + Boid.Index]];
  }

  #idOf(record: number): number {
    return this.#population.idAt(this.#population.heap.ints[record + Boid.Index]);
  }

  #enter(stay: Stay, stage: Stage, seconds: number): void {
    stay.stage = stage;
    stay.until = this.#age + seconds;
  }

  #release(stay: Stay): void {
    if (stay.spot) stay.spot.isTaken = false;
    stay.spot = undefined;
    stay.alarmAt = -1;
  }

  #moveOn(stay: Stay, seconds: number): void {
    this.#release(stay);
    this.#enter(stay, Stage.Moving, seconds);
  }

  /** Seconds in which a boid should easily go a distance. */
  #allowance(far: number): number {
    return 4 + (6 * far) / Math.max(1e-6, this.#world.settings.speed[1]);
  }

  /** Takes the nearest of a few free spots, or tries again soon. */
  #claim(stay: Stay, record: number): void {
    stay.until = this.#age + this.#random.between(0.5, 2);
    if (this.#twin.threatTo(record)) return;
    if (this.#rest.anywhere) return this.#enter(stay, Stage.Landing, this.#allowance(0));
    const spots = this.#spots;
    const position = vectorAt(this.#population.heap.floats, record);
    const costOf = ({ at, yaw }: Spot): number =>
      distance(at, position) * (yaw === undefined ? 1 : LINE_COST);
    let best: Spot | undefined;
    for (let left = spots.length && CHOICES; left > 0; left--) {
      const spot = spots[this.#random.whole(0, spots.length - 1)];
      const isNearer = !best || costOf(spot) < costOf(best);
      if (!spot.isTaken && isNearer && this.#isOpen(spot, position)) best = spot;
    }
    if (!best) return;
    best.isTaken = true;
    stay.spot = best;
    this.#enter(stay, Stage.Homing, this.#allowance(distance(best.at, position)));
  }

  /** Not within a solid, nor under a roof that the boid is outside. */
  #isOpen({ at }: Spot, from: Vec3): boolean {
    const { clearance, radius, dimensions } = this.#world.settings;
    const skyward = scaled(upIn(dimensions), 1000 * radius);
    if (this.#probe.distance(at, clearance) < clearance / 60) return false;
    return !this.#probe.meetsBack(at, skyward) || this.#probe.meetsBack(from, skyward);
  }

  /** Pulls toward a point above the spot, until the way down is short and clear. */
  #home(stay: Stay, record: number): void {
    const { floats, ints } = this.#population.heap;
    const { radius, dimensions } = this.#world.settings;
    const { at } = stay.spot as Spot;
    const position = vectorAt(floats, record);
    const way = this.#flight.wayTo(record, at);
    if (length(way) < APPROACH * radius && this.#probe.sees(position, add(position, way)))
      return this.#enter(stay, Stage.Landing, this.#allowance(APPROACH * radius));
    const pull = unit(add(way, upIn(dimensions), 1.5 * radius));
    const request = ints[Plan.Extra] + 3 * ints[record + Boid.Index];
    for (let axis = 0; axis < 3; axis++) floats[request + axis] += HOMING * pull[axis];
  }

  #settle(stay: Stay, record: number, report: RestReport): void {
    this.#enter(stay, Stage.Resting, this.#random.between(...this.#rest.seconds));
    this.#fidget(stay);
    report('land', stay.spot?.name ?? 'here', this.#idOf(record));
  }

  /** Looks another way. On a line it stays square to that, and now and then turns about. */
  #fidget(stay: Stay): void {
    const random = this.#random;
    const square = stay.spot?.yaw;
    stay.turnAt = this.#age + random.between(...FIDGET);
    stay.wantedYaw = stay.yaw + random.between(-0.5, 0.5);
    if (square === undefined) return;
    const isAbout = Math.abs(shortest(stay.yaw - square)) > TAU / 4 !== random.chance(0.08);
    stay.wantedYaw = square + (isAbout ? TAU / 2 : 0) + random.between(-0.3, 0.3);
  }

  /** The earliest fright counts. */
  #frighten(stay: Stay, cause: Cause, at: number, away: Vec3): void {
    const isMoving = stay.stage === Stage.Moving || stay.stage === Stage.Leaving;
    if (isMoving || (stay.alarmAt >= 0 && stay.alarmAt <= at)) return;
    stay.alarmAt = at;
    stay.cause = CAUSES.indexOf(cause);
    unit(away, ZERO, stay.away);
  }

  #leave(stay: Stay, record: number, isFrightened: boolean, report: RestReport): void {
    const { stage, spot } = stay;
    const { dimensions, ground } = this.#world.settings;
    if (!isFrightened) stay.cause = 0;
    if (stage === Stage.Homing)
      return this.#moveOn(stay, isFrightened ? this.#random.between(...this.#rest.after) : 1);
    if (stage === Stage.Resting) report('takeoff', CAUSES[stay.cause], this.#idOf(record));
    if (isFrightened) this.#spreadAlarm(record, stay.away);
    const scatter = facing(this.#random.between(0, TAU), dimensions);
    const ahead = add(facing(stay.yaw, dimensions), scatter, 0.4);
    const [x, y, z] = add(ahead, stay.away, isFrightened ? 1.8 : 0);
    // From a perch it goes up, even if the danger is above.
    const lifted = add(unit([x, 0, z]), upIn(dimensions), this.#random.between(0.4, 1.1));
    unit(spot && !ground ? lifted : [x, ground ? 0 : y, z], ZERO, stay.away);
    this.#release(stay);
    this.#enter(stay, Stage.Leaving, LEAVING);
  }

  /** The alarm travels at three times the top speed, and each neighbour takes a moment more. */
  #spreadAlarm(record: number, away: Vec3): void {
    const { heap } = this.#population;
    const { speed, dimensions } = this.#world.settings;
    const { alarm } = this.#rest;
    const centre = vectorAt(heap.floats, record);
    const reach = triple((axis) => (axis < dimensions ? alarm : Infinity));
    forEachInCube(heap, Plan.Grid, centre, reach, (other) => {
      const stay = this.#stayOf(other);
      if (other === record || stay.stage === Stage.Moving || stay.stage === Stage.Leaving) return;
      const way = this.#flight.wayTo(other, centre);
      if (!(length(way) < alarm)) return;
      const delay = this.#random.between(...REACTION) + length(way) / (3 * speed[1] || 1);
      this.#frighten(stay, 'alarmed', this.#age + delay, subtract(away, scaled(unit(way), 0.5)));
    });
  }
}
