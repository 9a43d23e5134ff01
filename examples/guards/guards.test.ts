import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('the guards take at most 30 lines of Astir', () => {
  const lines = readFileSync(new URL('guards.ts', import.meta.url), 'utf8').split('\n');
  expect(lines.filter((line) => line && !line.includes("from './")).length).toBeLessThanOrEqual(30);
});
