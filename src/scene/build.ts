import { AstirError, type OptionPath } from '../core/error.js';
import type { Files } from '../core/io/files.js';
import { deriveSeed } from '../core/math/random.js';
import type { System } from '../core/sim/system.js';
import { Wind } from '../core/space/wind.js';
import type { WindOptions } from '../core/space/wind-options.js';
import type { Actor } from './actor.js';
import { loadSprite, stillImage } from './artwork.js';
import type { Block, BlockContext } from './block.js';
import { readImagesAhead } from './images.js';
import type { Cut } from './parts/cut.js';
import type { ActorPlan } from './plan.js';
import { SCENE_PORTS, type PortName } from './ports.js';

export type Setting = Omit<
  BlockContext,
  'actor' | 'actors' | 'whenReady' | 'shared' | 'give' | 'take' | 'wind'
>;

export interface Built {
  readonly actors: ReadonlyMap<string, Actor>;
  readonly shared: ReadonlyMap<string, System>;
  readonly files: Files;
}

/** Puts an error's path under a key of the scene, unless it is about some other file. */
async function under<T>(path: OptionPath, task: () => T | Promise<T>): Promise<T> {
  try {
    return await task();
  } catch (error) {
    if (!(error instanceof AstirError) || error.place.file) throw error;
    throw new AstirError(error.code, error.reason, {
      path: [...path, ...(error.place.path ?? [])],
    });
  }
}

async function loadArtwork({ actor, description }: ActorPlan, setting: Setting): Promise<void> {
  const { sprite, image } = description;
  const path = ['actors', actor.id, sprite === undefined ? 'image' : 'sprite'];
  if (sprite !== undefined && image !== undefined) {
    throw new AstirError('invalid-option', 'found both sprite and image, expected one', { path });
  }
  if (sprite !== undefined)
    actor.artwork = await under(path, () => loadSprite(sprite, setting, description));
  if (image !== undefined) actor.artwork = stillImage(image, setting);
  for (const [name, seconds] of actor.artwork?.clips ?? []) actor.clips.set(name, seconds);
}

function checkDeclared(name: string, block: Block, list: 'gives' | 'takes', port: PortName): void {
  if (block[list]?.includes(port)) return;
  throw new AstirError('invalid-call', `the block "${name}" must list "${port}" in its ${list}`);
}

/** Builds every actor's systems. If one fails, those already built are disposed of. */
export async function buildActors(
  plans: readonly ActorPlan[],
  setting: Setting,
  windOptions?: WindOptions,
  cut?: Cut,
): Promise<Built> {
  const actors = new Map(plans.map(({ actor }) => [actor.id, actor]));
  const shared = new Map<string, System>();
  const dimensions = plans.some(({ actor }) => actor.dimensions === 3) ? 3 : 2;
  const windSeed = deriveSeed(setting.seed, 'wind');
  const wind = await under(
    ['wind'],
    () => windOptions && new Wind(windOptions, dimensions, windSeed, setting.stepsPerSecond),
  );
  if (wind) shared.set('wind', wind);
  const readyTasks: Record<'ground' | 'world' | 'join', (() => Promise<void>)[]> = {
    ground: [],
    world: [],
    join: [],
  };
  const contextFor = (
    actor: Actor,
    name: string,
    block: Block,
    path: OptionPath,
  ): BlockContext => ({
    ...setting,
    ...{ actor, actors, wind },
    seed: deriveSeed(setting.seed, actor.id, name),
    give(port, value): void {
      checkDeclared(name, block, 'gives', port);
      actor.ports[port] = value;
      if (port === 'position') actor.mover = name;
    },
    take(port, from = actor) {
      checkDeclared(name, block, 'takes', port);
      const own = actors.get(from.id)?.ports[port];
      if (own || !SCENE_PORTS.includes(port)) return own;
      return [...actors.values()].find(({ ports }) => ports[port])?.ports[port];
    },
    whenReady: (task, stage = 'join') => void readyTasks[stage].push(() => under(path, task)),
    shared<S extends System>(name: string, create: (seed: string) => S): S {
      if (!shared.has(name)) shared.set(name, create(deriveSeed(setting.seed, name)));
      return shared.get(name) as S;
    },
  });
  try {
    // What any actor can take is built first.
    const givesAll = ({ blocks }: ActorPlan): number =>
      Number(blocks.some(({ block }) => block.gives?.some((port) => SCENE_PORTS.includes(port))));
    for (const plan of [...plans].sort((a, b) => givesAll(b) - givesAll(a))) {
      plan.actor.artwork = cut?.artworkOf(plan.actor.id, actors);
      if (!plan.actor.artwork) await loadArtwork(plan, setting);
      for (const { name, block, options } of plan.blocks) {
        const path = ['actors', plan.actor.id, name];
        const context = contextFor(plan.actor, name, block, path);
        plan.actor.systems.set(name, await under(path, () => block.create(options, context)));
      }
    }
    for (const task of Object.values(readyTasks).flat()) await task();
    const images = [...actors.values()].flatMap((actor) => actor.artwork?.images ?? []);
    return { actors, shared, files: await readImagesAhead(images, setting.files, setting.warn) };
  } catch (error) {
    const groups = [shared, ...plans.map(({ actor }) => actor.systems)];
    for (const system of groups.flatMap((group) => [...group.values()])) system.dispose();
    throw error;
  }
}
