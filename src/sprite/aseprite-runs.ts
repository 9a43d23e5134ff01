/**
 * Aseprite writes a run of frames for each file, tag and layer that it exports. Only the frames'
 * names tell the runs apart. By default they read `title (layer) #tag number.extension`.
 */
import type { AtlasFile, AtlasTag } from './atlas-file.js';
import { cutsOf, withoutSeparator, type FrameName } from './frame-names.js';

interface Source {
  readonly title: string;
  readonly layer?: string;
  readonly tag?: string;
}

export interface Run extends Source {
  /** Its first frame's place in the sheet. */
  readonly start: number;
  /** Each frame's number, rising. They count from the run's start, and skip ignored frames. */
  readonly numbers: number[];
}

export type TagsByName = ReadonlyMap<string, readonly AtlasTag[]>;

/** `--tagname-format` can put words before a tag's name, which the frames' names then lack. */
export function tagsByName(tags: readonly AtlasTag[]): TagsByName {
  const exact = new Set(tags.map(({ name }) => name));
  const byName = new Map<string, AtlasTag[]>();
  for (const tag of tags) {
    const endings = cutsOf(tag.name).flatMap(([, after]) => (exact.has(after) ? [] : after));
    for (const name of [tag.name, ...endings]) {
      if (!byName.get(name)?.push(tag)) byName.set(name, [tag]);
    }
  }
  return byName;
}

/** The default format sets a number off with a space, and gives a lone frame none. */
export function hasDefaultNames(names: readonly FrameName[]): boolean {
  const numbered = names.filter(({ number }) => number !== undefined);
  if (numbered.length) return numbered.some(({ stem }) => stem.endsWith(' '));
  return new Set(names.map(({ whole }) => whole)).size === names.length;
}

/** A title may hold brackets or `#` of its own, so a part must be one that is listed, if any are. */
function sourceOf(stem: string, tags: TagsByName, layers: ReadonlySet<string>): Source {
  const [rest = stem, marked] =
    cutsOf(stem).find(
      ([, after]) => after.startsWith('#') && (!tags.size || tags.has(after.slice(1))),
    ) ?? [];
  const [title = rest, bracketed] =
    cutsOf(rest).find(
      ([, after]) => /^\(.*\)$/.test(after) && (!layers.size || layers.has(after.slice(1, -1))),
    ) ?? [];
  return { title, layer: bracketed?.slice(1, -1), tag: marked?.slice(1) };
}

/** With `isDefault` false, the whole of a stem counts as the title. */
export function runsOf(
  names: readonly FrameName[],
  { layers }: AtlasFile['meta'],
  tags: TagsByName,
  isDefault: boolean,
): Run[] {
  const layerNames = new Set(layers.map(({ name }) => name));
  const read = (stem: string): Source =>
    isDefault ? sourceOf(stem, tags, layerNames) : { title: stem };
  const lengths = new Map<string | undefined, number>(
    [...tags].map(([name, [{ from, to }]]) => [name, to - from + 1]),
  );
  const runs: Run[] = [];
  let open: { run: Run; stem: string; length: number } | undefined;
  names.forEach(({ stem, number, whole }, start) => {
    const follows = stem === open?.stem && Number(number) > Number(open.run.numbers.at(-1));
    // The one frame of a tag named "hit 2" has the name that a third frame of "hit" would have.
    const mayBeLone = isDefault && !(follows && Number(number) < Number(open?.length));
    const isLone =
      number === undefined ||
      (isDefault && !stem.endsWith(' ')) ||
      (mayBeLone && lengths.get(read(whole).tag) === 1);
    if (!isLone && follows) return void open?.run.numbers.push(number);
    const source = read(isLone ? whole : withoutSeparator(stem));
    const run = { ...source, start, numbers: [isLone ? 0 : number] };
    runs.push(run);
    open = isLone ? undefined : { run, stem, length: lengths.get(run.tag) ?? Infinity };
  });
  return runs;
}
