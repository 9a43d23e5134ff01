import { expect, test } from 'vitest';
import { Directions } from './directions.js';

const WAYS = [
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 0],
];
const sidesOf = (names, clip = 'walk', ways = WAYS) =>
  ways
    .map(([x, y]) => {
      const side = new Directions(names).find(clip, x, y);
      return side && `${side.isMirrored ? '-' : ''}${names.indexOf(side.name)}`;
    })
    .join(' ');

test.each([
  'walk_down walk_left walk_up walk_right idle_down idle_up',
  'WalkFront WalkLeft WalkBack WalkRight',
  'hero/walk/south hero/walk/west hero/walk/north hero/walk/east',
  'down-walk left-walk up-walk right-walk',
  'walking-S walking-W walking-N walking-E',
  'misa-front-walk misa-left-walk misa-back-walk misa-right-walk',
  'down left up right',
])('%s', (names) => {
  expect(sidesOf(names.split(' '))).toBe('0 1 2 3');
});

test('eight directions, from eight clips or five', () => {
  const corners = [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ].map((way) => way.map((part) => part * Math.SQRT1_2));
  const eight = 's w n e se south_west up-left rightUp'.split(' ').map((way) => `walk_${way}`);
  expect(sidesOf(eight, 'walk', [...WAYS, ...corners])).toBe('0 1 2 3 4 5 6 7');
  const five = 's n e se ne'.split(' ').map((way) => `walk_${way}`);
  expect(sidesOf(five, 'walk', [...WAYS, ...corners])).toBe('0 -2 1 2 3 -3 -4 4');
});

test('a side is mirrored for the other, and a name that only sounds like a side is left alone', () => {
  expect(sidesOf(['walk_down', 'walk_up', 'walk_side'])).toBe('0 -2 1 2');
  expect(sidesOf(['walk_down', 'walk_up', 'walk'])).toBe('0 -2 1 2');
  expect(sidesOf(['sit_down', 'sit'], 'sit')).toBe('1 -1 1 1');
  expect(new Directions(['sleepwalk']).find('walk', 1, 0)).toBeUndefined();
});

test('a heading that wavers about a diagonal does not flicker', () => {
  const directions = new Directions(['walk_down', 'walk_right']);
  for (const middle of [45, 50]) {
    const names = new Set();
    let shown;
    for (const degrees of [-1, 1, -1, 1, -1].map((off) => middle + 2 * off)) {
      const radians = (degrees * Math.PI) / 180;
      shown = directions.find('walk', Math.cos(radians), Math.sin(radians), shown);
      names.add(shown.name);
    }
    expect(names.size).toBe(1);
  }
});
