import { resolve } from 'node:path';
import type { Command } from 'commander';
import { AstirError } from '../../core/error.js';
import { splitGlobs } from '../../core/io/glob.js';
import { number, positive } from '../../core/options/schema.js';
import { OutputFile } from '../../hosts/node/write.js';
import type { Scene } from '../../scene/scene.js';
import { numberFlag } from '../flags.js';
import { openScene, withSceneFlags, type SceneFlags } from '../open-scene.js';
import { printResult, warn } from '../output.js';
import { describeResume } from '../run/describe-resume.js';
import { play } from '../run/play.js';
import { writeTraceHeader, writeTraceRow } from '../run/trace.js';

interface RunFlags extends SceneFlags {
  readonly seconds: number;
  readonly fps?: number;
  readonly trace?: string;
  readonly rate: number;
  readonly channels?: string[];
  readonly events?: string;
  readonly save?: string;
}

function addGlobs(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...splitGlobs(text)];
}

/** A save may take the place of the one resumed; nothing else may take another's. */
function checkOutputs(flags: RunFlags): void {
  const taken = new Map<string, string>();
  for (const flag of ['save', 'resume', 'trace', 'events'] as const) {
    const path = flags[flag];
    if (path === undefined || path.startsWith('/dev/')) continue;
    const other = taken.get(resolve(path));
    if (other && flag !== 'resume') {
      throw new AstirError('invalid-option', `"${path}" is also ${other}`, { path: [`--${flag}`] });
    }
    taken.set(resolve(path), `the file for --${flag}`);
  }
}

async function runScene(scene: Scene, flags: RunFlags): Promise<string> {
  const files: OutputFile[] = [];
  const open = (path?: string): OutputFile | undefined =>
    path === undefined ? undefined : files[files.push(new OutputFile(path)) - 1];
  try {
    const [trace, events, save] = [flags.trace, flags.events, flags.save].map(open);
    const channels = trace ? scene.channels(flags.channels) : [];
    if (trace) writeTraceHeader(trace, channels);
    if (events) {
      scene.on('*', ({ time, source, type, name }) => {
        events.write(`${JSON.stringify({ time, source, type, name })}\n`);
      });
    }
    const sampling = trace && {
      rate: flags.rate,
      sample: (time: number) => writeTraceRow(trace, channels, time),
    };
    await play(scene, { seconds: flags.seconds, fps: flags.fps, sampling });
    const snapshot = scene.snapshot();
    save?.write(`${JSON.stringify(snapshot)}\n`);
    for (const file of files) file.commit();
    return snapshot.hash;
  } finally {
    for (const file of files) file.discard();
  }
}

async function run(path: string, flags: RunFlags): Promise<void> {
  checkOutputs(flags);
  if (flags.channels && flags.trace === undefined) warn('--channels does nothing without --trace');
  const outputs = { '--trace': flags.trace, '--events': flags.events, '--save': flags.save };
  const scene = await openScene(path, flags, outputs);
  try {
    const hash = await runScene(scene, flags);
    const { time, steps, seed, resumed } = scene;
    const words = `Ran to ${Number(time.toFixed(3))} s with seed ${seed}. Hash: ${hash}`;
    printResult(flags, { time, hash, steps, seed, resumed }, describeResume(resumed) + words);
  } finally {
    scene.dispose();
  }
}

export function define(command: Command): void {
  withSceneFlags(command)
    .description('run a scene without a screen')
    .requiredOption('--seconds <S>', 'how long to run', numberFlag('--seconds', number(0, 1e11)))
    .option('--fps <F>', 'feed time as a display would', numberFlag('--fps', positive(100_000)))
    .option('--trace <file.csv>', 'write the time and a column for each channel')
    .option(
      '--rate <HZ>',
      'rows a second in the trace',
      numberFlag('--rate', positive(100_000)),
      30,
    )
    .option('--channels <globs>', 'trace only these, such as "lamps.*.sway,cat.clip"', addGlobs)
    .option('--events <file.jsonl>', 'write each event as a line of JSON')
    .option('--save <file>', 'write the final state')
    .option('--resume <file>', "go on from a save, with that save's seed")
    .action(run);
}
