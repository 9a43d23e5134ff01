import { check, readTrace, type Trace } from '../../src/check/index.js';
import { Random } from '../../src/core/math/random.js';
import { anyWave, sampled, smoothNoise, wanderingPhase, type Curve } from '../check/waves.js';
import { milliseconds, race, type Result, type Suite } from '../measure.js';

const HERTZ = 30;
const MEGABYTE = 1 << 20;

/** Steady waves, wandering waves and smooth noise in equal parts, with 5% white noise. */
function mixture(channels: number, seconds: number): Trace {
  const random = new Random('benchmark');
  const curves = Array.from({ length: channels }, (_, index): Curve => {
    const rate = random.between(0.1, 0.4);
    if (index % 3 === 0) return anyWave(random, (time) => rate * time);
    return index % 3 === 1
      ? anyWave(random, wanderingPhase(random, rate))
      : smoothNoise(random, 0.3 / rate, 4096);
  });
  return sampled(random, curves, { seconds, hertz: HERTZ, noise: 0.05 });
}

function csvOf({ time, channels }: Trace): Buffer {
  const rows = Array.from(time, (seconds, row) => {
    const cells = channels.map(({ values }) => Math.round(Number(values[row]) * 1e4) / 1e4);
    return Buffer.from(`${seconds.toFixed(4)},${cells.join()}\n`);
  });
  return Buffer.concat([Buffer.from(`time,${channels.map(({ name }) => name).join()}\n`), ...rows]);
}

export const run: Suite = (): Result[] => {
  const file = csvOf(mixture(1000, 300));
  gc?.();
  let trace: Trace;
  const reading = milliseconds(() => (trace = readTrace(file))) / 1000;
  const checking = milliseconds(() => check(trace)) / 1000;
  // The whole process's peak, so it includes making the file.
  const peak = (process.resourceUsage().maxRSS * 1024) / MEGABYTE;
  const [short, long] = [mixture(100, 300), mixture(100, 3000)];
  const lengths = race({ '5 minutes': () => check(short), '50 minutes': () => check(long) }, 3);
  const name = 'check: 1,000 channels of 5 minutes at 30 Hz, from CSV';
  return [
    {
      name,
      measured: { reading, checking },
      unit: 's',
      figure: reading + checking,
      figureUnit: 's',
      must: 10,
      lowerIsBetter: true,
    },
    {
      name: `${name}, memory`,
      measured: { peak },
      unit: 'MB',
      figure: peak,
      figureUnit: 'MB',
      must: 1000,
      lowerIsBetter: true,
    },
    {
      name: 'check: 100 channels, ten times the length',
      measured: lengths,
      unit: 'ms',
      figure: lengths['50 minutes'] / lengths['5 minutes'],
      must: 15,
      aim: 10,
      lowerIsBetter: true,
    },
  ];
};
