import type { Command } from 'commander';
import { AstirError } from '../core/error.js';
import { parseJson } from '../core/json.js';
import { KERNEL_CHOICES, type KernelChoice } from '../core/kernel.js';
import { parseOptions } from '../core/options.js';
import type { Seed } from '../core/random.js';
import { oneOf, whole } from '../core/schema.js';
import type { Snapshot } from '../core/snapshot.js';
import { loadScene } from '../hosts/node/load-scene.js';
import { readBytes } from '../hosts/node/read.js';
import type { Scene } from '../scene/scene.js';
import { numberFlag, seedFlag, withCommonFlags, type CommonFlags } from './flags.js';
import { warn } from './output.js';

export interface SceneFlags extends CommonFlags {
  readonly seed?: Seed;
  readonly threads?: number;
  readonly kernel?: KernelChoice;
  readonly resume?: string;
}

/** The argument and flags of a command that runs a scene. */
export function withSceneFlags(command: Command): Command {
  return withCommonFlags(command)
    .argument('<scene>', 'a YAML or JSON file')
    .option('--seed <N>', "use this seed in place of the scene's", seedFlag)
    .option('--threads <N>', 'threads for flocks', numberFlag('--threads', whole(1, 256)))
    .option('--kernel <name>', 'auto, simd or plain; the results are the same', (name) =>
      parseOptions(oneOf(KERNEL_CHOICES), name, ['--kernel']),
    );
}

async function readSave(path: string, flags: SceneFlags): Promise<Snapshot> {
  const bytes = await readBytes(path, flags.limit);
  try {
    return parseJson(bytes, path) as Snapshot;
  } catch (error) {
    if (!(error instanceof AstirError)) throw error;
    throw new AstirError(
      'invalid-save',
      `the save is cut off or damaged: ${error.reason}`,
      error.place,
    );
  }
}

/** Loads a scene as the flags ask, and prints its warnings. */
export async function openScene(path: string, flags: SceneFlags): Promise<Scene> {
  const { seed, threads, kernel, limit: limits } = flags;
  const resume = flags.resume === undefined ? undefined : await readSave(flags.resume, flags);
  const scene = await loadScene(path, { seed, threads, kernel, limits, resume }).catch(
    (error: unknown) => {
      if (!(error instanceof AstirError) || error.code !== 'invalid-save') throw error;
      throw new AstirError(error.code, error.reason, { file: flags.resume });
    },
  );
  if (seed !== undefined && String(seed) !== scene.seed) {
    warn(`--seed is ignored: a resumed run keeps the save's seed, ${scene.seed}`);
  }
  scene.warnings.forEach(warn);
  return scene;
}
