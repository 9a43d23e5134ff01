import { unknownName } from '../core/options/suggest.js';
import { readTreePattern } from './formats/read.js';
import { centre, TreePattern, type Pattern } from './pattern.js';
import { compact } from './tree/tree.js';

export type ClassicName =
  | 'block'
  | 'beehive'
  | 'loaf'
  | 'boat'
  | 'eater'
  | 'blinker'
  | 'toad'
  | 'beacon'
  | 'pulsar'
  | 'galaxy'
  | 'pentadecathlon'
  | 'glider'
  | 'lwss'
  | 'mwss'
  | 'hwss'
  | 'r-pentomino'
  | 'pi-heptomino'
  | 'acorn'
  | 'diehard'
  | 'gosper-gun';

const CELLS: Readonly<Record<ClassicName, string>> = {
  block: '2o$2o!',
  beehive: 'b2o$o2bo$b2o!',
  loaf: 'b2o$o2bo$bobo$2bo!',
  boat: '2o$obo$bo!',
  eater: '2o$obo$2bo$2b2o!',
  blinker: '3o!',
  toad: 'b3o$3o!',
  beacon: '2o$2o$2b2o$2b2o!',
  pulsar:
    '2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!',
  galaxy: '6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!',
  pentadecathlon: '2bo4bo$2ob4ob2o$2bo4bo!',
  glider: 'bo$2bo$3o!',
  lwss: 'bo2bo$o$o3bo$4o!',
  mwss: '3bo$bo3bo$o$o4bo$5o!',
  hwss: '3b2o$bo4bo$o$o5bo$6o!',
  'r-pentomino': 'b2o$2o$bo!',
  'pi-heptomino': '3o$obo$obo!',
  acorn: 'bo$3bo$2o2b3o!',
  diehard: '6bo$2o$bo3b3o!',
  'gosper-gun':
    '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!',
};

/** The names that `classic` knows. */
export const CLASSICS: readonly ClassicName[] = Object.keys(CELLS) as ClassicName[];

/** The classic that a user means, in any letter case and with or without spaces and hyphens. */
export function findClassic(name: string): ClassicName | undefined {
  const fold = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  return name.length < 40 ? CLASSICS.find((known) => fold(known) === fold(name)) : undefined;
}

export function classicPattern(name: ClassicName): TreePattern {
  const { tree, parsedRule } = readTreePattern(CELLS[name], {});
  return new TreePattern(compact(centre(tree)), parsedRule, { name });
}

/** A well-known pattern of Conway's rule, centred on the origin. */
export function classic(name: ClassicName): Pattern {
  const known = findClassic(String(name));
  if (!known) throw unknownName('pattern', String(name), CLASSICS);
  return classicPattern(known);
}
