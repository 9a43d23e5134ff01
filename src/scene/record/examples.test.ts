import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { ROOT } from '../../../scripts/paths.js';
import { check } from '../../check/index.js';
import { diskFiles } from '../../hosts/node/read.js';
import { createScene } from '../create-scene.js';
import { recordScene } from './index.js';

/** ASTIR_FUZZ asks for the long run. */
const SEEDS = Array.from({ length: process.env.ASTIR_FUZZ ? 20 : 1 }, (_, at) => at + 1);
vi.setConfig({ testTimeout: 180_000 * SEEDS.length });
/** Examples that are meant to show a fault, with the actors that have it. */
const MECHANICAL: Record<string, RegExp> = { 'room.yaml': /^lockstep\./ };

async function* results(description: never, file?: string) {
  for (const seed of SEEDS) {
    const scene = await createScene(description, { seed, file, files: diskFiles() });
    yield { seed, ...check(await recordScene(scene).finally(() => scene.dispose())) };
  }
}

test.each(readdirSync(join(ROOT, 'examples')).filter((name) => name.endsWith('.yaml')))(
  '%s',
  async (name) => {
    const file = join(ROOT, 'examples', name);
    const description = parse(readFileSync(file, 'utf8'));
    // A flock is one thing at any size, and a small one is far quicker to run.
    for (const actor of Object.values<{ flock?: object; count: number }>(description.actors)) {
      if (actor.flock && actor.count > 30) actor.count = 30;
    }
    const faulty = MECHANICAL[name];
    for await (const { seed, verdict, findings } of results(description as never, file)) {
      const unmeant = findings.filter(
        ({ channels }) => !channels.every((channel) => faulty?.test(channel)),
      );
      expect({ seed, verdict, unmeant }).toEqual({
        seed,
        verdict: faulty ? 'mechanical' : 'alive',
        unmeant: [],
      });
    }
  },
);

test('500 default lamps are alive', async () => {
  const lamps = { count: 500, ambient: {} };
  for await (const result of results({ version: 1, actors: { lamps } } as never)) {
    expect(result).toMatchObject({ verdict: 'alive', independentPeriods: 1000 });
  }
});
