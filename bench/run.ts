/** `npm run bench [suite…]` prints a table, then JSON. It exits with 1 if a target is missed. */
import { fork } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { Result } from './measure.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function runSuite(name: string): Promise<Result[]> {
  const child = fork(here('child.ts'), [name], { execArgv: ['--expose-gc', ...process.execArgv] });
  return new Promise((resolve) => {
    let results: Result[] = [
      { name: `${name}: did not run`, measured: {}, unit: '', figure: NaN, must: 0 },
    ];
    child.on('message', (message) => (results = message as Result[]));
    child.on('close', () => resolve(results));
  });
}

function meets({ figure, must, lowerIsBetter }: Result): boolean {
  return must === undefined || (lowerIsBetter ? figure <= must : figure >= must);
}

function cells(result: Result): string[] {
  const round = (value: number): string =>
    Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 });
  const figure = (value?: number): string =>
    value === undefined ? '' : round(value) + (result.figureUnit ? ` ${result.figureUnit}` : '×');
  const measured = Object.entries(result.measured).map(([who, value]) => `${who} ${round(value)}`);
  return [
    result.name,
    `${measured.join(', ')} ${result.unit}`,
    figure(result.figure),
    result.must === undefined ? '' : `${result.lowerIsBetter ? '≤' : '≥'} ${figure(result.must)}`,
    figure(result.aim),
    meets(result) ? '' : 'MISSED',
  ];
}

function table(results: readonly Result[]): string {
  const rows = [['Benchmark', 'Measured', 'Result', 'Must', 'Aim', ''], ...results.map(cells)];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row: string[]): string => row.map((cell, at) => cell.padEnd(widths[at])).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

const known = readdirSync(here('suites')).map((file) => file.replace(/\.ts$/, ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

const results: Result[] = [];
for (const name of chosen) {
  console.error(`Running ${name}…`);
  results.push(...(await runSuite(name)));
}
const machine = { cpu: cpus()[0]?.model, cores: cpus().length, node: process.version };
console.log(`${table(results)}\n`);
console.log(
  JSON.stringify({ machine, results: results.map((row) => ({ ...row, met: meets(row) })) }),
);
process.exitCode = results.every(meets) ? 0 : 1;
