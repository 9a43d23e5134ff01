import type { Finding } from '../result.js';
import { groupBy } from '../sets.js';
import { condensed, inSeconds, listed, namesOf } from '../words.js';
import type { Sequence } from './segments.js';

/** Copies, whose names differ only in an index, are judged together: one of them playing is enough. */
export function neverPlayed(sequences: readonly Sequence[], seconds: number): Finding[] {
  const declaring = sequences.filter(({ channel }) => channel.behaviours?.length);
  return condensed(
    groupBy(declaring, ({ name }) => name.replace(/\.\d+\./, '.*.')).flatMap(
      (copies): Finding[] => {
        const missing = new Set(copies.flatMap(({ channel }) => channel.behaviours ?? []));
        for (const { segments } of copies) for (const { name } of segments) missing.delete(name);
        if (!missing.size) return [];
        const channels = namesOf(copies);
        const names = listed([...missing]);
        return [
          {
            kind: 'never-plays',
            channels,
            message: `In ${listed(channels)}, ${names} never happened in ${inSeconds(seconds)}, so a viewer will not see ${missing.size > 1 ? 'them' : 'it'}.`,
            fix: `Raise the weight of ${names}, shorten the wait or loosen the condition. If it is meant to be this rare, watch for longer.`,
          },
        ];
      },
    ),
  );
}
