import { check, type CheckResult } from '../../src/check/index.js';
import { Random } from '../../src/core/math/random.js';
import { CROWDS, FAULTY, INNOCENT, isRight, type Case } from './cases.js';
import { pick, sampled, type Sampling } from './waves.js';

const MAKERS = { ...FAULTY, ...INNOCENT, ...CROWDS };

export interface Trial {
  readonly right: boolean;
  readonly fault: Case['fault'];
  readonly sampling: Sampling;
  readonly result: CheckResult;
}

/** Makes one case of a kind from a seed, samples it with up to 10% noise, and judges it. */
export function trial(name: string, seconds: number, seed: number): Trial {
  const random = new Random(seed, name, seconds);
  const made = MAKERS[name](random, seconds);
  const sampling = {
    seconds,
    hertz: pick(random, [10, 10, 12, 30]),
    noise: pick(random, [0, random.between(0, 0.1), 0.1]),
    ragged: random.chance(0.25),
  };
  const result = check(sampled(random, made.curves, sampling));
  return { right: isRight(made, result), fault: made.fault, sampling, result };
}
