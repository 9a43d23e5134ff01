import { beyondChance, density, type Coincidence } from '../significance.js';
import { countFamilies } from '../members.js';
import { nearest } from '../statistics.js';
import { HARMONICS, type Lock } from './locks.js';
import { UNSEEN_DRIFT, type Rate } from './rates.js';

/** Steady rates that stand in a simple ratio. */
export function steadyHarmonics(rates: readonly Rate[], seconds: number): Lock[] {
  const sorted = Float64Array.from(rates, ({ rate }) => rate);
  const tries = rates
    .flatMap((slow) =>
      HARMONICS.map((ratio) => {
        const factor = ratio[0] / ratio[1];
        const target = slow.rate * factor;
        const fast = rates[nearest(sorted, target)];
        return { slow, fast, ratio, factor, target, miss: Math.abs(fast.rate - target) };
      }),
    )
    // A multiple that lies far from every rate had no chance to match.
    .filter(({ miss, target }) => miss < 0.1 * target);
  const matches = tries.flatMap(
    ({ slow, fast, ratio, factor, target, miss }): (Lock & Coincidence)[] => {
      if (miss * seconds > UNSEEN_DRIFT) return [];
      const signals = [...slow.rhythms, ...fast.rhythms].map(({ signal }) => signal);
      if (countFamilies(signals) < 2) return [];
      const width = 2 * Math.max(miss, Math.hypot(factor * slow.error, fast.error) / 2);
      const expected = tries.length * density(sorted, target, 1) * width;
      const exact =
        slow.clockwork &&
        fast.clockwork &&
        miss <= Math.hypot(factor * slow.tolerance, fast.tolerance);
      return [{ signals, ratio, period: ratio[1] / slow.rate, expected, exact }];
    },
  );
  return beyondChance(matches, rates.length);
}
