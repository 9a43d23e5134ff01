import { expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { parseRule } from './rule.js';

test.each([
  [
    'B3/S23',
    [
      'B3/S23',
      'b3s23',
      '23/3',
      'S23/B3',
      's32b3',
      'B3_S23',
      ' B3 / S23 ',
      'B3/23',
      '23/3/2',
      'Life',
      "Conway's Life",
      'B3/S23:T0,0',
      'B33/S23',
    ],
  ],
  ['B2/S', ['B2/S', 'b2s', '/2', 'B2', 'S/B2', 'Seeds']],
  ['B/S012', ['B/S012', 'S012', '012/']],
  ['/2/3', ['/2/3', 'B2/S/C3', 'B2/S/3', 'b2s/g3', 'g3b2s', 'S/B2/C3', "Brian's Brain"]],
  ['345/2/256', ['345/2/256', '345_2_256', 'B2/S345/C256']],
  ['B3/S23:T8,8', ['b3/s23:t8', 'Life:T8,8']],
  ['B3678/S34678:P0,20', ['Day & Night:p0,20']],
])('%s has its usual spellings', (canonical, spellings) => {
  expect(spellings.map((spelling) => parseRule(spelling).text)).toEqual(
    spellings.map(() => canonical),
  );
});

test.each([
  ['B013568/S01', 'a B0 rule'],
  ['/02/3', 'a B0 rule'],
  ['B2-a/S12', 'non-totalistic'],
  ['B2c3/S23', 'non-totalistic'],
  ['B3/S2c3', 'non-totalistic'],
  ['B3/S23c', 'non-totalistic'],
  ['B245/S3H', 'hexagonal'],
  ['B2/S013V', 'von Neumann'],
  ['R5,C0,M1,S34..58,B34..45,NM', 'Larger than Life'],
  [
    'MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA',
    'a MAP rule',
  ],
  ['W22', 'Wolfram'],
  ['LifeHistory', '"LifeHistory" is not a rule that Astir knows'],
  ['constructor', 'not a rule'],
  ['', 'not a rule'],
  ['B39/S23', '9 neighbours'],
  ['23/3/257', '2 to 256 states'],
  ['23/3/1', '2 to 256 states'],
  ['B3/S23:K40*,20', 'Klein bottle'],
  ['B3/S23:C40,20', 'cross-surface'],
  ['B3/S23:S30', 'sphere'],
  ['B3/S23:T30+7,20', 'shifted torus'],
  ['B3/S23:T30x20', ':T30,20'],
  ['B3/S23:T2000000001,5', '2,000,000,000'],
])('%s is refused by name', (rule, words) => {
  expect(errorOf(() => parseRule(rule))).toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining(words),
  });
});
