import { AstirError, quote } from '../core/error.js';
import { hashText, hashUnit } from '../core/math/hash.js';
import { lerp, smoothstep } from '../core/math/scalar.js';
import { suggest } from '../core/options/suggest.js';
import type { RareEffect } from './options.js';
import { RARE_EFFECTS, type RareSettings } from './schema.js';
import { lengthUnit, multiplies, type Aspect, type Signal } from './signal.js';
import { createTimetable, type Timetable } from './timetable.js';
import { sineOfTurn } from './wave.js';

/** From −1 to 1, and 0 at both ends. `x` runs from 0 to 1; `key` makes each occurrence differ. */
type Curve = (x: number, key: number) => number;

/** Quick to come and slow to go. */
const swell: Curve = (x, key) =>
  smoothstep(x / 0.25) * smoothstep((1 - x) / 0.75) * lerp(0.6, 1, hashUnit(key, 0));

/** Two or three dips, each of its own depth and moment. */
const sputter: Curve = (x, key) => {
  let deepest = 0;
  for (let dip = 0; dip < 3; dip++) {
    const middle = (dip + lerp(0.4, 0.6, hashUnit(key, dip))) / 3;
    const depth = lerp(dip ? 0.1 : 0.6, 1, hashUnit(key, dip + 3));
    deepest = Math.max(deepest, depth * smoothstep(1 - Math.abs(x - middle) / 0.13));
  }
  return -deepest;
};

/** A push to one side, then swings that die away. */
const swing: Curve = (x, key) =>
  swell(x, key) * sineOfTurn(x * lerp(1.4, 2, hashUnit(key, 1))) * (key & 1 ? 1 : -1);

const EFFECTS: Record<
  RareEffect,
  [lasts: number, amount: number, ...parts: [Aspect | undefined, Curve][]]
> = {
  flicker: [0.9, 0.55, ['brightness', sputter]],
  flare: [1.8, 0.5, ['brightness', swell]],
  pulse: [1.2, 0.25, ['scale', swell]],
  gust: [7, 5, ['rotation', swing]],
  dart: [
    1.6,
    24,
    ['x', (x, key) => swell(x, key) * sineOfTurn(hashUnit(key, 1) + 0.25)],
    ['y', (x, key) => swell(x, key) * sineOfTurn(hashUnit(key, 1))],
  ],
  none: [1, 1, [undefined, swell]],
};

/** One kind of rare event. */
export interface Rare {
  readonly name: string;
  readonly timetable: Timetable;
  readonly signals: readonly Signal[];
}

function effectOf(name: string, { effect, lasts = 0, seconds }: RareSettings): RareEffect {
  const chosen = effect ?? RARE_EFFECTS.find((known) => known === name);
  if (!chosen) {
    const reason = `unknown effect ${quote(name)}. ${suggest(name, RARE_EFFECTS)} To name an event yourself, give it an "effect"`;
    throw new AstirError('unknown-name', reason, { path: ['rarely', name] });
  }
  if (lasts > seconds[0]) {
    const reason = `found ${lasts}, expected no more than the shortest gap, ${seconds[0]} seconds`;
    throw new AstirError('invalid-option', reason, { path: ['rarely', name, 'lasts'] });
  }
  return chosen;
}

export function createRare(
  name: string,
  settings: RareSettings,
  keys: Uint32Array,
  dimensions: number,
): Rare {
  const effect = effectOf(name, settings);
  const [usualLasts, usualAmount, ...parts] = EFFECTS[effect];
  const lasts = settings.lasts ?? Math.min(usualLasts, settings.seconds[0]);
  const amount = settings.amount ?? usualAmount * (effect === 'dart' ? lengthUnit(dimensions) : 1);
  const timetable = createTimetable(keys, hashText(name), settings.seconds);
  const signals = parts.map(([aspect, curve]): Signal => {
    const rest = Number(multiplies(aspect));
    return {
      name: parts.length > 1 && aspect ? name + aspect.toUpperCase() : name,
      aspect,
      rest,
      reach: amount,
      read(index, time) {
        const start = timetable.last(index, time);
        if (time >= start + lasts) return rest;
        const change = amount * curve((time - start) / lasts, keys[index] ^ (start * 1000));
        return rest ? Math.max(0, rest + change) : change;
      },
    };
  });
  return { name, timetable, signals };
}
