import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { survivesMutation } from '../../../test/support/mutate.js';
import { check, readTrace } from '../index.js';
import { parseNumber } from './numbers.js';

const plain = (content: string | Uint8Array) => {
  const { time, channels } = readTrace(content);
  return [Array.from(time), ...channels.map(({ name, values }) => [name, ...Array.from(values)])];
};
const CLEAN = 'time,x,clip\n0,1.5,a\n0.5,-1200.25,\n1,,b\n';
const READ = [
  [0, 0.5, 1],
  ['x', 1.5, -1200.25, NaN],
  ['clip', 'a', '', 'b'],
];

test.each(
  Object.entries({
    clean: CLEAN,
    tabs: CLEAN.replaceAll(',', '\t'),
    'a spreadsheet':
      'Time, and lamps;;\r\n;;\r\ntime;x;clip\r\n0;1,5;a\r\n;;\r\n0,5;-1.200,25;\r\n\r\n1;#N/A;b\r\n',
    'a title that says time': `Time,\n${CLEAN}`,
    'quoted decimal commas': 'time,x,clip\n0,"1,5",a\n"0,5","-1200,25",\n1,,b',
    'semicolons with points': 'sep=;\ntime;x;clip\n0;1.5;a\n0.5;-1,200.25;\n1;;b',
    milliseconds: 'x,Time (ms),clip\n1.5,0,a\n-1200.25,500,\nNaN,1000,b',
    'a unit in camel case': 'timeMs,x,clip\n0,1.5,a\n500,-1200.25,\n1000,,b',
    'a row of units': 'time,x,clip\nms,px,\n0,1.5,a\n500,-1200.25,\n1000,,b',
    'clock readings': 't,x,clip\n0:00,1.5,a\n00:00:00.5,-1200.25,\n0:01,,b',
    'an index, spare columns and totals':
      ',time,x,clip,,\n0,0,1.5,a,,\n1,0.5,-1200.25,,,\n2,1,,b,,\n,Total,3,,,',
    'newest first': 'time,x,clip\n1,,b\n0.5,-1200.25,\n0,1.5,a',
    'UTF-16': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'),
    'JSON Lines':
      '{"time":0,"x":1.5,"clip":"a"}\n\n{"time":0.5,"x":-1200.25,"clip":null,}\n{"clip":"b","time":1}',
    'a JSON list':
      '[{"t_ms":0,"x":1.5,"clip":"a"},\n{"t_ms":500,"x":-1200.25,"clip":""},{"t_ms":1000,"clip":"b"}]',
  }),
)('reads %s', (_, content) => expect(plain(content)).toEqual(READ));

test('nested keys become dotted names, and __proto__ is an ordinary one', () => {
  expect(plain('{"time":0,"lamp":{"at":[1,2]},"__proto__":3}')).toEqual([
    [0],
    ['lamp.at.0', 1],
    ['lamp.at.1', 2],
    ['__proto__', 3],
  ]);
});

test.each([
  ['', 'a.csv: the trace is empty'],
  ['x,y\n1,2', 'a.csv:1: found "x,y", expected a header with a time column'],
  ['time,x\n', 'no rows'],
  ['time,x\n0,1\nsoon,2\n2,3', 'a.csv:3: found "soon", expected a time'],
  ['time,x\n0,1\n1,2x\n2,3', 'a.csv:3: found "2x" in the column "x"'],
  ['time,x\n0,1,5\n', 'a.csv:2: found 3 cells, expected 2'],
  ['time,x\n0,1\n1,"2\n2,3', 'a.csv:3: a quoted cell'],
  ['time,x\n0,1\n1,2\n0,1\n1,2', 'a.csv:4: the time goes back'],
  ['{"time":0,"x":1}\n{"time":1,"x', 'a.csv:2: '],
  ['{"x":1}', 'a.csv:1: no key holds the time'],
])('refuses %j', (content, message) => {
  expect(errorOf(() => readTrace(content, { file: 'a.csv' })).message).toContain(message);
});

test('too many channels are refused, naming the option', () => {
  expect(errorOf(() => readTrace(CLEAN, { limits: { channels: 1 } })).message).toContain(
    'limits.channels',
  );
});

test('numbers are read exactly, with either mark', () => {
  const cells = fc
    .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(12))
    .map(([value, places]) => value.toFixed(places));
  fc.assert(
    fc.property(cells, (cell) => {
      expect([parseNumber(cell, '.'), parseNumber(cell.replace('.', ','), ',')]).toEqual([
        Number(cell),
        Number(cell),
      ]);
    }),
  );
});

const ROWS = Array.from({ length: 40 }, (_, row) => ({
  time: 2 * row,
  x: row % 5,
  clip: 'ab'[row % 2],
}));

test.each([
  ['CSV', `time,x,clip\n${ROWS.map(Object.values).join('\n')}`],
  ['JSON Lines', ROWS.map((row) => JSON.stringify(row)).join('\n')],
])('damaged %s gives a verdict or our error', (_, text) =>
  survivesMutation(text, (damaged) => check(readTrace(damaged))),
);
