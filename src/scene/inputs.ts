import * as v from 'valibot';
import { AstirError, quote } from '../core/error.js';
import type { Input, StampedInput } from '../core/input-queue.js';
import { list, object, text, whole, type Schema } from '../core/schema.js';
import { unknownName } from '../core/suggest.js';
import type { InputHandler, System } from '../core/system.js';
import type { Actor } from './actor.js';

/** Hosts send these to any scene, so it is no mistake if nothing in it listens. */
const HOST_INPUTS = ['pointer', 'intensity', 'params'];

const entries = { to: v.optional(text()), type: text(), value: v.optional(v.unknown()) };
export const inputSchema: Schema<Input> = object(entries);
export const inputLogSchema: Schema<readonly StampedInput[]> = list(
  object({ ...entries, step: whole() }),
);

export interface Target {
  readonly actor: Actor;
  readonly index: number | undefined;
}

/** Reads `cat` or `lamps.3`. */
export function findTarget(actors: ReadonlyMap<string, Actor>, name: string): Target {
  const whole = actors.get(name);
  if (whole) return { actor: whole, index: undefined };
  const [, id = name, digits] = /^(.*)\.(\d+)$/s.exec(name) ?? [];
  const actor = actors.get(id);
  if (!actor) throw unknownName('actor', id, actors.keys());
  if (Number(digits) < actor.count) return { actor, index: Number(digits) };
  const reason = `there is no ${quote(name)}: ${quote(id)} has ${actor.count} copies, counted from 0`;
  throw new AstirError('unknown-name', reason);
}

function handlerOf({ inputs = {} }: System, type: string): InputHandler | undefined {
  return Object.hasOwn(inputs, type) ? inputs[type] : undefined;
}

/** Gives an input to each of these systems that takes its type. If one refuses, none is changed. */
export function deliver({ type, value }: Input, systems: readonly System[], index?: number): void {
  const takers = systems.filter((system) => handlerOf(system, type));
  if (!takers.length && !HOST_INPUTS.includes(type)) {
    const known = new Set(systems.flatMap((system) => Object.keys(system.inputs ?? {})));
    throw unknownName('input', type, known);
  }
  // Hosts' inputs come every frame and mean the same to all, so the first taker is check enough.
  const undo = HOST_INPUTS.includes(type)
    ? []
    : takers.slice(0, -1).map((system) => system.snapshot());
  for (const [place, system] of takers.entries()) {
    try {
      handlerOf(system, type)?.(value, index);
    } catch (error) {
      undo.slice(0, place).forEach((snapshot, earlier) => takers[earlier].restore(snapshot));
      throw error;
    }
  }
}
