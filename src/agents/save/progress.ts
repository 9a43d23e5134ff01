/**
 * Carries an agent's progress over to an edited behaviour. The saved outline is walked beside
 * today's, and parts are paired by name. A part that is gone ends, and what held it starts again.
 */
import type { Point } from '../../core/options/schema.js';
import type { Outline } from '../select/outline.js';
import { SEARCHING } from '../select/utility.js';
import type { Translation } from './translation.js';

/** The fields of every node's progress that name a part, a thing or a place. */
interface Progress {
  index?: number;
  child?: Progress | undefined;
  main?: Progress;
  begun?: (Progress | null)[];
  children?: (Progress | null)[];
  hold?: { bid: { index: number }; child: Progress };
  steps?: number[];
  basis?: string | undefined;
  id?: number | undefined;
  partner?: number | undefined;
  to?: Point | null;
  gaze?: Point;
  from?: Point | readonly Point[];
  pausing?: Progress;
}

/** For each saved part, its index today, or −1. */
function pairParts(old: Outline, now: Outline): number[] {
  const namesOf = ({ names, parts = [] }: Outline): readonly string[] =>
    names ?? parts.map(({ name }) => name);
  const free: (string | undefined)[] = [...namesOf(now)];
  const take = (index: number): number => {
    if (index >= 0) free[index] = undefined;
    return index;
  };
  const pairs = namesOf(old).map((name) => take(free.indexOf(name)));
  // In a list that is as long as it was, a part with no match was edited where it stands.
  if (old.names || pairs.length !== free.length) return pairs;
  return pairs.map((pair, index) => (pair < 0 && free[index] !== undefined ? take(index) : pair));
}

const WRAPPERS: readonly Outline['type'][] = ['interrupts', 'modified'];

/** Which of two outlines has a wrapper that the other lacks. */
function outerOf(old: Outline, now: Outline): Outline | undefined {
  if (old.type === now.type) return undefined;
  const type = WRAPPERS.find((wrapper) => old.type === wrapper || now.type === wrapper);
  return [old, now].find((outline) => outline.type === type);
}

/** What each saved key of a pause or of notes is today. */
export function pairKeys(
  old: Outline | undefined,
  now: Outline | undefined,
  keys: Map<string, string> = new Map(),
): Map<string, string> {
  if (!old || !now) return keys;
  const outer = outerOf(old, now);
  if (outer) return outer === old ? pairKeys(old.inner, now, keys) : pairKeys(old, now.inner, keys);
  if (old.type !== now.type) return keys;
  if (old.key && now.key) keys.set(old.key, now.key);
  pairParts(old, now).forEach((pair, index) => {
    if (pair >= 0 && old.keys && now.keys) keys.set(old.keys[index], now.keys[pair]);
    pairKeys(old.parts?.[index], now.parts?.[pair], keys);
  });
  return pairKeys(old.inner, now.inner, keys);
}

/** Carries the progress of one agent, changing it in place. */
export class ProgressCarrier {
  /** Whether anything that was under way had to end. */
  hasEnded = false;
  readonly #translation: Translation;

  constructor(translation: Translation) {
    this.#translation = translation;
  }

  carry(progress: Progress, old?: Outline | null, now?: Outline): Progress {
    if (!old || !now) return this.#end();
    const outer = outerOf(old, now);
    if (outer === old) {
      this.hasEnded ||= progress.begun?.some(Boolean) ?? false;
      return this.carry(progress.main ?? progress.child ?? {}, old.inner, now);
    }
    if (outer) {
      const inner = this.carry(progress, old, now.inner);
      return now.type === 'modified' ? { child: inner } : { main: inner };
    }
    if (old.type !== now.type) return this.#end();
    switch (now.type) {
      case 'code':
        return old.name === now.name ? progress : this.#end();
      case 'action':
        return old.name === now.name ? this.#action(progress) : this.#end();
      case 'modified':
      case 'repeat':
        if (progress.child) progress.child = this.carry(progress.child, old.inner, now.inner);
        return progress;
      case 'interrupts':
        if (progress.main) progress.main = this.carry(progress.main, old.inner, now.inner);
        if (progress.begun) progress.begun = this.#each(progress.begun, old, now, () => null);
        return progress;
      case 'together':
        if (!progress.children) return progress;
        progress.children = this.#each(progress.children, old, now, () => ({}));
        progress.children[0] ??= {};
        return progress;
      case 'drives':
        return this.#drives(progress, old, now);
      case 'goal':
        return this.#goal(progress, old, now);
      default:
        return this.#branch(progress, old, now);
    }
  }

  #end(): Progress {
    this.hasEnded = true;
    return {};
  }

  #action(progress: Progress): Progress {
    const translation = this.#translation;
    for (const field of ['id', 'partner'] as const) {
      const id = progress[field];
      if (id === undefined) continue;
      progress[field] = translation.id(id);
      if (progress[field] === undefined) return this.#end();
    }
    const { to, gaze, from } = progress;
    const moved = (point: unknown): Point => translation.point(point as Point);
    if (to) progress.to = moved(to);
    if (progress.pausing) this.#action(progress.pausing);
    if (gaze) progress.gaze = moved(gaze);
    if (from) progress.from = typeof from[0] === 'number' ? moved(from) : from.map(moved);
    return progress;
  }

  /** Parts that run side by side. */
  #each(
    all: readonly (Progress | null)[],
    old: Outline,
    now: Outline,
    fresh: () => Progress | null,
  ): (Progress | null)[] {
    const carried = (now.parts ?? []).map(fresh);
    pairParts(old, now).forEach((pair, index) => {
      const part = all[index] && this.carry(all[index], old.parts?.[index], now.parts?.[pair]);
      if (pair >= 0) carried[pair] = part;
    });
    return carried;
  }

  /** Parts that run one at a time. */
  #branch(progress: Progress, old: Outline, now: Outline): Progress {
    const { index, child } = progress;
    if (index === undefined) return progress;
    progress.index = pairParts(old, now)[index];
    if (progress.index < 0) return this.#end();
    if (child) progress.child = this.carry(child, old.parts?.[index], now.parts?.[progress.index]);
    return progress;
  }

  #drives(progress: Progress, old: Outline, now: Outline): Progress {
    const { hold } = progress;
    if (!hold) return progress;
    const { index } = hold.bid;
    if (index === SEARCHING) hold.child = this.#action(hold.child);
    else if (index < 0) hold.child = this.carry(hold.child, old.inner, now.inner);
    else {
      const choice = this.#branch({ index, child: hold.child }, old, now);
      if (choice.index === undefined) return choice;
      hold.bid.index = choice.index;
      hold.child = choice.child ?? {};
    }
    return progress;
  }

  /** A goal's name stands for all that a plan rests on, so under another name it plans again. */
  #goal(progress: Progress, old: Outline, now: Outline): Progress {
    const { steps = [], child } = progress;
    if (old.name !== now.name) progress.basis = undefined;
    if (!steps.length) return progress;
    const pairs = pairParts(old, now);
    if (pairs[steps[0]] < 0) return this.#end();
    progress.steps = steps.map((step) => pairs[step]).filter((step) => step >= 0);
    if (child)
      progress.child = this.carry(child, old.parts?.[steps[0]], now.parts?.[pairs[steps[0]]]);
    return progress;
  }
}
