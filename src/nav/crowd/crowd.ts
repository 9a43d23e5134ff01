import type { Figures, Look, Shape } from '../../core/draw/drawing.js';
import { AstirError, quote } from '../../core/error.js';
import { resizeFigures } from '../../core/draw/figures.js';
import { checkLimit } from '../../core/options/limits.js';
import { hypot, lerp } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Point } from '../../core/options/schema.js';
import type { Restoring } from '../../core/sim/restoring.js';
import { type EventOf, Simulation, type Migration } from '../../core/sim/simulation.js';
import type { Channel } from '../../core/sim/system.js';
import type { Grid } from '../grid/grid.js';
import { rescalingBetween, UNSCALED } from '../grid/saved-grid.js';
import { GridSurface } from '../grid/surface.js';
import type { NavMesh } from '../mesh/mesh.js';
import { onGround, type PathStatus, type Point2 } from '../navigator.js';
import { checkRadius, type Passage, type Surface } from '../surface.js';
import { giveUp, squareBetween } from './arrival.js';
import { ARRIVED, BLOCKED, Bodies, FIXED, FREE, GHOST, IDLE, LED, MOVING } from './bodies.js';
import {
  OWN_RADIUS,
  OWN_SPEED,
  pointOf,
  rescaleBodies,
  setPlace,
  setPoint,
  type Columns,
} from './bodies.js';
import { Jams } from './jams/jams.js';
import { parseAgent, parseChanges, parseCrowdOptions, parseGoTo } from './options.js';
import type { CrowdAgentChanges, CrowdAgentOptions, CrowdOptions } from './options.js';
import type { CrowdSettings, GoToOptions } from './options.js';
import { Passages } from './passages.js';
import { Places3d } from './places-3d.js';
import { Rerouting } from './rerouting.js';
import { Routes } from './routes.js';
import type { CrowdState } from './state.js';
import { Steering } from './steering.js';
import { crowdFromVersion1, type CrowdStateV1 } from './version-1.js';

/** `blocked` has no route at present. It tries again when the ground changes. */
export type CrowdStatus = 'idle' | 'moving' | 'arrived' | 'blocked';

export interface CrowdEvent {
  readonly time: number;
  readonly type: 'arrive' | 'blocked' | Passage['type'];
  /** The agent's new status; or the link that it starts to cross, or the door that it starts to open. */
  readonly name: string;
  /** The agent's id. */
  readonly index: number;
}

export interface CrowdPassage extends Pick<Passage, 'type' | 'name' | 'clip'> {
  /** From 0 to 1. */
  readonly progress: number;
  /** Seconds since it began. */
  readonly elapsed: number;
}

const STATUS_NAMES = ['idle', 'idle', 'moving', 'arrived', 'blocked'] as const;
/** Seconds between looks at each agent's route. */
const REVIEW_PERIOD = 0.25;

/** Agents that walk to their goals round walls and each other, without ever overlapping. */
export class Crowd<P extends Point = Point2> extends Simulation<unknown, CrowdEvent> {
  readonly grid: Grid | undefined;
  readonly mesh: NavMesh | undefined;
  readonly look: Look;
  protected override readonly stateMigrations: readonly Migration[] = [
    (state: CrowdStateV1): CrowdState => crowdFromVersion1(state, this.#settings, this.grid),
  ];
  readonly #settings: CrowdSettings;
  readonly #surface: Surface | undefined;
  readonly #bodies = new Bodies();
  readonly #routes: Routes;
  readonly #steering: Steering;
  readonly #rerouting: Rerouting | undefined;
  readonly #jams: Jams | undefined;
  readonly #passages: Passages | undefined;
  readonly #places3d: Places3d | undefined;
  #groundVersion: number | undefined;
  /** Agents blocked since the last step. The next one says so, when their ids are known. */
  #unannounced = new Set<number>();
  /** Ids given out since the last step. Any of its events that names one is of an earlier agent. */
  readonly #reissued = new Set<number>();
  /** The event that listeners are being told of, and whether it was stale when its turn came. */
  #telling: readonly [event: CrowdEvent, isStale: boolean] | undefined;

  /** @internal */
  constructor(settings: CrowdSettings) {
    super('crowd', settings.stepsPerSecond);
    const { grid, mesh, acceleration, speed, radius } = (this.#settings = settings);
    this.grid = grid;
    this.mesh = mesh;
    this.look = { shape: 'dot', color: '#e8a33d', size: 2 * radius };
    const surface = (this.#surface = grid ? new GridSurface(grid) : mesh?.surface) as
      Surface | undefined;
    this.#groundVersion = surface?.version;
    this.#places3d = mesh && new Places3d();
    this.#passages =
      surface?.passageways &&
      new Passages(this.#bodies, surface, surface.passageways, (index, { type, name }) =>
        this.emit({ time: this.time, type, name, index }),
      );
    this.#routes = new Routes(this.#bodies, surface, this.#passages);
    this.#steering = new Steering(surface, acceleration ? acceleration / speed : 5);
    this.#rerouting = surface && new Rerouting(this.#bodies, surface, this.#routes);
    this.#jams = surface && new Jams(this.#bodies, surface, this.#routes, this.#steering);
  }

  /** How many agents there are. */
  get count(): number {
    return this.#bodies.count;
  }

  /** @internal */
  get columns(): Columns {
    return this.#bodies.columns;
  }

  /** A point for each id, after the last step. `add` and `restore` may replace the array. */
  get positions(): Float64Array {
    return this.#places3d?.positions ?? this.columns.position;
  }

  /** As `positions`, before the last step. */
  get previous(): Float64Array {
    return this.#places3d?.previous ?? this.columns.previous;
  }

  /** As `positions`, in world units a second. */
  get velocities(): Float64Array {
    return this.#places3d?.velocities ?? this.columns.velocity;
  }

  /** Returns the new agent's id: the lowest that is not in use. */
  add(options: CrowdAgentOptions): number {
    this.checkLive();
    const { radius, speed, limits } = this.#settings;
    const agent = parseAgent(options);
    checkRadius(agent.radius ?? 0, this.mesh);
    checkLimit('agents', this.count + 1, 'agents', limits);
    const id = this.#bodies.add();
    this.#reissued.add(id);
    this.#bodies.columns.radius[id] = radius;
    this.#bodies.columns.speed[id] = speed;
    this.#change(id, agent);
    if (agent.goal) this.goTo(id, agent.goal);
    else this.stop(id);
    return id;
  }

  remove(id: number): void {
    this.#bodies.remove(this.#changing(id));
    this.#unannounced.delete(id);
    this.#routes.waiting.delete(id);
    this.#jams?.abandon(id);
    this.#passages?.crossings.delete(id);
    this.#publish(id, id + 1);
  }

  /** An event is left out if an earlier listener has removed its agent and given the id to another. */
  override on<Type extends CrowdEvent['type'] | '*'>(
    type: Type,
    listener: (event: EventOf<CrowdEvent, Type>) => void,
  ): () => void {
    return super.on(type, (event) => {
      if (this.#telling?.[0] !== event) this.#telling = [event, this.#reissued.has(event.index)];
      if (!this.#telling[1]) listener(event);
    });
  }

  set(id: number, changes: CrowdAgentChanges): void {
    const checked = parseChanges(changes);
    checkRadius(checked.radius ?? 0, this.mesh);
    this.#change(this.#changing(id), checked);
  }

  /** Sends an agent to a goal. Unless a route is `found`, it stays where it is, `blocked`. */
  goTo(id: number, goal: Point, options: GoToOptions = {}): PathStatus {
    const { columns } = this.#bodies;
    const checked = parseGoTo(goal, options);
    setPlace(columns, 'goal', this.#changing(id), this.#onSurface(checked.goal));
    columns.within[id] = checked.within;
    columns.stalled[id] = 0;
    return this.#plan(id);
  }

  /** Drops an agent's goal. It rests where it is. */
  stop(id: number): void {
    const { columns } = this.#bodies;
    const { status, within, stalled } = columns;
    status[this.#changing(id)] = IDLE;
    setPlace(columns, 'goal', id, this.#routes.placeOf('position', id));
    within[id] = stalled[id] = 0;
    this.#routes.halt(id);
  }

  status(id: number): CrowdStatus {
    return STATUS_NAMES[this.#bodies.columns.status[this.#known(id)]];
  }

  positionOf(id: number): P {
    const [x, y] = pointOf(this.columns.position, this.#known(id));
    return (this.#surface?.pointAt(x, y, this.columns.height[id]) ?? [x, y]) as P;
  }

  /** The link that an agent is crossing or the door that it is opening, with the clip to play. */
  passage(id: number): CrowdPassage | undefined {
    const crossing = this.#passages?.crossings.get(this.#known(id));
    if (!crossing) return undefined;
    const { type, name, clip, progress, elapsed } = crossing;
    return { type, name, clip, progress, elapsed };
  }

  /** The agent's position, its turns to come and its end. Empty unless it is moving. */
  route(id: number): P[] {
    return this.status(id) === 'moving' ? (this.#routes.pointsOf(id) as P[]) : [];
  }

  channels(): readonly Channel[] {
    const axes = this.mesh ? ['x', 'y', 'z'] : ['x', 'y'];
    const place = (name: string, axis: number): Channel => ({
      name,
      coherent: true,
      read: (id, time) => this.#shown(axes.length * id + axis, time),
    });
    const motion = (name: string, axis: number): Channel => ({
      name: `v${name}`,
      coherent: true,
      read: (id) => this.velocities[axes.length * id + axis],
    });
    const status = (id: number): string => (this.#bodies.has(id) ? this.status(id) : '');
    return [...axes.map(place), ...axes.map(motion), { name: 'status', read: status }];
  }

  /** Gives each id a figure. In 3D a grid's y becomes z. */
  arrange(figures: Figures, time: number): void {
    const { columns, slots } = this.#bodies;
    const { velocity, radius } = columns;
    const second = figures.dimensions - 1;
    const width = this.mesh ? 3 : 2;
    resizeFigures(figures, slots);
    for (let id = 0; id < slots; id++) {
      const speed = hypot(velocity[2 * id], velocity[2 * id + 1]) || 1;
      figures.position[3 * id] = this.#shown(width * id, time);
      if (this.mesh) figures.position[3 * id + 1] = this.#shown(3 * id + 1, time);
      figures.position[3 * id + second] = this.#shown(width * id + width - 1, time);
      figures.heading[3 * id] = velocity[2 * id] / speed;
      figures.heading[3 * id + second] = velocity[2 * id + 1] / speed;
      figures.scale[id] = radius[id] / this.#settings.radius;
    }
  }

  debug(id: number): readonly Shape[] {
    const points = this.route(id);
    return points.length ? [{ type: 'line', points, stroke: '#4fa3ff', overlay: 'path' }] : [];
  }

  /** Gives an agent another radius, and leaves it to `mend` to find it room. @internal */
  resize(id: number, radius: number): boolean {
    const radii = this.#bodies.columns.radius;
    const isResized = radii[id] !== radius;
    radii[id] = radius;
    return isResized;
  }

  /** Takes everyone out of walls and off routes through them, and returns who had to move. @internal */
  mend(): number[] {
    this.#jams?.abandon();
    const moved = this.#noticeGround();
    this.#rerouting?.step(this.time, Infinity, (id) => this.#unannounced.add(id));
    this.#publish();
    return moved;
  }

  protected update(seconds: number): void {
    if (this.#reissued.size) this.#reissued.clear();
    if (this.#groundVersion !== this.#surface?.version) this.#noticeGround();
    this.#jams?.lead(this.time, seconds);
    this.#rerouting?.step(this.time, seconds, (id) => this.#finish(id, BLOCKED));
    if (this.#unannounced.size) this.#announce();
    const steer = (): void => this.#steering.step(this.#bodies, this.time, seconds);
    if (this.#passages) this.#passages.step(seconds, steer);
    else steer();
    const { columns, slots } = this.#bodies;
    const period = Math.ceil(REVIEW_PERIOD * this.stepsPerSecond);
    for (let id = 0; id < slots; id++) if (columns.status[id] !== FREE) this.#progress(id);
    for (let id = this.steps % period; id < slots; id += period) {
      if (columns.status[id] !== FREE) this.#review(id, seconds, period * seconds);
    }
    if (this.steps % period === 0) this.#jams?.cordon();
    this.#publish();
  }

  protected capture(): unknown {
    const rerouting = this.#rerouting?.capture();
    const manoeuvres = this.#jams?.manoeuvres ?? [];
    return {
      bodies: this.#bodies.capture(),
      grid: this.grid?.capture() ?? null,
      ...(this.mesh && {
        mesh: this.mesh.ground.capture(),
        crossings: [...(this.#passages?.crossings ?? [])],
      }),
      stale: this.#groundVersion !== this.#surface?.version,
      unannounced: [...this.#unannounced],
      ...(rerouting && { rerouting }),
      ...(manoeuvres.length && { manoeuvres }),
    } satisfies CrowdState;
  }

  protected apply(state: unknown, restoring: Restoring): void {
    const { bodies, grid: old, mesh: oldMesh, crossings, stale, unannounced } = state as CrowdState;
    const { grid, mesh } = this;
    const rescaling = old && grid ? rescalingBetween(old, grid) : UNSCALED;
    if (grid) grid.load(old, restoring);
    const isSameMesh = mesh?.ground.load(oldMesh, restoring) ?? !oldMesh;
    if ((old && !grid) || (oldMesh && !mesh)) restoring.note('dropped', 'the map');
    if (rescaling !== UNSCALED)
      restoring.note('adjusted', 'the cells have changed, and each agent keeps to its own');
    rescaleBodies(bodies, rescaling);
    this.#bodies.apply(bodies);
    this.#unannounced = new Set(unannounced);
    this.#resume(state as CrowdState);
    if (this.#passages) this.#passages.crossings = new Map(crossings);
    this.#publish();
    this.#groundVersion = stale ? -1 : this.#surface?.version;
    const isResized = this.#followOptions();
    if (!isResized && isSameMesh && rescaling === UNSCALED && (!grid || (old && grid.isMapOf(old))))
      return;
    for (const id of this.mend())
      restoring.note('adjusted', `agent ${id}: moved to the nearest open place`);
  }

  protected override startAfresh(): void {
    this.#bodies.apply(new Bodies().capture());
    this.#passages?.crossings.clear();
    this.#publish();
    this.#unannounced.clear();
    this.#resume({});
    this.#groundVersion = this.#surface?.version;
  }

  #resume({ rerouting, manoeuvres = [] }: Partial<CrowdState>): void {
    this.#rerouting?.apply(rerouting);
    if (this.#jams) this.#jams.manoeuvres = manoeuvres;
    else
      for (const { members } of manoeuvres)
        for (const { id } of members) this.columns.traits[id] &= ~LED;
  }

  /** Takes everyone out of walls, and returns who had to move. Their routes are checked in turn. */
  #noticeGround(): number[] {
    const { position } = this.#bodies.columns;
    const moved: number[] = [];
    this.#groundVersion = this.#surface?.version;
    for (let id = 0; id < this.#bodies.slots; id++) {
      const [x, y] = pointOf(position, id);
      this.#routes.mend(id);
      if (x !== position[2 * id] || y !== position[2 * id + 1]) moved.push(id);
    }
    this.#rerouting?.doubtAll();
    return moved;
  }

  /** Gives the crowd's radius and speed to agents with none of their own. True if any is resized. */
  #followOptions(): boolean {
    const { status, traits, speed } = this.#bodies.columns;
    let isResized = false;
    for (let id = 0; id < this.#bodies.slots; id++) {
      if (status[id] === FREE) continue;
      if (!(traits[id] & OWN_SPEED)) speed[id] = this.#settings.speed;
      if (!(traits[id] & OWN_RADIUS))
        isResized = this.resize(id, this.#settings.radius) || isResized;
    }
    return isResized;
  }

  #plan(id: number): PathStatus {
    const status = this.#routes.plan(id);
    if (status === 'found') this.#unannounced.delete(id);
    else this.#unannounced.add(id);
    return status;
  }

  #announce(): void {
    const ids = [...this.#unannounced];
    this.#unannounced.clear();
    for (const id of ids)
      if (this.#bodies.columns.status[id] === BLOCKED) this.#finish(id, BLOCKED);
  }

  /** Every step: passes a turn that is reached, and notices an arrival. */
  #progress(id: number): void {
    const { position, target, radius, status } = this.#bodies.columns;
    const toTarget = squareBetween(position, id, target, id) / (radius[id] * radius[id]);
    if (toTarget > 0.25 || this.#passages?.crossings.has(id)) return;
    if (this.#bodies.turns[id].length) this.#routes.round(id);
    else if (status[id] === MOVING && toTarget < 1e-12) this.#finish(id, ARRIVED);
  }

  /** `seconds` are those of a step, and `interval` those since the agent's last review. */
  #review(id: number, seconds: number, interval: number): void {
    const { columns } = this.#bodies;
    const moving = columns.status[id] === MOVING;
    if (this.#routes.isCrossing(id) || columns.traits[id] & LED) return;
    this.#routes.review(id);
    const verdict = giveUp(columns, id, this.#steering, seconds);
    if (verdict && moving) this.#finish(id, verdict);
    else if (verdict) this.#routes.halt(id);
    else if (moving && this.#jams?.review(id, interval)) this.#finish(id, BLOCKED);
  }

  #finish(id: number, status: number): void {
    const { columns } = this.#bodies;
    columns.status[id] = status;
    columns.stalled[id] = 0;
    this.#routes.halt(id);
    const type = status === ARRIVED ? 'arrive' : 'blocked';
    this.emit({ time: this.time, type, name: STATUS_NAMES[status], index: id });
  }

  #change(id: number, { at, radius, speed, fixed, ghost }: CrowdAgentChanges): void {
    const { columns } = this.#bodies;
    const { traits, velocity } = columns;
    const resized = radius !== undefined && radius !== columns.radius[id];
    const solidified = ghost === false && traits[id] & GHOST;
    if (radius !== undefined) columns.radius[id] = radius;
    if (speed !== undefined) columns.speed[id] = speed;
    traits[id] |= (radius === undefined ? 0 : OWN_RADIUS) | (speed === undefined ? 0 : OWN_SPEED);
    if (fixed !== undefined) traits[id] = fixed ? traits[id] | FIXED : traits[id] & ~FIXED;
    if (ghost !== undefined) traits[id] = ghost ? traits[id] | GHOST : traits[id] & ~GHOST;
    if (!at && !resized && !solidified) return;
    if (at) setPoint(velocity, id, [0, 0]);
    this.#jams?.abandon(id);
    this.#routes.place(id, at ? this.#onSurface(at) : this.#routes.placeOf('position', id));
    this.#publish(id, id + 1);
    if (columns.status[id] === MOVING) this.#plan(id);
    else this.#routes.halt(id);
  }

  #onSurface(point: Point): Point {
    const [x, y] = onGround(point);
    return this.#surface?.pointAt(x, y, point.length === 3 ? point[1] : 0) ?? [x, y];
  }

  #publish(first = 0, end = this.#bodies.slots): void {
    this.#places3d?.update(this.columns, this.stepsPerSecond, first, end);
  }

  #shown(at: number, time: number): number {
    return lerp(this.previous[at], this.positions[at], this.fractionAt(time));
  }

  #known(id: number): number {
    if (this.#bodies.has(id)) return id;
    const gone = this.#bodies.turns[id] ? ', whose agent was removed' : '';
    const reason = `found ${quote(id)}${gone}, expected the id of an agent in the crowd`;
    throw new AstirError('invalid-call', reason);
  }

  #changing(id: number): number {
    this.checkLive();
    return this.#known(id);
  }
}

export function createCrowd(options: CrowdOptions & { readonly mesh: NavMesh }): Crowd<Vec3>;
export function createCrowd(options?: CrowdOptions & { readonly mesh?: undefined }): Crowd;
export function createCrowd(options: CrowdOptions): Crowd<Point>;
export function createCrowd(options: CrowdOptions = {}): Crowd<Point> {
  return new Crowd(parseCrowdOptions(options));
}
