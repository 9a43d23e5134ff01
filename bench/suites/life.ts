/** Astir, choosing its own engine, against bgolly on the same file. Loading is left out of both. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findOnPath } from '../../src/hosts/node/programs.js';
import { createLife, readPattern, writePattern } from '../../src/life/index.js';
import { timeGolly } from '../life/golly.js';
import { median, milliseconds, type Result, type Suite } from '../measure.js';

const JOBS = [
  { side: 2048, generations: 1000, label: '1,000', rival: 'QuickLife', must: 1.5, aim: 3 },
  { side: 512, generations: 2 ** 20, label: '2^20', rival: 'HashLife', must: 1, aim: 1.5 },
] as const;

/** Each round has its own soup. None is a warm-up: the first pays for compiling, as a user does. */
const ROUNDS = 5;

function measure(job: (typeof JOBS)[number], file: string): Result {
  const { side, generations, label, rival, must, aim } = job;
  const [ours, theirs]: number[][] = [[], []];
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const soup = createLife({ soup: { width: side, height: side, density: 0.5 }, seed });
    const text = writePattern(soup.pattern());
    writeFileSync(file, text);
    const golly = timeGolly(rival, file, generations);
    const life = createLife({ pattern: readPattern(text) });
    let population = 0n;
    ours.push(
      milliseconds(() => {
        life.run(generations);
        population = life.population;
      }),
    );
    theirs.push(golly.milliseconds);
    if (population !== golly.population) {
      throw new Error(`Astir has ${population} cells, and bgolly ${golly.population}`);
    }
  }
  return {
    name: `Life: ${side}² soup, ${label} generations`,
    measured: { Astir: median(ours), [`bgolly ${rival}`]: median(theirs) },
    unit: 'ms',
    figure: median(theirs.map((time, round) => time / ours[round])),
    must,
    aim,
  };
}

export const run: Suite = () => {
  if (!findOnPath('bgolly')) throw new Error('This suite needs bgolly: apt-get install golly');
  const folder = mkdtempSync(join(tmpdir(), 'astir-'));
  try {
    return JOBS.map((job) => measure(job, join(folder, 'soup.rle')));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};
