import type { Member } from '../members.js';
import type { Grid } from '../signal/grid.js';

/** One unbroken spell of a behaviour. Times are seconds from the start of the recording. */
export interface Segment {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** Counts the gaps before it. Spells of different takes may have had others between them. */
  readonly take: number;
  /** False if it was already playing when its take began. */
  readonly seenToStart: boolean;
}

/** What a text channel played. */
export interface Script extends Member {
  readonly spells: readonly Segment[];
  /** What it returns to between other behaviours, if there is such a thing. */
  readonly rest: string | undefined;
}

/** The behaviour that fills nearly every other spell. Of two that alternate, the longer. */
function restOf(spells: readonly Segment[]): string | undefined {
  const tallies = new Map<string, { count: number; seconds: number }>();
  for (const { name, start, end } of spells) {
    const { count, seconds } = tallies.get(name) ?? { count: 0, seconds: 0 };
    tallies.set(name, { count: count + 1, seconds: seconds + end - start });
  }
  return [...tallies]
    .filter(([, { count }]) => count >= 0.45 * (spells.length - 1))
    .sort(([, a], [, b]) => (tallies.size > 2 && b.count - a.count) || b.seconds - a.seconds)
    .at(0)?.[0];
}

export function scriptOf(member: Member, { time, first, last, gap }: Grid): Script {
  const spells: { -readonly [Key in keyof Segment]: Segment[Key] }[] = [];
  let take = 0;
  for (let row = first; row <= last; row++) {
    const name = member.channel.values[row];
    if (typeof name !== 'string') continue;
    const now = time[row] - time[first];
    const latest = spells.at(-1);
    const follows = latest !== undefined && now - latest.end <= gap;
    if (follows) latest.end = now;
    else take++;
    if (!follows || name !== latest.name) {
      spells.push({ name, start: now, end: now, take, seenToStart: follows });
    }
  }
  return { ...member, spells, rest: restOf(spells) };
}

export function labelOf(behaviour: string): string {
  return behaviour || 'nothing';
}
