import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { astir, scratchFolder } from '../../../test/support/cli.js';

function saved(name: string, content: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

const ROWS = Array.from({ length: 900 }, (_, row) =>
  [row / 10, Math.sin(row / 9), 5 * Math.cos(row / 9), Math.sin(row / 7.13)].map((value) =>
    value.toFixed(3),
  ),
);
const TRACE = `time,a,b,c\n${ROWS.join('\n')}`;

test('a fault gives status 1, with its finding in words or as JSON', () => {
  const path = saved('pair.csv', TRACE);
  const { status, stdout } = astir('check', path);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^mechanical: [^]*a and b share[^]*Fix: /),
  ]);
  expect(astir('check', path, '--json').json()).toMatchObject({
    verdict: 'mechanical',
    findings: [{ kind: 'shared-rate', channels: ['a', 'b'], period: 5.655 }],
  });
});

test("a spreadsheet's copy gets the same result", () => {
  const rows = ROWS.map((row) => row.join(';').replaceAll('.', ','));
  const sheet = `\uFEFFMy lamps;;;\r\n;;;\r\ntime;a;b;c\r\n${rows.join('\r\n;;;\r\n')}\r\n`;
  const [clean, copy] = [saved('clean.csv', TRACE), saved('sheet.TXT', sheet)];
  expect(astir('check', copy, '--json').json()).toEqual(astir('check', clean, '--json').json());
});

test('--group excuses channels, and --report writes the page', () => {
  const [path, report] = [saved('pair.csv', TRACE), saved('report.html', 'old')];
  expect(astir('check', path, '--group', 'a,b', '--report', report).status).toBe(0);
  expect(readFileSync(report, 'utf8')).toContain('<h1 class="alive">');
});

test('a scene is run, in JSON too', () => {
  const scene = { version: 1, actors: { lamps: { count: 3, ambient: { sway: true } } } };
  const { status, json } = astir('check', saved('lamps.json', JSON.stringify(scene)), '--json');
  expect([status, json()]).toMatchObject([0, { verdict: 'alive', seconds: 300, moving: 3 }]);
});

test('bad input gives status 2, and leaves an old report whole', () => {
  const report = saved('report.html', 'old');
  const refusal = (...args: string[]) => {
    const { status, stderr } = astir('check', ...args, '--report', report);
    return status === 2 && stderr;
  };
  expect(refusal(saved('short.csv', TRACE.slice(0, 3000)))).toContain('at least 60 s');
  expect(refusal('any.yaml', '--seconds', '10')).toContain('at least 60 s');
  expect(refusal('missing.html')).toContain('there is no file');
  expect(refusal(report)).toContain('also the input');
  expect(readFileSync(report, 'utf8')).toBe('old');
});
