import { pow } from '../../core/math/scalar.js';
import { halvings, powersOf, type Look } from './growth.js';

/** Chaos in which few leaves are alike. Nothing orderly comes near, so it is judged early. */
const SOLID = {
  work: 500_000,
  area: 1500,
  /** The least share of the leaves that differ. */
  share: 0.7,
  /** How much of that share must last over two doublings. It falls as a pattern runs out of leaves. */
  kept: 0.96,
  /** The forecast must be this many times the limit. */
  margin: 2,
} as const;

/** Chaos among order. Some of it turns out to be order throughout, so it is watched for longer. */
const MIXED = {
  /** A second or two. */
  work: 12_000_000,
  /** Golly's breeders level off below this. */
  variety: 4000,
  /** The least power of time that variety follows in the last doubling, and in the one before. */
  power: 1.15,
  earlierPower: 0.5,
  /** A fall in that power may be the start of its levelling off, unless it is small and ends high. */
  fall: 0.15,
  highPower: 1.3,
} as const;

/**
 * From one doubling's gain in area to the next, the factor is 2 for a line and up to 4 for a disc.
 * These are the least for each of two such steps, and for both together.
 */
const QUICKENING = { each: 2.2, both: 5.8 } as const;

/** Variety that outruns this power of time is a crash among what was built, and may burn out. */
const BURST = 3;
/** A crash slows the growth in area. If a doubling multiplies it by more than a disc's 4, it is none. */
const IGNITION = 4.2;

function spreads(areas: readonly number[]): boolean {
  const [last, middle, first] = areas.slice(1).map((earlier, at) => areas[at] - earlier);
  return (
    areas[0] >= 2 * areas[1] &&
    first > 0 &&
    Math.min(last / middle, middle / first) >= QUICKENING.each &&
    last / first >= QUICKENING.both
  );
}

function isSolid(areas: readonly number[], varieties: readonly number[]): boolean {
  const [share, ...earlier] = [0, 1, 2].map((ago) => varieties[ago] / areas[ago]);
  return (
    areas[0] >= SOLID.area && share >= Math.max(SOLID.share, SOLID.kept * Math.max(...earlier))
  );
}

/** When solid chaos, whose width grows steadily, will fill some bytes. */
function solidFills(now: Look, areas: readonly number[], bytes: number): number {
  /** What each generation adds to the width, as a fraction of that. */
  const speed = (2 * (1 - Math.sqrt(areas[1] / areas[0]))) / now.generation;
  return now.generation + (Math.sqrt(bytes / now.bytes) - 1) / speed;
}

/** When mixed chaos will fill some bytes, or never if its variety may yet level off. */
function mixedFills(now: Look, [latest, earlier]: readonly number[], bytes: number): number {
  const holds =
    latest >= earlier || latest >= Math.max(MIXED.highPower, Math.min(2, earlier) - MIXED.fall);
  if (!holds || latest < MIXED.power || earlier < MIXED.earlierPower) return Infinity;
  const power = Math.min(2, latest, (latest + earlier) / 2);
  return now.generation * pow(bytes / now.bytes, 1 / power);
}

/**
 * The generation at which a pattern will need `limit` bytes, if that is safely before `end`. Only
 * chaos that has spread like an area for three doublings of time is forecast. HashLife needs four
 * times a tree's bytes to work on it, which is a further margin.
 */
export function forecast(
  looks: readonly Look[],
  work: number,
  end: number,
  limit: number,
): number | undefined {
  const now = looks.at(-1);
  if (!now || work < SOLID.work) return undefined;
  const [areas, varieties] = [halvings(looks, 'area'), halvings(looks, 'variety')];
  if (!areas || !varieties || !spreads(areas)) return undefined;
  const powers = powersOf(varieties);
  if (Math.max(powers[0], powers[1]) > BURST && areas[0] < IGNITION * areas[1]) return undefined;
  if (isSolid(areas, varieties) && solidFills(now, areas, limit * SOLID.margin) <= end)
    return solidFills(now, areas, limit);
  if (work < MIXED.work || now.variety < MIXED.variety) return undefined;
  const full = mixedFills(now, powers, limit);
  return full <= end ? full : undefined;
}
