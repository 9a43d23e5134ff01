import { AstirError, quote, type ErrorPlace } from '../core/error.js';
import { centredBox, MAX_POWER, type Box } from './box.js';

/** The edges of a bounded universe. A side of 0 is endless. */
export interface Grid {
  readonly wraps: boolean;
  readonly width: number;
  readonly height: number;
}

export interface Rule {
  /** As Golly spells it, with any grid. */
  readonly text: string;
  /** Bit n is set if n live neighbours bring a dead cell to life. */
  readonly birth: number;
  /** Bit n is set if n live neighbours keep a cell alive. */
  readonly survival: number;
  /** State 0 is dead, 1 is alive, and the rest are steps of dying. */
  readonly states: number;
  readonly grid: Grid | undefined;
}

export const CONWAY = 'B3/S23';
const MAX_STATES = 256;
const MAX_SIDE = 2_000_000_000;
const MAX_TEXT_LENGTH = 400;

/** By name, in lower case and without spaces or marks. */
const NAMED = new Map([
  ['life', CONWAY],
  ['conway', CONWAY],
  ['conwayslife', CONWAY],
  ['gameoflife', CONWAY],
  ['conwaysgameoflife', CONWAY],
  ['highlife', 'B36/S23'],
  ['daynight', 'B3678/S34678'],
  ['dayandnight', 'B3678/S34678'],
  ['seeds', 'B2/S'],
  ['maze', 'B3/S12345'],
  ['morley', 'B368/S245'],
  ['coral', 'B3/S45678'],
  ['diamoeba', 'B35678/S5678'],
  ['anneal', 'B4678/S35678'],
  ['replicator', 'B1357/S1357'],
  ['2x2', 'B36/S125'],
  ['lifewithoutdeath', 'B3/S012345678'],
  ['briansbrain', '/2/3'],
  ['starwars', '345/2/4'],
]);

/** A `c` needs a slash before it: in `B3/S2c3` it is a non-totalistic letter, not a count of states. */
const SPELLINGS = [
  /^(?:[gc](?<states>\d+)\/?)?b(?<birth>\d*)\/?s(?<survival>\d*)$/,
  /^b(?<birth>\d*)(?:(?:\/?s|\/)(?<survival>\d*))?(?:(?:\/?g|\/c?)(?<states>\d+))?$/,
  /^s(?<survival>\d*)(?:(?:\/?b|\/)(?<birth>\d*))?(?:(?:\/?g|\/c?)(?<states>\d+))?$/,
  /^(?<survival>\d*)\/b?(?<birth>\d*)(?:\/[gc]?(?<states>\d+))?$/,
  /^(?<birth>\d*)\/s(?<survival>\d*)$/,
];

const OTHER_FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^r\d+,/, 'a Larger than Life rule'],
  [/^map/, 'a MAP rule'],
  [/^w\d+$/, 'a one-dimensional Wolfram rule'],
  [/^[bsgc\d/]+h$/, 'a rule for the hexagonal neighbourhood'],
  [/^[bsgc\d/]+v$/, 'a rule for the von Neumann neighbourhood'],
  [/^[bs\d/][bs\d/aceijknqrtwyz-]*\d[bs\d/aceijknqrtwyz-]*$/, 'a non-totalistic rule'],
];

const OTHER_GRIDS = new Map([
  ['k', 'a Klein bottle'],
  ['c', 'a cross-surface'],
  ['s', 'a sphere'],
]);

type Refuse = (what: string) => never;

function parseGrid(suffix: string, refuse: Refuse): Grid | undefined {
  const other = OTHER_GRIDS.get(suffix[0]);
  if (other) refuse(`on ${other}`);
  if (/^t.*[+-]/.test(suffix)) refuse('on a shifted torus');
  const match = /^([tp])(\d+)(?:,(\d+))?$/.exec(suffix);
  if (!match) refuse('on a grid that is not written like :T30,20 or :P30,20');
  const [width, height] = [Number(match[2]), Number(match[3] ?? match[2])];
  if (Math.max(width, height) > MAX_SIDE) refuse('on a grid of over 2,000,000,000 a side');
  return width || height ? { wraps: match[1] === 't', width, height } : undefined;
}

function parseCounts(digits: string, refuse: Refuse): number {
  if (digits.includes('9')) refuse('counting 9 neighbours, and a cell has 8');
  return [...digits].reduce((mask, digit) => mask | (1 << Number(digit)), 0);
}

function spell({ birth, survival, states, grid }: Omit<Rule, 'text'>): string {
  const digits = (mask: number): string =>
    [...'012345678'].filter((n) => (mask >> +n) & 1).join('');
  const [b, s] = [digits(birth), digits(survival)];
  const suffix = grid ? `:${grid.wraps ? 'T' : 'P'}${grid.width},${grid.height}` : '';
  return (states === 2 ? `B${b}/S${s}` : `${s}/${b}/${states}`) + suffix;
}

/** Reads any usual spelling of a B/S or Generations rule, and refuses every other rule by name. */
export function parseRule(text: string, place?: ErrorPlace): Rule {
  const refuse: Refuse = (what) => {
    const expected = 'Astir runs B/S rules such as B3/S23 and Generations rules such as 345/2/4';
    const reason = `the rule ${quote(text.trim())} is ${what}. ${expected}, on a plane or a torus`;
    throw new AstirError('unsupported', reason, place);
  };
  if (text.length > MAX_TEXT_LENGTH) refuse('too long');
  const [name, ...suffix] = text.toLowerCase().replace(/\s/g, '').split(':');
  const body = NAMED.get(name.replace(/['’&_-]/g, ''))?.toLowerCase() ?? name.replaceAll('_', '/');
  const parts = SPELLINGS.map((spelling) => spelling.exec(body)?.groups).find(Boolean);
  if (!parts) {
    refuse(OTHER_FAMILIES.find(([form]) => form.test(body))?.[1] ?? 'not a rule that Astir knows');
  }
  const rule = {
    birth: parseCounts(parts.birth ?? '', refuse),
    survival: parseCounts(parts.survival ?? '', refuse),
    states: Number(parts.states ?? 2),
    grid: suffix.join('') ? parseGrid(suffix.join(':'), refuse) : undefined,
  };
  if (rule.birth & 1) refuse('a B0 rule, under which empty space comes alive');
  if (rule.states < 2 || rule.states > MAX_STATES) refuse('outside the range of 2 to 256 states');
  return { text: spell(rule), ...rule };
}

/** Cells are held as planes of bits: one for "alive", then a binary count of the steps of dying. */
export function planesOf(states: number): number {
  return 1 + (32 - Math.clz32(states - 2));
}

/** The cells of a grid. An endless side reaches past every coordinate. */
export function boxOf({ width, height }: Grid): Box {
  const endless = 1n << BigInt(MAX_POWER + 16);
  return centredBox(BigInt(width) || endless, BigInt(height) || endless);
}

/** The first and last cell along one side of a grid. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** Nothing for an endless side. */
export function spanOf(side = 0): Span | undefined {
  const first = -Math.floor(side / 2);
  return side ? { first, last: first + side - 1 } : undefined;
}
