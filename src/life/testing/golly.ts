import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findOnPath } from '../../hosts/node/programs.js';
import { readPattern } from '../index.js';

export function patternsFolder() {
  const prefix = dirname(dirname(findOnPath('bgolly') ?? '/usr/bin/bgolly'));
  const places = [join(prefix, 'share/golly/Patterns'), '/usr/share/golly/Patterns'];
  return places.find(existsSync) ?? places[0];
}

/** What bgolly makes of a file after some generations, with each cell in its place. */
export function gollyResult(file: string, rule: string, generations: number, folder: string) {
  const out = join(folder, 'golly.mc');
  const algorithm = rule.startsWith('B') ? 'HashLife' : 'Generations';
  const end = readPattern(readFileSync(file)).generation + BigInt(generations);
  const step = generations && !rule.includes(':') ? ['-i', `${generations}`] : [];
  execFileSync('bgolly', ['-q', '-q', '-a', algorithm, '-m', `${end}`, ...step, '-o', out, file], {
    stdio: 'pipe',
  });
  return readPattern(readFileSync(out));
}

export function rowsOf(path: string) {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'));
}
