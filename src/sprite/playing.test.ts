import { expect, test } from 'vitest';
import { readSpriteSheet } from './index.js';
import { isPixelArt, playingFrames, sizeOf } from './playing.js';

const at = (w, h) => ({ frame: { x: 0, y: 0, w, h } });
const frames = {
  'button.png': at(100, 50),
  'idle__001.png': at(90, 120),
  'idle__000.png': at(80, 120),
};
const read = (json) => readSpriteSheet(JSON.stringify(json));

test('the clips that are named decide the size, or else the first', () => {
  const sheet = read({ frames });
  for (const loop of ['idle', ['idle'], { idle: 2 }]) {
    const playing = playingFrames(sheet, [{ loop }]);
    expect(playing.map(({ name }) => name)).toEqual(['idle__000.png', 'idle__001.png']);
    expect([sizeOf(playing), isPixelArt(sheet, playing)]).toEqual([[90, 120], false]);
  }
  expect(sizeOf(playingFrames(sheet, []))).toEqual([100, 50]);
});

test.each([
  [{ frames, meta: { scale: '2' } }, 2],
  [{ frames, meta: { scale: 0.5 } }, 0.5],
  [{ frames, meta: { scale: '0' } }, 1],
  [{ textures: [{ image: 'a.png', scale: 4, frames }] }, 4],
])('resolution comes from the scale that it was packed at (%#)', (json, resolution) => {
  const sheet = read(json);
  expect(sheet.resolution).toBe(resolution);
  expect(isPixelArt(sheet, playingFrames(sheet, ['idle']))).toBe(resolution >= 2);
});
