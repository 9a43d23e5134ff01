import * as v from 'valibot';
import { AstirError } from '../core/error.js';
import { checkLimit, type Limits } from '../core/options/limits.js';
import { parseOptions } from '../core/options/parse.js';
import { Random } from '../core/math/random.js';
import { Actor } from './actor.js';
import type { Block } from './block.js';
import { BLOCKS } from './blocks/index.js';
import { DEFAULT_STAGE } from './bounds.js';
import {
  sceneSchema,
  type ActorDescription,
  type SceneDescription,
  type Stage,
} from './description.js';
import { PHASES } from './ports.js';
import { dimensionsOf, placeCopies, type Place } from '../core/space/place.js';

/** An actor that is checked and placed, with the blocks still to be built for it. */
export interface ActorPlan {
  readonly actor: Actor;
  readonly description: ActorDescription;
  readonly blocks: readonly {
    readonly name: string;
    readonly block: Block;
    readonly options: unknown;
  }[];
}

type OwnBlocks = Readonly<Record<string, Block>>;

const SPACING_3D = 1.5;

function blockNames(own: OwnBlocks): string[] {
  return Object.keys({ ...BLOCKS, ...own });
}

/** Checks all but the insides of blocks, whose code is not loaded yet. */
export function parseScene(data: unknown, own: OwnBlocks): SceneDescription {
  const { version } = Object(data) as { version?: unknown };
  if (typeof version === 'number' && version > 1) {
    const reason = `found ${version}, expected 1. The scene needs a newer Astir`;
    throw new AstirError('unsupported', reason, { path: ['version'] });
  }
  const blocks = Object.fromEntries(blockNames(own).map((name) => [name, v.unknown()]));
  return parseOptions(sceneSchema(blocks), data);
}

function defaultPlace(
  description: ActorDescription,
  count: number,
  dimensions: 2 | 3,
  stage: Stage,
): Place {
  if (dimensions === 3) {
    const half = ((Math.ceil(Math.sqrt(count)) - 1) * SPACING_3D) / 2;
    return {
      grid: {
        box: [
          [-half, 0, -half],
          [half, 0, half],
        ],
      },
    };
  }
  if (description.image !== undefined && count === 1) return { at: [0, 0] };
  // Characters stand low on the stage; plants grow from its foot, and other things hang from its top.
  const stands = description.idle !== undefined || description.sprite !== undefined;
  const { bend, drift } = Object(description.ambient) as Record<string, { anchor?: string }>;
  const hasFoot = bend?.anchor
    ? bend.anchor === 'foot'
    : !drift && description.look?.shape !== 'lamp';
  const hung = bend && hasFoot ? stage.height : 0;
  const y = stands
    ? stage.height * 0.72
    : description.ambient === undefined
      ? stage.height / 2
      : hung;
  const margin = stage.width / (count + 1);
  return {
    row: [
      [margin, y],
      [stage.width - margin, y],
    ],
  };
}

function countOf({ count, place }: ActorDescription): number | undefined {
  return count ?? place?.points?.length;
}

async function checkBlocks(
  id: string,
  description: ActorDescription,
  own: OwnBlocks,
): Promise<ActorPlan['blocks']> {
  const blocks = [];
  for (const name of blockNames(own).filter((name) => description[name] !== undefined)) {
    const block = Object.hasOwn(own, name) ? own[name] : (await BLOCKS[name]()).block;
    // In YAML, a key with nothing after it asks for the defaults.
    const options = parseOptions(block.schema, description[name] ?? {}, ['actors', id, name]);
    blocks.push({ name, block, options });
  }
  const rank = ({ phase = 'decorate' }: Block): number => PHASES.indexOf(phase);
  return blocks.sort((a, b) => rank(a.block) - rank(b.block));
}

/** Loads the blocks that the scene uses, checks their options, and places every actor. */
export async function planActors(
  scene: SceneDescription,
  seed: string,
  own: OwnBlocks,
  limits: Partial<Limits>,
): Promise<ActorPlan[]> {
  const descriptions = Object.entries(scene.actors);
  let total = 0;
  for (const [id, description] of descriptions) {
    const place = { path: ['actors', id, 'count'] };
    const count = countOf(description) ?? 0;
    if (description.agent !== undefined) checkLimit('agents', count, 'agents', limits, place);
    checkLimit('elements', (total += count), 'copies in the scene', limits, place);
  }
  const plans: ActorPlan[] = [];
  for (const [id, description] of descriptions) {
    const blocks = await checkBlocks(id, description, own);
    const { place, look } = description;
    const count = countOf(description) ?? 1;
    const dimensions = place
      ? dimensionsOf(place)
      : (blocks.map(({ block, options }) => block.dimensions?.(options)).find(Boolean) ?? 2);
    const where =
      place ?? defaultPlace(description, count, dimensions, scene.stage ?? DEFAULT_STAGE);
    const actor = new Actor({
      ...{ id, dimensions, look },
      counted: countOf(description) !== undefined,
      placed: Boolean(place),
      homes: placeCopies(where, count, new Random(seed, id, 'place')),
    });
    plans.push({ actor, description, blocks });
  }
  return plans;
}
