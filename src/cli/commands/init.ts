import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { AstirError } from '../../core/error.js';
import { causeOf } from '../../hosts/node/read.js';
import { writeWhole } from '../../hosts/node/write.js';
import { printResult } from '../output.js';
import { STARTER_PAGE, STARTER_SCENE } from '../starter.js';

function built(name: string): Uint8Array {
  return readFileSync(new URL(`../../${name}`, import.meta.url));
}

function init(folder: string, flags: { json?: boolean; force?: boolean }): void {
  const contents = Object.entries({
    'scene.yaml': STARTER_SCENE,
    'index.html': STARTER_PAGE,
    'astir.js': built('astir.global.js'),
    'scene.schema.json': built('scene.schema.json'),
  }).map(([name, content]) => [join(folder, name), content] as const);
  const files = contents.map(([path]) => path);
  const existing = files.filter((path) => existsSync(path));
  if (existing.length && !flags.force) {
    const remedy = 'Name another folder, or add --force to write over';
    throw new AstirError('write-failed', `already there: ${existing.join(', ')}. ${remedy}`);
  }
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new AstirError('write-failed', `cannot make the folder "${folder}": ${causeOf(error)}`);
  }
  for (const [path, content] of contents) writeWhole(path, content);
  const lines = [
    `Wrote ${files.join(', ')}.`,
    `See and edit it:  astir studio ${files[0]}`,
    'Publish it:       put these files on any web server',
  ];
  printResult(flags, { files }, lines.join('\n'));
}

export function define(command: Command): void {
  command
    .description('write a starter scene, and a page that plays it')
    .argument('[folder]', 'where to write them', '.')
    .option('--force', 'write over files that are there')
    .option('--json', 'print one JSON object')
    .action(init);
}
