import type { System } from '../../../core/sim/system.js';
import { dimensionsIn } from '../../../flock/checks.js';
import { createFlock } from '../../../flock/flock.js';
import type { Locatable, FlockBehaviour, FlockOptions } from '../../../flock/options.js';
import { PLAIN, PRESETS } from '../../../flock/presets.js';
import { DATA_SCHEMA } from '../../../flock/schema.js';
import { withWeight } from '../../../flock/settings.js';
import type { ActorHandle, Block, BlockContext } from '../../block.js';

/** Every other actor. One with a flock is sensed as that flock, with its true velocities. */
function targetsOf(context: BlockContext): FlockOptions['targets'] {
  const { actor, actors } = context;
  const crowdOf = (other: ActorHandle) => (): Locatable => context.take('velocity', other) ?? other;
  const others = [...actors.values()].filter((other) => other !== actor);
  return Object.fromEntries(others.map((other) => [other.id, crowdOf(other)]));
}

/** A 2D flock with no bounds roams the stage. */
function roamOf(options: FlockBehaviour, { actor, stage }: BlockContext): FlockBehaviour['roam'] {
  const roam = withWeight(options.roam, (options.preset ? PRESETS[options.preset] : PLAIN).roam);
  if (!stage || actor.dimensions === 3 || options.bounds || !roam.weight) return options.roam;
  return {
    box: [
      [0, 0],
      [stage.width, stage.height],
    ],
    ...roam,
  };
}

export const block: Block<FlockBehaviour> = {
  schema: DATA_SCHEMA,
  phase: 'move',
  gives: ['position', 'velocity', 'ids'],
  takes: ['velocity', 'level'],
  dimensions: dimensionsIn,
  async create(options, context): Promise<System> {
    const { actor, seed, stepsPerSecond, kernel, threads, limits } = context;
    const { count, dimensions, homes, placed } = actor;
    const roam = roamOf(options, context);
    const hasBox = options.bounds ?? (typeof roam === 'object' && roam.box);
    const flock = createFlock({
      ...options,
      ...{ count, dimensions, seed, stepsPerSecond, kernel, limits },
      threads: Math.min(threads, 64),
      positions: placed || (dimensions === 2 && !hasBox) ? homes : undefined,
      targets: targetsOf(context),
      roam,
      level: context.take('level'),
      wind: context.wind,
    });
    flock.simulation.roamsStage = !withWeight(options.roam, 0).box;
    context.give('position', flock);
    context.give('velocity', flock);
    context.give('ids', () => flock.population.idList());
    await flock.ready;
    if (flock.threadsNote) {
      context.warn(`${actor.id} has ${flock.threads} of ${threads} threads: ${flock.threadsNote}`);
    }
    return flock;
  },
};
