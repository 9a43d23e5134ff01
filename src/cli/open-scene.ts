import { existsSync, realpathSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { AstirError } from '../core/error.js';
import { parseJson } from '../core/io/json.js';
import { KERNEL_CHOICES, type KernelChoice } from '../core/kernel.js';
import { parseOptions } from '../core/options/parse.js';
import type { Seed } from '../core/math/random.js';
import { oneOf, whole } from '../core/options/schema.js';
import type { Snapshot } from '../core/sim/snapshot.js';
import { readBytes } from '../hosts/node/read.js';
import { createScene } from '../scene/create-scene.js';
import type { Scene } from '../scene/scene.js';
import { numberFlag, seedFlag, withCommonFlags, type CommonFlags } from './flags.js';
import { warn } from './output.js';

export interface SceneFlags extends CommonFlags {
  readonly seed?: Seed;
  readonly threads?: number;
  readonly kernel?: KernelChoice;
  readonly resume?: string;
}

/** The path that a command will write for each of its flags. */
type Outputs = Readonly<Record<string, string | undefined>>;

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

/** The same for every name of one file. Nothing for a pipe, a device or a file that is not there. */
function identityOf(path: string): string | undefined {
  return existsSync(path) && statSync(path).isFile() ? realpathSync.native(path) : undefined;
}

/** `--out cat.png` is an easy slip when the sheet is `cat.png`, and would destroy the artwork. */
function checkApart(outputs: Outputs, inputs: ReadonlySet<string>): void {
  const taken = new Set([...inputs].map(identityOf));
  taken.delete(undefined);
  for (const [flag, path] of Object.entries(outputs)) {
    if (path === undefined || !taken.has(identityOf(path))) continue;
    const reason = `"${path}" is the scene or a file that it uses. Choose another name`;
    throw new AstirError('invalid-option', reason, { path: [flag] });
  }
}

/** Loads a scene as the flags ask, and prints its warnings. It refuses outputs that it reads. */
export async function openScene(
  path: string,
  flags: SceneFlags,
  outputs: Outputs = {},
): Promise<Scene> {
  const { seed, threads, kernel, limit: limits } = flags;
  const resume = flags.resume === undefined ? undefined : await readSave(flags.resume, flags);
  const inputs = new Set([path]);
  const read = (file: string): Promise<Uint8Array> => {
    inputs.add(file);
    return readBytes(file, limits);
  };
  const content = await readBytes(path, limits, 'sceneBytes');
  const options = { file: path, files: { read }, seed, threads, kernel, limits, resume };
  const scene = await createScene(content, options).catch((error: unknown) => {
    if (!(error instanceof AstirError) || error.code !== 'invalid-save') throw error;
    throw new AstirError(error.code, error.reason, { file: flags.resume });
  });
  try {
    checkApart(outputs, inputs);
  } catch (error) {
    scene.dispose();
    throw error;
  }
  if (seed !== undefined && String(seed) !== scene.seed) {
    warn(`--seed is ignored: a resumed run keeps the save's seed, ${scene.seed}`);
  }
  scene.warnings.forEach(warn);
  return scene;
}
