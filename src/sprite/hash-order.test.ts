import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSpriteSheet } from './index.js';

const frameTags = [
  { name: 'walk', from: 0, to: 10 },
  { name: 'sit', from: 11, to: 13 },
];
const tagged = (name) =>
  frameTags.flatMap(({ name: tag, from, to }) =>
    Array.from({ length: to - from + 1 }, (_, at) => name(tag, at, from + at)),
  );

test.each([
  ['the default', tagged((tag, at, frame) => `cat ${frame}.aseprite`)],
  ['numbers alone', tagged((tag, at, frame) => `${frame + 1}`)],
  ['Split Tags', tagged((tag, at) => `cat #${tag} ${at}.aseprite`)],
  ['{tag}_{tagframe}', tagged((tag, at) => `${tag}_${at}`)],
  ['{tag}_{frame}', tagged((tag, at, frame) => `${tag}_${frame}.png`)],
  [
    'Split Layers',
    ['body', 'eyes'].flatMap((layer) => tagged((tag, at, frame) => `cat (${layer}) ${frame}.ase`)),
  ],
])('a hash named by %s plays the same frames in any order of keys', (_, names) => {
  const clipsOf = (keys) => {
    const entry = (key) => [
      key,
      { frame: { x: names.indexOf(key), y: 0, w: 1, h: 1 }, duration: 100 },
    ];
    const meta = { app: 'https://www.aseprite.org/', frameTags };
    const { clips } = readSpriteSheet(
      JSON.stringify({ frames: Object.fromEntries(keys.map(entry)), meta }),
    );
    return Object.fromEntries(
      [...clips].map(([name, { cycle }]) => [name, cycle.map(({ frame }) => frame.x)]),
    );
  };
  const expected = clipsOf(names);
  expect(expected.sit ?? expected['body/sit']).toEqual([11, 12, 13]);
  expect(clipsOf([...names].sort())).toEqual(expected);
  const shuffled = fc.shuffledSubarray(names, { minLength: names.length });
  fc.assert(
    fc.property(shuffled, (keys) => void expect(clipsOf(keys)).toEqual(expected)),
    { numRuns: 20, seed: 1 },
  );
});
