import { matcher } from '../core/io/glob.js';
import { unknownName } from '../core/options/suggest.js';
import { groupBy, Sets } from './sets.js';
import type { Trace, TraceChannel } from './trace.js';

/** A channel, and whom it may agree with. */
export interface Member {
  readonly index: number;
  readonly name: string;
  readonly channel: TraceChannel;
  /** The same for parts of one thing and for channels of one group, which are never compared. */
  readonly family: number;
  /** True if it is meant to repeat. */
  readonly excused: boolean;
}

function matching(glob: string, names: readonly string[]): number[] {
  const matches = matcher(glob);
  return names.flatMap((name, index) => (matches(name) ? [index] : []));
}

/** A caller's glob that matches nothing is a mistake; the trace's own may name what it left out. */
export function membersOf(trace: Trace, groups: readonly (readonly string[])[]): Member[] {
  const names = trace.channels.map(({ name }) => name);
  const required = (glob: string): number[] => {
    const found = matching(glob, names);
    if (!found.length) throw unknownName('channel', glob, new Set(names), { path: ['groups'] });
    return found;
  };
  const declared = [
    ...groups.map((globs) => globs.flatMap(required)),
    ...(trace.groups ?? []).map((globs) => globs.flatMap((glob) => matching(glob, names))),
  ];
  const things = groupBy(names.keys(), (index) => trace.channels[index].thing ?? names[index]);
  const families = new Sets<number>();
  for (const indices of [...things, ...declared]) families.join(indices);
  const grouped = new Set(declared.flat());
  return trace.channels.map((channel, index) => ({
    index,
    name: channel.name,
    channel,
    family: families.find(index),
    excused: grouped.has(index) || channel.coherent === true,
  }));
}

export function countFamilies(members: readonly Member[]): number {
  return new Set(members.map(({ family }) => family)).size;
}
