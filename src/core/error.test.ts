import { expect, test } from 'vitest';
import { quote } from './error.js';

test.each([
  [null, 'null'],
  [Symbol('odd'), 'Symbol(odd)'],
  ['a'.repeat(60), `"${'a'.repeat(60)}"`],
  ['a\n'.repeat(1e6), `"${'a\\n'.repeat(30)}…"`],
  [10n ** 999n, `1${'0'.repeat(59)}…`],
])('a value is quoted on one short line (%#)', (value, text) => {
  expect(quote(value)).toBe(text);
});
