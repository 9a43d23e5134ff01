import Papa from 'papaparse';
import type { OutputFile } from '../../hosts/node/write.js';
import type { SceneChannel } from '../../scene/channels.js';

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
