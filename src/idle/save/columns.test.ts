import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../core/sim/packing.js';
import { readRows, toColumn } from './columns.js';

const roundTrip = (rows) =>
  Array.from(rows, readRows(unpack(JSON.parse(JSON.stringify(pack(toColumn(rows)))))));

test('rows come back from their columns, through JSON', () => {
  const number = fc.double({ noNaN: true }).map((value) => value + 0);
  const row = fc.record(
    {
      mostlySame: fc.oneof(fc.constant(Infinity), number),
      whole: fc.nat(2 ** 32 - 1),
      mixed: fc.oneof(fc.string(), fc.boolean(), fc.nat()),
      lists: fc.array(fc.record({ at: number }, { noNullPrototype: true }), { maxLength: 2 }),
      toString: fc.nat(3),
    },
    { requiredKeys: ['whole'], noNullPrototype: true },
  );
  const rows = fc.array(row, { maxLength: 1200, size: 'max' });
  fc.assert(
    fc.property(rows, (rows) => void expect(roundTrip(rows)).toEqual(rows)),
    { numRuns: 6 },
  );
});
