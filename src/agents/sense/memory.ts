import type { Point } from '../../core/schema.js';
import { groundDistance } from '../ground.js';

/** What an agent believes about one thing. It may be out of date. */
export interface Memory {
  /** The agent or object. A sound has its maker's id, or −1; so has the pointer. */
  readonly id: number;
  /** The kind of agent or object, the name of a sound, or `pointer`. */
  readonly kind: string;
  /** Where it was. */
  readonly at: Point;
  readonly how: 'seen' | 'heard' | 'told';
  /** Seconds: when it was last sensed or told of. */
  readonly time: number;
  /** Seconds: when it will be forgotten. */
  readonly until: number;
  /** Whether it looked free: an agent with time to talk, or an object that nobody carries. */
  readonly free: boolean;
}

/** From 1 when fresh to 0 when forgotten. */
export function strengthOf(memory: Memory, now: number): number {
  if (memory.until === Infinity) return 1;
  return Math.max(0, (memory.until - now) / (memory.until - memory.time));
}

/** Where an agent stands, and what it must not forget to make room. */
export interface Attention {
  readonly at: Point;
  minds(id: number): boolean;
}

/** Whether `a` is the first to go: the sooner forgotten, or else the further off. */
function fainter(a: Memory, b: Memory, from: Point): boolean {
  if (a.until !== b.until) return a.until < b.until;
  return groundDistance(a.at, from) > groundDistance(b.at, from);
}

/** Records and their points change in place, so copy any that is kept or handed out. */
export function copyOf(memory: Memory): Memory {
  return { ...memory, at: [...memory.at] };
}

/** In place, since a new record at every glance would keep the garbage collector busy. */
function refresh(old: { -readonly [key in keyof Memory]: Memory[key] }, fresh: Memory): void {
  const at = old.at as unknown as number[];
  for (let axis = 0; axis < at.length; axis++) at[axis] = fresh.at[axis];
  old.how = fresh.how;
  old.time = fresh.time;
  old.until = Math.max(old.until, fresh.until);
  old.free = fresh.free;
}

/** Stores a memory, among at most `capacity` of its kind. True if it is the first of them. */
export function remember(
  memories: Memory[],
  fresh: Memory,
  capacity: number,
  attention: Attention,
): boolean {
  let alike = 0;
  for (let place = 0; place < memories.length; place++) {
    const old = memories[place];
    if (old.kind !== fresh.kind) continue;
    alike++;
    if (old.id !== fresh.id || (old.how === 'heard') !== (fresh.how === 'heard')) continue;
    if (fresh.time >= old.time) refresh(old, fresh);
    return false;
  }
  if (alike < capacity) memories.push(copyOf(fresh));
  else replaceFaintest(memories, fresh, attention);
  return alike === 0;
}

function replaceFaintest(memories: Memory[], fresh: Memory, attention: Attention): void {
  const { at } = attention;
  let faintest = -1;
  for (let place = 0; place < memories.length; place++) {
    const old = memories[place];
    if (old.kind !== fresh.kind || attention.minds(old.id)) continue;
    if (fainter(old, faintest < 0 ? fresh : memories[faintest], at)) faintest = place;
  }
  if (faintest >= 0) memories[faintest] = copyOf(fresh);
}

/** Drops, in place, the entries that `gone` picks. */
export function forget<T>(entries: T[], gone: (entry: T) => boolean): void {
  let kept = 0;
  for (const entry of entries) if (!gone(entry)) entries[kept++] = entry;
  if (kept < entries.length) entries.length = kept;
}

export function nearestOf(
  memories: readonly Memory[],
  from: Point,
  accept: (memory: Memory) => boolean,
): Memory | undefined {
  let nearest: Memory | undefined;
  let least = Infinity;
  for (const memory of memories) {
    if (!accept(memory)) continue;
    const distance = groundDistance(memory.at, from);
    if (distance < least) [nearest, least] = [memory, distance];
  }
  return nearest;
}
