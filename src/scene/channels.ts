import { matcher } from '../core/io/glob.js';
import { checkLimit, type Limits } from '../core/options/limits.js';
import { unknownName } from '../core/options/suggest.js';
import type { Channel } from '../core/sim/system.js';
import type { Actor } from './actor.js';

/** One value of one copy, under its full name, such as `lamps.3.sway`. */
export interface SceneChannel extends Omit<Channel, 'read'> {
  readonly actor: string;
  /** Which copy, unless the value is of the whole actor. */
  readonly index: number | undefined;
  /** The value at a time within the last step; by default, the time on display. */
  value(time?: number): number | string;
  /** The same, in the form that every system offers. The index is ignored. */
  read(index: number, time: number): number | string;
}

interface Wanted {
  readonly glob: string;
  /** What comes before the first wildcard: it rules out most copies without trying each channel. */
  readonly start: string;
  readonly matches: (name: string) => boolean;
  used: boolean;
}

function exampleNames(actors: readonly Actor[]): string[] {
  return actors.flatMap((actor) =>
    channelsOf(actor).map(({ name, shared }) => actor.nameOf(shared ? undefined : 0, name)),
  );
}

function channelsOf(actor: Actor): Channel[] {
  const systems = [...actor.systems.values()];
  return systems.flatMap((system) =>
    system.channels().map((channel) => {
      if (channel.shared || !actor.ports.ids) return channel;
      const read = (id: number, time: number): number | string => {
        const place = actor.membership.placeIn(system, id);
        return place >= 0 ? channel.read(place, time) : channel.behaviours ? '' : NaN;
      };
      return { ...channel, read };
    }),
  );
}

/** The channels that match any glob, actor by actor and copy by copy. */
export function selectChannels(
  actors: readonly Actor[],
  globs: readonly string[] | undefined,
  limits: Partial<Limits>,
  now: () => number,
): SceneChannel[] {
  const wanted = globs?.map((glob): Wanted => ({
    glob,
    start: glob.split(/[*?{[(\\]/)[0],
    matches: matcher(glob),
    used: false,
  }));
  const selected: SceneChannel[] = [];
  const offer = (actor: Actor, index: number | undefined, channels: readonly Channel[]): void => {
    const copy = `${actor.nameOf(index)}.`;
    const near = wanted?.filter(({ start }) => start.startsWith(copy) || copy.startsWith(start));
    for (const channel of near?.length === 0 ? [] : channels) {
      const name = copy + channel.name;
      const matching = near?.filter(({ matches }) => matches(name));
      if (matching?.length === 0) continue;
      for (const glob of matching ?? []) glob.used = true;
      const value = (time = now()): number | string => channel.read(index ?? 0, time);
      selected.push({
        ...channel,
        name,
        actor: actor.id,
        index,
        value,
        read: (_, time) => value(time),
      });
      checkLimit('channels', selected.length, 'channels or more', limits);
    }
  };
  for (const actor of actors) {
    actor.muster();
    const channels = channelsOf(actor);
    const perCopy = channels.filter(({ shared }) => !shared);
    offer(
      actor,
      undefined,
      channels.filter(({ shared }) => shared),
    );
    for (let index = 0; perCopy.length && index < actor.count; index++)
      offer(actor, index, perCopy);
    for (const id of actor.ports.ids?.() ?? []) if (id >= actor.count) offer(actor, id, perCopy);
  }
  const unused = wanted?.find(({ used }) => !used);
  if (unused) throw unknownName('channel', unused.glob, exampleNames(actors));
  return selected;
}
