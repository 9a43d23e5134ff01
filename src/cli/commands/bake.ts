import type { Command } from 'commander';
import { extensionOf } from '../../core/io/files.js';
import { number } from '../../core/options/schema.js';
import { unknownName } from '../../core/options/suggest.js';
import { OutputFile } from '../../hosts/node/write.js';
import type { Scene } from '../../scene/scene.js';
import { numberFlag } from '../flags.js';
import { openScene, withSceneFlags, type SceneFlags } from '../open-scene.js';
import { printResult, startProgress, warn, yieldToSignals } from '../output.js';

interface BakeFlags extends SceneFlags {
  readonly out: string;
  readonly seconds?: number;
  readonly rate?: number;
  readonly actor?: string;
}

/** Writes the file, and says what it holds: as data, and in words. */
type Baker = (scene: Scene, flags: BakeFlags, file: OutputFile) => Promise<[object, string]>;

const css: Baker = async (scene, { seconds = 60, rate, actor }, file) => {
  const { bakeCss } = await import('../bake/css.js');
  const baked = bakeCss(scene, { seconds, actor });
  const { elements } = baked;
  baked.warnings.forEach(warn);
  if (rate !== undefined) warn('--rate is ignored: CSS gets keyframes where the motion needs them');
  const progress = startProgress('Baking');
  let done = 0;
  try {
    for (const piece of baked.pieces()) {
      file.write(piece);
      progress.update(done++ / elements);
      await yieldToSignals();
    }
  } finally {
    progress.finish();
  }
  const noun = elements === 1 ? 'element' : 'elements';
  return [{ elements, seconds }, `${elements} ${noun}, in loops of about ${seconds} s`];
};

const glb: Baker = async (scene, { seconds = 10, rate = 30, actor, limit }, file) => {
  const { bakeGlb } = await import('../bake/glb.js');
  file.write(await bakeGlb(scene, { seconds, rate, actor, limits: limit }));
  return [{ seconds, rate }, `${seconds} s at ${rate} keyframes a second`];
};

const BAKERS = new Map(Object.entries({ css, glb }));

async function bake(path: string, flags: BakeFlags): Promise<void> {
  const format = extensionOf(flags.out);
  const baker = BAKERS.get(format);
  if (!baker) throw unknownName('format', format, BAKERS.keys(), { path: ['--out'] });
  const scene = await openScene(path, flags, { '--out': flags.out });
  let file: OutputFile | undefined;
  try {
    file = new OutputFile(flags.out);
    const [data, words] = await baker(scene, flags, file);
    file.commit();
    printResult(flags, { format, ...data }, `Wrote ${flags.out}: ${words}`);
  } finally {
    file?.discard();
    scene.dispose();
  }
}

export function define(command: Command): void {
  withSceneFlags(command)
    .description('write keyframes for other tools: ambient motion as CSS, skeletons as GLB')
    .requiredOption('--out <file>', 'its extension picks the format')
    .option(
      '--seconds <S>',
      'how much to bake (default: loops of about 60 s for CSS, 10 s for GLB)',
      numberFlag('--seconds', number(0.01, 3600)),
    )
    .option(
      '--rate <HZ>',
      'keyframes a second, for GLB (default: 30)',
      numberFlag('--rate', number(1, 1000)),
    )
    .option('--actor <id>', 'bake only this actor')
    .action(bake);
}
