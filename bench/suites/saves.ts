import { createIdle } from '../../src/idle/index.js';
import { createScene } from '../../src/index.js';
import { race, type Result, type Suite } from '../measure.js';

const megabytesOf = (save: unknown): number => JSON.stringify(save).length / 1e6;

function idleCrowd(): Result[] {
  const cats = createIdle({
    count: 100_000,
    stepsPerSecond: 10,
    clips: { swish: 1.2, yawn: 1.8, blink: 0.2 },
    loop: 'swish',
    interval: [2, 4],
    breaks: [{ play: 'yawn', every: { turns: [2, 5] } }],
    layers: { eyes: { preset: 'blink' } },
  });
  cats.seek(15);
  const save = cats.snapshot();
  const size = megabytesOf(save);
  const times = race({ save: () => cats.snapshot(), restore: () => cats.restore(save) }, 3);
  const name = '100,000 idle copies of two layers';
  return [
    {
      name: `${name}, size of a save`,
      measured: { Astir: size },
      unit: 'MB',
      figure: size,
      figureUnit: 'MB',
      must: 20,
      lowerIsBetter: true,
    },
    {
      name: `${name}, time to save`,
      measured: times,
      unit: 'ms',
      figure: times.save,
      figureUnit: 'ms',
      lowerIsBetter: true,
    },
  ];
}

async function agentsAsActors(): Promise<Result> {
  const agent = { needs: { hunger: 60 }, behaviour: 'wander' };
  const sizeOf = async (actors: Record<string, Record<string, unknown>>): Promise<number> => {
    const scene = await createScene({ version: 1, stage: { width: 4000, height: 4000 }, actors });
    scene.seek(5);
    const size = megabytesOf(scene.snapshot());
    scene.dispose();
    return size;
  };
  const singles = Array.from({ length: 1000 }, (_, index) => {
    const at = [50 + 100 * (index % 40), 80 + 160 * Math.floor(index / 40)];
    return [`agent${index}`, { place: { at }, agent }] as const;
  });
  const apart = await sizeOf(Object.fromEntries(singles));
  const together = await sizeOf({ folk: { count: 1000, agent } });
  return {
    name: 'a save of 1,000 single-agent actors, against one actor of 1,000',
    measured: { '1,000 actors': apart, 'one actor': together },
    unit: 'MB',
    figure: apart / together,
    must: 2,
    lowerIsBetter: true,
  };
}

export const run: Suite = async () => [...idleCrowd(), await agentsAsActors()];
