/** The elements and their waves, as plain data that is never changed in place. */
import { hashText, mix } from '../core/math/hash.js';
import { forEachWithNeighbours, type Search } from './neighbours.js';
import type { AmbientElement } from './options.js';
import { choosePeriod } from './rates.js';
import type { Rhythm, Settings } from './schema.js';
import { periodOf, shiftWave, turnAt, WAVE_WORDS, writeWave } from './wave.js';

/** The continuous motions. Each has its own rate and phase in every element. */
export type WaveName = 'sway' | 'breathe' | 'driftX' | 'driftY' | 'driftZ' | 'travel' | 'bend';
export type Rhythms = readonly (readonly [WaveName, Rhythm])[];

/** What is known of elements before they have rates. */
export interface Identities {
  readonly keys: Uint32Array;
  /** x, y, z for each. */
  readonly places: Float32Array;
  /** Infinity where the layer's range decides. */
  readonly depths: Float32Array;
}

export interface Elements extends Identities {
  readonly waves: Readonly<Partial<Record<WaveName, Uint32Array>>>;
}

/** The first elements are chosen with more care, as they may be all that there are. */
const SMALL_GROUP = 64;

export function rhythmsOf({ sway, breathe, drift, bend }: Settings, dimensions: number): Rhythms {
  const all: [WaveName, Rhythm | false | undefined][] = [
    ['sway', sway],
    ['breathe', breathe],
    ['driftX', drift],
    ['driftY', drift],
    ['driftZ', dimensions === 3 && drift],
    ['travel', drift && drift.travel && { ...drift, period: drift.lasts }],
    ['bend', bend],
  ];
  return all.flatMap(([name, rhythm]) =>
    rhythm ? [[name, { period: rhythm.period, wander: rhythm.wander, phase: rhythm.phase }]] : [],
  );
}

/** `count` elements in a row, numbered from `first`, but for what `describe` says of each. */
export function identify(
  seedKey: number,
  first: number,
  count: number,
  describe?: (index: number) => AmbientElement,
): Identities {
  const keys = new Uint32Array(count);
  const places = new Float32Array(3 * count);
  const depths = new Float32Array(count);
  for (let index = 0; index < count; index++) {
    const { id = first + index, at, depth = Infinity } = describe?.(index) ?? {};
    keys[index] = id === (id as number) >>> 0 ? mix(seedKey + mix(id)) : hashText(`${id}`, seedKey);
    if (at) places.set(at, 3 * index);
    else places[3 * index] = first + index;
    depths[index] = depth;
  }
  return { keys, places, depths };
}

/** Fills in the waves named in `rhythms`, for the elements from `first` on. */
function tune(
  { keys, places, waves }: Elements,
  rhythms: Rhythms,
  first: number,
  search: Search,
): void {
  const all = Object.values(waves);
  const layers = rhythms.map(([name, rhythm]) => {
    return { rhythm, salt: hashText(name), words: waves[name] as Uint32Array };
  });
  forEachWithNeighbours(places, first, search, (index, neighbours) => {
    for (const { rhythm, salt, words } of layers) {
      const key = mix(keys[index] ^ salt);
      const near = neighbours.map((other) => periodOf(words, other));
      // A wave that has no rate yet has an endless period, which is clear of everything.
      const own = all.map((other) => periodOf(other, index));
      const period = choosePeriod(key, rhythm.period, near, own, index < SMALL_GROUP);
      writeWave(words, index, key, period, rhythm);
    }
  });
}

type Column = Uint32Array | Float32Array;

/** Builds each array anew from the old one, its numbers for each element, and its name. */
function mapColumns(
  elements: Elements,
  change: (column: Column, width: number, name?: keyof Identities) => Column,
): Elements {
  const waves = Object.entries(elements.waves).map(([name, words]) => [
    name,
    change(words, WAVE_WORDS),
  ]);
  return {
    keys: change(elements.keys, 1, 'keys'),
    places: change(elements.places, 3, 'places'),
    depths: change(elements.depths, 1, 'depths'),
    waves: Object.fromEntries(waves) as Elements['waves'],
  } as Elements;
}

/** Newcomers fit their rates around those that are there, which stay as they are. */
export function withAdded(
  elements: Elements,
  added: Identities,
  rhythms: Rhythms,
  search: Search,
): Elements {
  const grown = mapColumns(elements, (column, width, name) => {
    const Type = column.constructor as new (length: number) => Column;
    const longer = new Type(column.length + added.keys.length * width);
    longer.set(column);
    if (name) longer.set(added[name], column.length);
    return longer;
  });
  tune(grown, rhythms, elements.keys.length, search);
  return grown;
}

/** Keeps the elements that are marked true. */
export function withOnly(elements: Elements, kept: readonly boolean[]): Elements {
  return mapColumns(elements, (column, width) =>
    column.filter((_, at) => kept[Math.floor(at / width)]),
  );
}

/** Gives new rates to the waves whose rhythm changed. Each goes on from where it is at `time`. */
export function withRhythms(
  elements: Elements,
  before: Rhythms,
  after: Rhythms,
  time: number,
  search: Search,
): Elements {
  const known = before.map((entry) => JSON.stringify(entry));
  const changed = after.filter((entry) => !known.includes(JSON.stringify(entry)));
  const waves: Partial<Record<WaveName, Uint32Array>> = {};
  for (const [name] of after) waves[name] = elements.waves[name];
  for (const [name] of changed) waves[name] = new Uint32Array(elements.keys.length * WAVE_WORDS);
  const result = { ...elements, waves };
  if (changed.length) tune(result, changed, 0, search);
  for (const [name] of changed) {
    const [old, fresh] = [elements.waves[name], waves[name] as Uint32Array];
    for (let index = 0; old && index < elements.keys.length; index++) {
      shiftWave(fresh, index, turnAt(old, index, time) - turnAt(fresh, index, time));
    }
  }
  return result;
}
