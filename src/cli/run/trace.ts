import Papa from 'papaparse';
import { checkLimit, type Limits } from '../../core/limits.js';
import type { OutputFile } from '../../hosts/node/write.js';
import type { SceneChannel } from '../../scene/channels.js';
import type { SceneDescription } from '../../scene/description.js';

/** The fewest channels that a block gives each copy. */
const FEWEST_CHANNELS = Object.entries({ flock: 6, ambient: 1, idle: 1, agent: 1 });

/** Refuses to trace all of a scene that is plainly too wide, without the wait for it to be built. */
export function checkTraceWidth({ actors }: SceneDescription, limits?: Partial<Limits>): void {
  let channels = 0;
  for (const actor of Object.values(actors)) {
    for (const [block, each] of FEWEST_CHANNELS)
      if (actor[block] !== undefined) channels += each * (actor.count ?? 1);
  }
  checkLimit('channels', channels, 'channels or more', limits);
}

/** Quotes text where CSV needs it, and keeps a spreadsheet from running it as a formula. */
function textCell(text: string): string {
  return /^\w[\w.]*$|^$/.test(text)
    ? text
    : Papa.unparse([[text]], { escapeFormulae: /^[=+\-@\t\r]/ });
}

export function writeTraceHeader(file: OutputFile, channels: readonly SceneChannel[]): void {
  file.write(`${['time', ...channels.map(({ name }) => textCell(name))].join(',')}\n`);
}

export function writeTraceRow(
  file: OutputFile,
  channels: readonly SceneChannel[],
  time: number,
): void {
  let row = String(Math.round(time * 1e9) / 1e9);
  for (const channel of channels) {
    const value = channel.value(time);
    row += `,${typeof value === 'number' ? value : textCell(value)}`;
  }
  file.write(`${row}\n`);
}
