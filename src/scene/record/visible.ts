import type { Channel, System } from '../../core/sim/system.js';
import type { Life } from '../../life/life.js';

/** Seconds between looks at whether the cells have come to rest, each of which runs a copy. */
const LOOK_EVERY = 1;

/** By its shape, so that a scene without Life never loads it. */
const isLife = (system: object): system is Life => 'fate' in system && 'generation' in system;

/**
 * The generation, held while the cells rest. The population cannot tell that, as a glider's and a
 * blinker's never change, and samples of the cells could fall in step with an oscillator.
 */
function whileCellsChange(generation: Channel, life: Life): Channel {
  let nextLook = -Infinity;
  let population: bigint | undefined;
  let rests = false;
  let shown: number | string = 0;
  const read = (index: number, time: number): number | string => {
    if (time >= nextLook) {
      rests =
        life.population === population &&
        ['still', 'extinct'].includes(life.fate({ generations: 1 }).kind);
      [nextLook, population] = [time + LOOK_EVERY, life.population];
    }
    if (!rests) shown = generation.read(index, time);
    return shown;
  };
  return { ...generation, read };
}

/** A system's channels, which change only when a viewer could see it. Read them in time order. */
export function visibleChannels(system: System): readonly Channel[] {
  const channels = system.channels();
  if (!isLife(system)) return channels;
  return channels.map((channel) =>
    channel.name === 'generation' ? whileCellsChange(channel, system) : channel,
  );
}
