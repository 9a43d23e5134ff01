/**
 * Finds rhythms that keep coming back into line. Rates whose differences are multiples of one step
 * do so once in each period of that step. How well they line up is Kuramoto's order parameter: the
 * length of the mean of their phases as unit vectors.
 */
import { TAU } from '../../core/math/scalar.js';
import { RARE } from '../significance.js';
import { countFamilies } from '../members.js';
import type { Finding } from '../result.js';
import type { Rhythm } from '../signal/rhythm.js';
import { peakAt, sum } from '../statistics.js';
import { inSeconds, listed, namesOf, rounded } from '../words.js';
import type { Rate } from './rates.js';
import type { Ladder } from './spacing.js';

/** The synchrony at which a group looks to be in line. */
const IN_LINE = 0.93;
const MAX_BEATS = 2000;
const MAX_RHYTHMS = 500;
/** A stray is this many cycles from the rest, and strays are at most this share of a group. */
const STRAY = 0.125;
const MAX_STRAYS = 1 / 3;
/** Seconds. A group that starts in line first comes back a period later. */
const OPENING = 0.5;

/** 1 when all the phases, in cycles, are the same, and near 0 when they are spread out. */
export function synchrony(phases: readonly number[]): number {
  let x = 0;
  let y = 0;
  for (const phase of phases) {
    x += Math.cos(TAU * phase);
    y += Math.sin(TAU * phase);
  }
  return Math.hypot(x, y) / phases.length;
}

/**
 * The chance that unrelated rates would each come as near as these do to a whole number of cycles
 * in `period`, counted from `base`; Infinity if one is measurably off.
 */
export function chanceOfFit(
  rates: readonly Rate[],
  period: number,
  base: number,
  slack: number,
): number {
  let chance = 1;
  for (const { rate, error, tolerance } of rates) {
    const cycles = (rate - base) * period;
    const miss = Math.abs(cycles - Math.round(cycles));
    if (miss > 2 * (tolerance + slack) * period) return Infinity;
    chance *= Math.min(1, 2 * Math.max(miss, error * period));
  }
  return chance;
}

/** Rates whose differences are all multiples of one step, though some rungs may be missing. */
export function brokenLadder(rates: readonly Rate[], seconds: number): Ladder | undefined {
  if (rates.length < 4) return undefined;
  const [low, high] = [rates[0], rates[rates.length - 1]];
  const span = high.rate - low.rate;
  const inner = rates.slice(1, -1);
  const slack = Math.max(low.tolerance, high.tolerance);
  for (let beats = 3; beats <= Math.min(MAX_BEATS, (span * seconds) / 2); beats++) {
    const chance = chanceOfFit(inner, beats / span, low.rate, slack);
    if (chance * beats < RARE) return { rungs: rates, step: span / beats };
  }
  return undefined;
}

/** The time within one period at which the rhythms are most in line, and their synchrony then. */
function closestMoment(all: readonly Rhythm[], period: number, seconds: number): [number, number] {
  const stride = Math.ceil(all.length / MAX_RHYTHMS);
  const rhythms = all.filter((_, index) => index % stride === 0);
  const beats = (rhythms[rhythms.length - 1].rate - rhythms[0].rate) * period;
  const points = Math.ceil(Math.min(8 * MAX_BEATS, 16 * beats + 64));
  // Phases are surest in the middle of the recording.
  const from = (seconds - period) / 2;
  const levels = Array.from({ length: points + 2 }, (_, point) => {
    const time = from + (period * (point - 1)) / points;
    return synchrony(rhythms.map(({ phase, rate }) => phase + rate * time));
  });
  let best = 1;
  for (let point = 2; point <= points; point++) if (levels[point] > levels[best]) best = point;
  const time = from + (period * (peakAt(levels, best) - 1)) / points;
  return [time - period * Math.floor((time - OPENING) / period), levels[best]];
}

/** Leaves out the few that share a rung but not its phase at `time`, if every rung keeps one. */
function withoutStrays(rungs: readonly Rate[], time: number): Rhythm[] | undefined {
  const all = rungs.flatMap(({ rhythms }) => rhythms);
  const angleOf = ({ phase, rate }: Rhythm): number => TAU * (phase + rate * time);
  const angles = all.map(angleOf);
  const middle = Math.atan2(sum(angles.map(Math.sin)), sum(angles.map(Math.cos)));
  const kept = rungs.map(({ rhythms }) =>
    rhythms.filter(
      (rhythm) =>
        rhythms.length === 1 || Math.cos(angleOf(rhythm) - middle) > Math.cos(TAU * STRAY),
    ),
  );
  const rest = kept.flat();
  const isMost = rest.length >= (1 - MAX_STRAYS) * all.length;
  return isMost && kept.every(({ length }) => length) ? rest : undefined;
}

export function realignment({ rungs, step }: Ladder, seconds: number): Finding[] {
  const period = 1 / step;
  let rhythms = rungs.flatMap((rung) => rung.rhythms);
  let [at, level] = closestMoment(rhythms, period, seconds);
  if (level < IN_LINE) {
    rhythms = withoutStrays(rungs, at) ?? rhythms;
    [at, level] = closestMoment(rhythms, period, seconds);
  }
  const signals = rhythms.map(({ signal }) => signal);
  if (level < IN_LINE || countFamilies(signals) < 2) return [];
  const channels = namesOf(signals);
  return [
    {
      kind: 'realignment',
      channels,
      period: rounded(period),
      at: rounded(at),
      message: `${listed(channels)} drift apart, then fall into line at ${at.toFixed(1)} s and every ${inSeconds(period)} after, when for a moment they move as one.`,
      fix: 'Space the rates unevenly, and start each at a random phase rather than one computed from its index.',
    },
  ];
}
