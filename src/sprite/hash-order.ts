/**
 * A hash has no order of its own, and tools sort or scatter its keys. Aseprite's tags count frames,
 * so their order is taken from their names.
 */
import { cutsOf, splitName, withoutSeparator, type FrameName } from './frame-names.js';

interface Named {
  readonly name: string;
}

const byNumber = (a: FrameName, b: FrameName): number => (a.number ?? 0) - (b.number ?? 0);

/** The place in the list of the tag that a name ends with, which is the order that Aseprite writes. */
function tagPlace(
  { stem, whole }: FrameName,
  places: ReadonlyMap<string, number>,
): number | undefined {
  const endings = [withoutSeparator(stem), whole].flatMap((name) => [
    name,
    ...cutsOf(name).map(([, after]) => after),
  ]);
  return endings.map((ending) => places.get(ending)).find((place) => place !== undefined);
}

export function inTimelineOrder<Frame extends Named>(
  frames: readonly Frame[],
  tags: readonly Named[],
): readonly Frame[] {
  const entries = frames.map((frame) => ({ ...splitName(frame.name), frame }));
  // Frames without numbers have only their places to go by.
  if (entries.every(({ number }) => number === undefined)) return frames;
  const byStem = new Map<string, typeof entries>();
  for (const entry of entries) {
    if (!byStem.get(entry.stem)?.push(entry)) byStem.set(entry.stem, [entry]);
  }
  const runs = [...byStem.values()];

  // Numbers that count the whole timeline, whatever else the names hold.
  const counted = [...entries].sort(byNumber);
  const first = counted[0].number ?? NaN;
  if (first <= 1 && counted.every(({ number }, at) => number === first + at)) {
    return counted.map(({ frame }) => frame);
  }

  const isRising = runs.every((run) =>
    run.every((entry, at) => !at || byNumber(run[at - 1], entry) < 0),
  );
  const isAlphabetical = frames.every(({ name }, at) => !at || frames[at - 1].name < name);
  if (isRising && !isAlphabetical) return frames;

  const places = new Map(tags.map(({ name }, place) => [name, place]));
  const placed = runs.map((run) => ({ run: run.sort(byNumber), place: tagPlace(run[0], places) }));
  if (placed.every(({ place }) => place !== undefined)) {
    placed.sort((a, b) => Number(a.place) - Number(b.place));
  }
  return placed.flatMap(({ run }) => run.map(({ frame }) => frame));
}
