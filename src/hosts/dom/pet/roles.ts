/** Finds what each clip is for, by the words that artists usually name it with. */
import { unknownName } from '../../../core/options/suggest.js';
import type { PetOptions, PetRole } from './types.js';

/** The best word first. A clip goes to the first role that has one of its words: `idle_sleep` is sleep. */
const WORDS: Readonly<Record<PetRole, string>> = {
  wake: 'wake wakeup waking awake',
  yawn: 'yawn yawning tired',
  sleep: 'sleep sleeping asleep nap doze snooze zzz',
  held: 'held drag dragged dragging grab grabbed pickup picked carried',
  land: 'land landing',
  fall: 'fall falling',
  turn: 'turn turning',
  look: 'look watch alert',
  walk: 'walk walking stroll move moving crawl waddle trot run running fly flying swim',
  react: 'click clicked tap poke react startle surprise surprised happy jump wave hurt hit',
  rest: 'idle rest stand standing breathe sit sitting loop default',
};
const FIDGETS = 'swish wag stretch scratch groom lick wash sniff peck eat dance fidget'.split(' ');
/** These are seen from above or behind, or are no part of a quiet life. */
const UNFIT = 'up down north south back attack shoot death die dead'.split(' ');

export const ROLES = Object.keys(WORDS) as PetRole[];

export type Roles = Partial<Record<PetRole, string>> & {
  /** What it does now and then while it stands. */
  readonly fidgets: readonly string[];
};

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
}

/** 1 for a clip that is named as facing right, −1 for left, and otherwise 0. */
export function sideOf(clip: string): number {
  const words = wordsOf(clip);
  const has = (...sides: string[]): number => Number(sides.some((side) => words.includes(side)));
  return has('right', 'east') - has('left', 'west');
}

/** `walk_left` for `walk_right`, if there is one. */
export function twinOf(clip: string, clips: Iterable<string>): string | undefined {
  const bare = (name: string): string => name.replace(/left|right|west|east/i, '');
  return [...clips].find((other) => bare(other) === bare(clip) && sideOf(other) === -sideOf(clip));
}

export function findRoles(clips: readonly string[], given: PetOptions['roles'] = {}): Roles {
  const rankIn = (role: PetRole, clip: string): number =>
    WORDS[role].split(' ').findIndex((word) => wordsOf(clip).includes(word));
  const roleOf = (clip: string): PetRole | undefined =>
    ROLES.find((role) => rankIn(role, clip) >= 0);
  const isUnfit = (clip: string): boolean => wordsOf(clip).some((word) => UNFIT.includes(word));
  const candidates = (role: PetRole): string[] =>
    clips
      .filter((clip) => roleOf(clip) === role)
      .sort(
        (a, b) =>
          Number(isUnfit(a)) - Number(isUnfit(b)) ||
          rankIn(role, a) - rankIn(role, b) ||
          a.length - b.length,
      );

  const roles: Partial<Record<PetRole, string>> = {};
  for (const role of ROLES) {
    const clip = given[role] === undefined ? candidates(role)[0] : (given[role] ?? undefined);
    if (clip === undefined) continue;
    if (!clips.includes(clip)) throw unknownName('clip', clip, clips, { path: ['roles', role] });
    roles[role] = clip;
  }
  const spare = clips.filter((clip) => !Object.values(roles).includes(clip) && !isUnfit(clip));
  if (given.rest === undefined) roles.rest ??= spare.find((clip) => !roleOf(clip));
  const isFidget = (clip: string): boolean =>
    roleOf(clip) === 'rest' || wordsOf(clip).some((word) => FIDGETS.includes(word));
  const rests = [roles.rest, roles.rest && twinOf(roles.rest, clips)];
  return { ...roles, fidgets: spare.filter((clip) => isFidget(clip) && !rests.includes(clip)) };
}
