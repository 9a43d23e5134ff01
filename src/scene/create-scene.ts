import * as v from 'valibot';
import { AstirError, quote } from '../core/error.js';
import { resolvePath, type Files } from '../core/io/files.js';
import { KERNEL_CHOICES, type KernelChoice } from '../core/kernel.js';
import { limitOverrides, type Limits } from '../core/options/limits.js';
import { parseOptions } from '../core/options/parse.js';
import type { Seed } from '../core/math/random.js';
import {
  flag,
  named,
  object,
  oneOf,
  seed,
  text,
  whole,
  type Schema,
} from '../core/options/schema.js';
import type { Snapshot } from '../core/sim/snapshot.js';
import type { FileContent } from '../core/io/text.js';
import type { Block } from './block.js';
import { buildActors, type Setting } from './build.js';
import type { SceneDescription } from './description.js';
import { parseScene, planActors } from './plan.js';
import { seedOfSave } from './save/save.js';
import { Scene } from './scene.js';
import { readSource } from './source/read.js';

export interface SceneOptions {
  /** The scene's own path: errors name it, and the paths in the scene start from it. */
  readonly file?: string | undefined;
  /** Where the files that the scene names come from. */
  readonly files?: Files | undefined;
  /** Takes the place of the scene's own seed. */
  readonly seed?: Seed | undefined;
  /** A snapshot to go on from, of this scene or an earlier edition. Its seed is used. See `resumed`. */
  readonly resume?: Snapshot | undefined;
  /** Default `auto`. Every choice gives the same results. */
  readonly kernel?: KernelChoice | undefined;
  /** For systems that can use several. Default 1. Every number gives the same results. */
  readonly threads?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** Whether to keep `inputLog`, which grows with every input. Default false. */
  readonly recordInputs?: boolean | undefined;
  /** Systems of your own, by the key that an actor uses for each. */
  readonly blocks?: Readonly<Record<string, Block>> | undefined;
}

const NO_FILES: Files = {
  read(path: string): Promise<Uint8Array> {
    const reason = `cannot read ${quote(path)}: give createScene the option "files", or use loadScene`;
    return Promise.reject(new AstirError('missing-file', reason));
  },
};

function having<T>(method: string): Schema<T> {
  const offers = (value: unknown): boolean => method in Object(value);
  return v.custom<T>(offers, `an object with a "${method}" function`);
}

const optionsSchema = object({
  file: v.optional(text()),
  files: v.optional(having<Files>('read'), NO_FILES),
  seed: v.optional(seed()),
  resume: v.optional(v.unknown()),
  kernel: v.optional(oneOf(KERNEL_CHOICES), 'auto'),
  threads: v.optional(whole(1, 256), 1),
  limits: v.optional(limitOverrides(), {}),
  recordInputs: v.optional(flag(), false),
  blocks: v.optional(named(having<Block>('create')), {}),
});

async function assemble(
  data: unknown,
  options: v.InferOutput<typeof optionsSchema>,
): Promise<Scene> {
  const { file = '', files, kernel, threads, limits, recordInputs, blocks } = options;
  const description = parseScene(data, blocks);
  const seed = String(options.seed ?? description.seed ?? 1);
  const warnings: string[] = [];
  const resolve = (path: string): string => resolvePath(file, path);
  const cut = Object.values(description.actors).some(({ parts }) => parts)
    ? await (await import('./parts/cut.js')).cutPictures(description, { files, resolve })
    : undefined;
  const plans = await planActors(cut?.description ?? description, seed, blocks, limits);
  const setting: Setting = {
    ...{ seed, kernel, threads, limits, resolve },
    files: cut?.files ?? files,
    stepsPerSecond: description.stepsPerSecond ?? 60,
    stage: description.stage,
    clock: description.clock,
    warn: (message) => void warnings.push(message),
  };
  const built = await buildActors(plans, setting, description.wind, cut);
  return new Scene({ ...built, description, seed, limits, warnings, recordInputs });
}

/**
 * Makes a scene from a description, or from YAML or JSON as text or bytes. Only the systems that
 * it uses are loaded. Nothing runs until it is advanced.
 */
export async function createScene(
  content: SceneDescription | FileContent,
  options: SceneOptions = {},
): Promise<Scene> {
  const checked = parseOptions(optionsSchema, options);
  const { file, limits, resume } = checked;
  if (resume !== undefined) checked.seed = seedOfSave(resume);
  const source = await readSource(content, file, limits);
  const scene = await assemble(source.data, checked).catch((error: unknown) => {
    if (!(error instanceof AstirError) || error.place.file) throw error;
    const { path = [] } = error.place;
    throw new AstirError(error.code, error.reason, { file, ...source.locate(path), path });
  });
  try {
    if (resume !== undefined) scene.resume(resume as Snapshot);
    return scene;
  } catch (error) {
    scene.dispose();
    throw error;
  }
}
