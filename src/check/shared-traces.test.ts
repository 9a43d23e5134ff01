import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeWith, sharedPath } from '../../test/support/needs.js';
import { check, readTrace } from './index.js';

describeWith(['shared'], 'the reference traces', () => {
  const read = (name: string) => readFileSync(sharedPath('data/traces', name));
  const expected = JSON.parse(read('expected.json').toString()) as Record<string, never>;

  test.each(Object.entries(expected))('%s', (name, { verdict, kind, channels, at, period }) => {
    const result = check(readTrace(read(name)));
    expect(result.verdict).toBe(verdict);
    const found = result.findings.filter((finding) => finding.kind === kind);
    expect(found).toHaveLength(kind ? 1 : 0);
    if (channels) expect(found[0].channels).toEqual(channels);
    if (at) expect(found[0].at).toBeCloseTo(at, 1);
    if (period) expect(found[0].period).toBeCloseTo(period, 1);
  });

  test('a single near-repeat is a note', () => {
    const result = check(readTrace(read('five-lamps-golden.csv')));
    expect(result).toMatchObject({ findings: [], independentPeriods: 5 });
    expect(result.notes).toEqual([expect.stringContaining('202 s')]);
  });
});
