/** A copy's state is held by position. A save's layout names each position, so that it outlives edits. */
import type { Range } from '../../core/options/schema.js';
import { clipsOf } from '../layer-planner.js';
import type { Breaks, LayerPlan, Plan } from '../plan.js';

export interface BreakLayout {
  readonly id: number;
  /** What it plays, sorted. A break is known by this. */
  readonly clips: readonly string[];
  /** The least and most apart, and its length: what its booking was made under. */
  readonly terms: readonly number[];
}

export interface LayerLayout {
  readonly name: string;
  readonly turns: readonly BreakLayout[];
  readonly seconds: readonly BreakLayout[];
  /** What the next turn was drawn from, by stage. Nothing for a stage that has no turns. */
  readonly intervals: Readonly<Record<string, Range | undefined>>;
}

export interface Layout {
  readonly clips: readonly string[];
  readonly layers: readonly LayerLayout[];
}

function breakLayouts({ slots }: Breaks): BreakLayout[] {
  return slots.map((slot) => ({
    id: slot.id,
    clips: clipsOf(slot).sort(),
    terms: [slot.min, slot.max, slot.length],
  }));
}

function layerLayout({ name, turns, seconds, routines }: LayerPlan, { stages }: Plan): LayerLayout {
  const intervals = routines.flatMap(({ loop, interval }, stage) =>
    loop.longest || turns.slots.length ? [[stages[stage].name, interval] as const] : [],
  );
  return {
    name,
    turns: breakLayouts(turns),
    seconds: breakLayouts(seconds),
    intervals: Object.fromEntries(intervals),
  };
}

export function layoutOf(plan: Plan): Layout {
  return {
    clips: Object.keys(plan.clips).sort(),
    layers: plan.layers.map((layer) => layerLayout(layer, plan)),
  };
}

export function isSameList<Item>(a: readonly Item[] = [], b: readonly Item[] = []): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** From the surest sign that two breaks are one to the least. */
const LIKENESSES: readonly ((a: BreakLayout, b: BreakLayout) => boolean)[] = [
  (a, b) => isSameList(a.clips, b.clips) && isSameList(a.terms, b.terms),
  (a, b) => isSameList(a.clips, b.clips),
  (a, b) => a.clips.some((clip) => b.clips.includes(clip)),
];

/** For each break that there is now, its place among those saved, or −1 if it is new. */
export function matchBreaks(saved: readonly BreakLayout[], now: readonly BreakLayout[]): number[] {
  const places = now.map(() => -1);
  for (const isAlike of LIKENESSES) {
    now.forEach((cue, index) => {
      if (places[index] >= 0) return;
      places[index] = saved.findIndex((old, place) => !places.includes(place) && isAlike(old, cue));
    });
  }
  return places;
}
