import type { Restoring } from '../core/sim/restoring.js';
import type { Targets } from '../core/space/target.js';
import { listFields } from './fields.js';
import { GridFitter } from './grid.js';
import type { Engine } from './kernel/engine.js';
import { Goal, GoalKind, Grid, Plan, Request, Solid } from './kernel/layout.js';
import type { Corners, Target } from './options.js';
import type { Part, Tick } from './part.js';
import { writePlan, writeRest, writeStepLength } from './plan.js';
import { Arena } from './arena.js';
import type { Population } from './population.js';
import { HORIZON, listReactions, trackerNames } from './reactions.js';
import type { Settings } from './settings.js';
import { formOf, terrain } from './obstacle-shape.js';
import { ObstaclePart } from './obstacle.js';
import { TargetGoal } from './target-goal.js';
import { Tracker, type TrackerState } from './tracker.js';

export interface WorldBasics {
  readonly engine: Engine;
  readonly population: Population;
  readonly targets: Targets;
  /** The box to roam when no option gives one. */
  readonly home: Corners;
  /** 32 bits from the seed. */
  readonly key: number;
  /** The flock's age when its obstacles were set. */
  readonly obstaclesSince: number;
}

/** All that a flock's settings put around its boids, kept ready for the kernel. */
export class World {
  readonly settings: Settings;
  readonly trackers: Map<string, Tracker> = new Map();
  readonly obstacles: readonly ObstaclePart[];
  readonly targetGoals: readonly TargetGoal[];
  readonly #basics: WorldBasics;
  readonly #goals: readonly Part[];
  /** The obstacles, then the ground if there is any. */
  readonly #solids: readonly ObstaclePart[];
  readonly #trackerList: readonly Tracker[];
  readonly #fitter: GridFitter;
  /** The population's capacity when memory was last laid out. */
  #laidOutFor = -1;
  #watched = 0;

  /** A target that `earlier` also had keeps its measured velocity. */
  constructor(settings: Settings, basics: WorldBasics, earlier?: World) {
    const { engine, targets, home, key, obstaclesSince: since } = basics;
    const { heap } = engine;
    const names = trackerNames(settings.given);
    const track = (path: string, target: Target): Tracker => {
      const name = names.get(path);
      if (!name) return new Tracker(target, targets);
      const old = this.trackers.get(name) ?? earlier?.trackers.get(name);
      const tracker = old?.target === target ? old : new Tracker(target, targets);
      this.trackers.set(name, tracker);
      return tracker;
    };
    this.settings = settings;
    this.#basics = basics;
    this.#fitter = new GridFitter(heap, settings.reach);
    this.targetGoals = listReactions(settings).flatMap(({ path, target, reactions }) => {
      const tracker = track(path, target);
      const horizon = HORIZON * settings.radius;
      return reactions.map((reaction) => new TargetGoal(reaction, tracker, engine, horizon));
    });
    this.obstacles = (settings.given.obstacles ?? []).map((obstacle, index) => {
      const { velocity, follow } = obstacle;
      const tracker = follow === undefined ? undefined : track(`obstacles.${index}`, follow);
      return new ObstaclePart(heap, formOf(obstacle), { velocity, since, tracker });
    });
    const ground = settings.ground
      ? [new ObstaclePart(heap, terrain(settings.ground), { since })]
      : [];
    this.#solids = [...this.obstacles, ...ground];
    this.#goals = [...this.targetGoals, ...listFields(heap, settings, home, key)];
    this.#trackerList = [...this.trackers.values()];
  }

  /** Reads every target, one step after the last reading. */
  watchTargets(tick: Tick): void {
    for (this.#watched = 0; this.#watched < this.#trackerList.length;) {
      this.#trackerList[this.#watched++].update(tick);
    }
  }

  /** Takes back the last `watchTargets`, for a step that failed. */
  unwatchTargets(): void {
    while (this.#watched) this.#trackerList[--this.#watched].undo();
  }

  /** Notes where the step left the obstacles that follow a target. */
  finishStep(): void {
    for (let index = 0; index < this.obstacles.length; index++) this.obstacles[index].finishStep();
  }

  captureTrackers(): Record<string, TrackerState> {
    return Object.fromEntries([...this.trackers].map(([name, { state }]) => [name, state]));
  }

  restoreTrackers(saved: Readonly<Record<string, TrackerState>>, restoring: Restoring): void {
    for (const [name, state] of Object.entries(saved)) {
      const tracker = this.trackers.get(name);
      if (tracker) tracker.state = state;
      else restoring.note('dropped', `the last sighting of ${name}`);
    }
  }

  /** Readies the obstacles for a step. */
  prepareSolids(tick: Tick): void {
    const { engine, population } = this.#basics;
    let fits = this.#laidOutFor === population.capacity;
    for (let index = 0; index < this.targetGoals.length; index++) {
      const { tracker } = this.targetGoals[index];
      if (tracker.flock) tracker.count = tracker.flock.count;
      fits &&= !this.targetGoals[index].cramped;
    }
    if (!fits) this.#layOut();
    writeStepLength(engine.heap, this.settings, tick);
    refresh(this.#solids, engine.heap.ints[Plan.Solids], Solid.Words, tick);
  }

  /** Readies everything for a step, and sorts the boids into their grid. */
  prepare(tick: Tick): void {
    const { engine, population } = this.#basics;
    this.prepareSolids(tick);
    const { ints } = engine.heap;
    ints[Plan.Grid + Grid.Count] = population.count;
    refresh(this.#goals, ints[Plan.Goals], Goal.Words, tick);
    this.#fitter.fit(Plan.Grid, Plan.Free);
    engine.sort(Plan.Grid);
  }

  #layOut(): void {
    const { engine, population } = this.#basics;
    const { heap } = engine;
    const { given, ground } = this.settings;
    const space = new Arena(population.end);
    const goals = space.take(this.#goals.length * Goal.Words);
    const solids = space.take(this.#solids.length * Solid.Words);
    const extra = given.rules?.length ? space.take(population.capacity * 3) : 0;
    for (const part of [...this.#goals, ...this.#solids]) part.claim?.(space);
    heap.reserve(space.end);

    const { ints } = heap;
    ints.fill(0, goals, space.end);
    writePlan(heap, this.settings, this.#requestsMade());
    writeRest(
      heap,
      this.settings,
      this.targetGoals.map((goal) => goal.reaction),
    );
    ints[Plan.Goals] = goals;
    ints[Plan.GoalCount] = this.#goals.length;
    ints[Plan.Solids] = solids;
    ints[Plan.SolidCount] = this.obstacles.length;
    ints[Plan.Ground] = ground ? solids + this.obstacles.length * Solid.Words : 0;
    ints[Plan.Extra] = extra;
    ints[Plan.Ids] = population.ids;
    ints[Plan.Grid + Grid.Source] = population.records;
    ints[Plan.Grid + Grid.Sorted] = population.sorted;
    ints[Plan.Grid + Grid.Keys] = population.keys;
    ints[Plan.Grid + Grid.Cells] = population.cells;
    this.#goals.forEach((part, index) => part.write(goals + index * Goal.Words));
    this.#solids.forEach((part, index) => part.write(solids + index * Solid.Words));
    this.#laidOutFor = population.capacity;
  }

  #requestsMade(): Set<Request> {
    const reactions = this.targetGoals.map((goal) => goal.reaction);
    const made = new Set<Request>();
    if (reactions.some(({ kind }) => kind === GoalKind.Escape)) made.add(Request.Escape);
    if (this.#goals.length || this.settings.given.rules?.length) made.add(Request.Goals);
    // The urge to keep up speed would fight a goal that asks for less.
    if (!reactions.some(({ slowing }) => slowing)) made.add(Request.Cruise);
    return made;
  }
}

function refresh(parts: readonly Part[], first: number, words: number, tick: Tick): void {
  for (let index = 0; index < parts.length; index++)
    parts[index].refresh?.(first + index * words, tick);
}
