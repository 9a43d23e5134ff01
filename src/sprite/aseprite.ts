/**
 * Aseprite's tags and slices count the frames of the artist's timeline, whatever was exported.
 * This finds those frames in the sheet, and refuses a sheet that does not say where they are.
 */
import { AstirError } from '../core/error.js';
import { hasDefaultNames, runsOf, tagsByName, type Run, type TagsByName } from './aseprite-runs.js';
import { AS_ONE_TIMELINE, type AtlasFile, type AtlasTag } from './atlas-file.js';
import { countBelow, cutsOf, splitName, withoutSeparator, type FrameName } from './frame-names.js';
import { MAX_CLIP_FRAMES } from './sheet.js';

/** Each layer has every tag, so a small file could otherwise ask for layers × tags of memory. */
const MAX_CLIPS = 100_000;
/** Some of these moved the tags to make up for ignored frames, and some did so wrongly. */
const OLD_VERSION = /^1\.([0-2]\b|3-beta)/;
const UNTAGGED: AtlasTag = { name: '', from: 0, to: Infinity, direction: 'forward', repeat: 0 };

/** A run, with the tags that count its frames. Its frame numbered 0 is at `origin` on the timeline. */
interface Stretch {
  readonly run: Run;
  readonly tags: readonly AtlasTag[];
  readonly origin: number;
  /** Whether the tags' names already tell this run's file from the others. */
  readonly isTitled?: boolean;
}

function refuse({ file }: AtlasFile, reason: string): never {
  throw new AstirError('unsupported', reason, { file });
}

function reachOf(tags: readonly AtlasTag[]): number {
  return tags.reduce((most, { to }) => Math.max(most, to), -1);
}

/** Whether frames that are named after tags lie within them. Nothing if no frame is so named. */
function liesAsTagged(names: readonly FrameName[], tags: readonly AtlasTag[]): boolean | undefined {
  const known = new Set(tags.map(({ name }) => name));
  const isNamed = names.map(({ stem }) => {
    const bare = withoutSeparator(stem);
    return known.has(bare) || cutsOf(bare).some(([, after]) => known.has(after));
  });
  if (!isNamed.includes(true)) return undefined;
  const covered = tags.reduce((sum, { from, to }) => sum + Math.max(0, to - from), 0);
  if (reachOf(tags) >= names.length || covered > MAX_CLIP_FRAMES) return false;
  // A frame outside every tag is numbered by its place, from 0 or from 1.
  const fits = names.map(({ number }, at) => !isNamed[at] && [at, at + 1].includes(number ?? at));
  for (const { name, from, to } of tags) {
    for (let at = from; at <= to; at++) fits[at] ||= names[at].whole.includes(name);
  }
  return !fits.includes(false);
}

/** Split Tags writes the tags in their listed order, each for all its layers. */
function splitStretches(runs: readonly Run[], byName: TagsByName): Stretch[] {
  const turns = new Map<string, { turn: number; title: string; layers: Set<unknown> }>();
  return runs.map((run) => {
    const { title, layer, tag: name } = run;
    if (name === undefined) return { run, tags: [], origin: 0 };
    let last = turns.get(name);
    if (last?.title !== title || last.layers.has(layer)) {
      turns.set(name, (last = { turn: (last?.turn ?? -1) + 1, title, layers: new Set() }));
    }
    last.layers.add(layer);
    const listed = byName.get(name)?.[last.turn] ?? byName.get(name)?.at(-1);
    const tag = { ...UNTAGGED, name, ...listed, from: 0, to: Infinity };
    return { run, tags: [tag], origin: listed?.from ?? 0, isTitled: tag.name !== name };
  });
}

/** The tags of all the files share one list, in which each file's come by their first frames. */
function wholeStretches(atlas: AtlasFile, runs: readonly Run[]): Stretch[] {
  const { frameTags } = atlas.meta;
  const owned = new Map(runs.map(({ title }): [string, AtlasTag[]] => [title, []]));
  const titles = [...owned.keys()];
  let file = 0;
  const byOrder = frameTags.map(
    ({ from }, at) => titles[titles.length > 1 && from < frameTags[at - 1]?.from ? ++file : file],
  );
  const byTitle = frameTags.map(({ name }) =>
    [
      name,
      ...cutsOf(name)
        .map(([before]) => before)
        .reverse(),
    ].find((start) => owned.has(start)),
  );
  const isTitled = frameTags.length > 0 && !byTitle.includes(undefined);
  if (frameTags.length && !isTitled && file !== titles.length - 1) {
    const found = `the sheet holds ${titles.length} files or layers, and does not say which has which tag`;
    refuse(atlas, `${found}. Export each alone, or with --tagname-format "{title}/{tag}"`);
  }
  frameTags.forEach((tag, at) => owned.get((isTitled ? byTitle : byOrder)[at] ?? '')?.push(tag));
  return runs.map((run) => ({ run, tags: owned.get(run.title) ?? [], origin: 0, isTitled }));
}

/** A gap in the numbers shows that Ignore Empty was on. Without one, a range may have been cut. */
function checkNumbers(atlas: AtlasFile, stretches: readonly Stretch[]): void {
  const tagged = stretches.filter(({ tags }) => tags.length);
  if (tagged.reduce((sum, { tags }) => sum + tags.length, 0) > MAX_CLIPS) {
    refuse(atlas, 'the layers and tags make over 100,000 clips');
  }
  const hasGaps = tagged.some(({ run: { numbers } }) => numbers.at(-1) !== numbers.length - 1);
  if (hasGaps && OLD_VERSION.test(String(atlas.meta.version))) {
    const found = 'empty frames were left out, and Aseprite before 1.3 may then misplace the tags';
    refuse(atlas, `${found}. Export without Ignore Empty`);
  }
  const lengths = new Map<string, number>();
  for (const { run } of tagged) {
    lengths.set(run.title, Math.max(lengths.get(run.title) ?? 0, run.numbers.length));
  }
  for (const { run, tags } of hasGaps ? [] : tagged) {
    const [reach, length = 0] = [reachOf(tags), lengths.get(run.title)];
    if (reach < length) continue;
    const found = `the tags reach frame ${reach}, but the sheet has only frames 0 to ${length - 1}`;
    refuse(atlas, `${found}. ${AS_ONE_TIMELINE}`);
  }
}

/** `{frame1}` counts from 1, and the number of a sheet's only frame may be part of its title. */
function countedFromZero(runs: readonly Run[], tags: readonly AtlasTag[]): readonly Run[] {
  const longest = runs.reduce((most, { numbers }) => Math.max(most, numbers.length), 0);
  const isFromOne = runs.every(
    ({ numbers }) => numbers[0] === 1 && numbers.at(-1) === numbers.length,
  );
  const isLone = runs.length === 1 && longest === 1;
  if (reachOf(tags) >= longest || !(isFromOne || isLone)) return runs;
  return runs.map((run) => ({ ...run, numbers: [...run.numbers.keys()] }));
}

/** The atlas with tags that count the sheet's frames, named by file and layer where these vary. */
function withStretches(atlas: AtlasFile, stretches: readonly Stretch[]): AtlasFile {
  const titles = new Set(stretches.map(({ run }) => run.title)).size;
  const layers = new Set(stretches.map(({ run }) => `${run.title}\n${run.layer}`)).size;
  const frameTags = stretches.flatMap(({ run, tags, isTitled }) =>
    (tags.length ? tags : [UNTAGGED]).flatMap((tag) => {
      const title = titles > 1 && !(isTitled && tags.length) && run.title;
      const name = [title, layers > titles && run.layer, tag.name].filter(Boolean).join('/');
      const [from, end] = [tag.from, tag.to + 1].map((at) => countBelow(run.numbers, at));
      if (from >= end) return [];
      return { ...tag, name: name || 'default', from: run.start + from, to: run.start + end - 1 };
    }),
  );
  const moments = stretches.flatMap(({ run, origin }) => run.numbers.map((at) => origin + at));
  // Slices of several files share one list too, with nothing to tell whose they are.
  const slices = titles > 1 ? [] : atlas.meta.slices;
  return { ...atlas, moments, meta: { ...atlas.meta, frameTags, slices } };
}

/** Whatever the frames are named, a run of each tag's length in turn is the work of Split Tags. */
function isRunForEachTag(runs: readonly Run[], tags: readonly AtlasTag[]): boolean {
  const isOfLength = ({ from, to }: AtlasTag, at: number): boolean =>
    runs[at].numbers.length === to - from + 1;
  return runs.length > 1 && runs.length === tags.length && tags.every(isOfLength);
}

export function placeTags(atlas: AtlasFile): AtlasFile {
  const { frames, meta } = atlas;
  const tags = meta.frameTags;
  if (!frames.length || tags.some(({ from, to }) => from > to)) return atlas;
  const names = frames.map(({ name }) => splitName(name));
  const [byName, isDefault] = [tagsByName(tags), hasDefaultNames(names)];
  const runs = countedFromZero(runsOf(names, meta, byName, isDefault), tags);
  const isAsTagged = runs.length > 1 ? liesAsTagged(names, tags) : undefined;
  if (isAsTagged) return atlas;
  const isNamedFreely = !isDefault || names.every(({ stem }) => stem === names[0].stem);
  if (isNamedFreely && isRunForEachTag(runs, tags)) {
    const named = runs.map(({ start, numbers }, at) => {
      return { title: '', tag: tags[at].name, start, numbers: [...numbers.keys()] };
    });
    return withStretches(atlas, splitStretches(named, byName));
  }
  if (isNamedFreely && runs.length > 1) {
    const restarts = names.some(
      ({ number }, at) => Number(number) <= Number(names[at - 1]?.number),
    );
    const isStacked = restarts && reachOf(tags) < runs[0].numbers.length;
    if (tags.length && (isAsTagged === false || isStacked)) {
      refuse(atlas, `the frames' names show that the tags do not count them. ${AS_ONE_TIMELINE}`);
    }
    if (!isStacked) return atlas;
  }
  if (runs.some(({ tag }) => tag !== undefined)) {
    return withStretches(atlas, splitStretches(runs, byName));
  }
  const stretches = wholeStretches(atlas, runs);
  checkNumbers(atlas, stretches);
  return withStretches(atlas, stretches);
}
