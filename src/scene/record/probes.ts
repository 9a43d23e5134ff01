import type { TraceChannel } from '../../check/trace.js';
import type { Channel } from '../../core/sim/system.js';
import type { ActorHandle } from '../block.js';
import type { Scene } from '../scene.js';
import { visibleChannels } from './visible.js';

/** Copies of an actor that are recorded. All are made by one rule, so a sample shows its faults. */
const MAX_COPIES = 500;
/** Coherent motion only has to be seen to move. */
const MAX_COHERENT_COPIES = 4;

/** One channel of one copy, and its samples so far. */
export interface Probe extends TraceChannel {
  sample(row: number, time: number): void;
}

function probeOf(
  channel: Channel,
  names: { actor: string; owner: string },
  index: number,
  rows: number,
  now: number,
): Probe {
  const { actor, owner } = names;
  const isText = typeof channel.read(index, now) === 'string';
  const values: Record<number, number | string> & ArrayLike<number | string> = isText
    ? new Array<string>(rows)
    : new Float64Array(rows);
  return {
    name: `${owner}.${channel.name}`,
    values,
    // What an agent chooses and the clip that shows it are one thing; sway and breath are two.
    thing: channel.coherent ? `${actor} as a whole` : isText ? owner : undefined,
    coherent: channel.coherent,
    behaviours: channel.behaviours,
    sample: (row, time) => void (values[row] = channel.read(index, time)),
  };
}

function channelsOf(actor: ActorHandle): Channel[] {
  return [...actor.systems.values()].flatMap(visibleChannels);
}

/** True if nothing in the scene could be at fault, because all of it is meant to agree. */
export function isAllCoherent(scene: Scene): boolean {
  return scene.actors.flatMap(channelsOf).every(({ coherent }) => coherent);
}

/** Probes for a scene's channels, with a note for each actor that has too many copies to follow. */
export function probesOf(scene: Scene, rows: number): { probes: Probe[]; notes: string[] } {
  const probes: Probe[] = [];
  const notes: string[] = [];
  for (const actor of scene.actors) {
    const { id, count } = actor;
    const channels = channelsOf(actor);
    const counted = scene.description.actors[id].count !== undefined || count > 1;
    for (let index = 0; index < Math.min(count, MAX_COPIES); index++) {
      for (const channel of channels) {
        if (index >= (channel.shared ? 1 : channel.coherent ? MAX_COHERENT_COPIES : count))
          continue;
        const owner = counted && !channel.shared ? `${id}.${index}` : id;
        probes.push(probeOf(channel, { actor: id, owner }, index, rows, scene.time));
      }
    }
    if (count > MAX_COPIES && channels.some(({ shared, coherent }) => !shared && !coherent)) {
      notes.push(`Of the ${count} copies of ${id}, the first ${MAX_COPIES} were watched.`);
    }
  }
  return { probes, notes };
}
