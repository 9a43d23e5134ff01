import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AstirError } from '../error.js';
import { changesBetween, reapplyChanges } from './option-changes.js';
import { Restoring } from './restoring.js';

function reopen(options, changed, edited, check?) {
  const restoring = new Restoring(0);
  const changes = JSON.parse(JSON.stringify(changesBetween(options, changed)));
  return [reapplyChanges(edited, changes, restoring, check), restoring.report.dropped];
}

test('unedited options come back as they were changed', () => {
  const { options } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.nat(3), fc.array(fc.nat(3)), tie('options')),
    options: fc.dictionary(fc.constantFrom('a', 'b', 'toString'), tie('value'), {
      noNullPrototype: true,
    }),
  }));
  fc.assert(
    fc.property(options, options, (first, changed) => {
      expect(reopen(first, changed, structuredClone(first))).toEqual([changed, []]);
    }),
  );
});

test('an edit wins over a change of the same option, and leaves other changes', () => {
  const [merged, dropped] = reopen(
    { sway: { degrees: 5, period: [6, 9] }, speed: 1 },
    { sway: { degrees: 9, period: [1, 2] }, speed: 1 },
    { sway: { degrees: 6, period: [6, 9] }, speed: 2 },
  );
  expect(merged).toEqual({ sway: { degrees: 6, period: [1, 2] }, speed: 2 });
  expect(dropped).toEqual([expect.stringContaining('sway.degrees')]);
});

test('a change within something that was turned off does not turn it on', () => {
  const [merged, dropped] = reopen({ sway: {} }, { sway: { degrees: 9 } }, { sway: false });
  expect([merged, dropped.length]).toEqual([{ sway: false }, 1]);
});

test('only the change that no longer holds is dropped', () => {
  const check = ({ seek }) => {
    if (seek) throw new AstirError('unknown-name', 'gone');
  };
  const [merged, dropped] = reopen({}, { seek: 'hawk', speed: 3 }, {}, check);
  expect([merged, dropped]).toEqual([{ speed: 3 }, [expect.stringContaining('seek')]]);
});
