/**
 * The ids that the option `count` stands for, as runs, whether or not those boids are still there.
 * Any other id came from `add`. There is one run until a save opens under a larger count.
 */
export type Roster = readonly (readonly [first: number, count: number])[];

export function sizeOf(roster: Roster): number {
  return roster.reduce((sum, [, count]) => sum + count, 0);
}

/** Cuts a roster after `size` ids. */
export function splitRoster(roster: Roster, size: number): [kept: Roster, cut: Roster] {
  const kept: Roster[number][] = [];
  const cut: Roster[number][] = [];
  for (const [first, count] of roster) {
    const taken = Math.min(count, size - sizeOf(kept));
    if (taken) kept.push([first, taken]);
    if (taken < count) cut.push([first + taken, count - taken]);
  }
  return [kept, cut];
}

export function isListed(roster: Roster, id: number): boolean {
  return roster.some(([first, count]) => id >= first && id < first + count);
}

export function describeRun([first, count]: Roster[number]): string {
  return count === 1 ? `boid ${first}` : `boids ${first} to ${first + count - 1}`;
}
