import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { survivesMutation } from '../../test/support/mutate.js';
import { describeWith, sharedPath } from '../../test/support/needs.js';
import { memoryFiles } from '../core/io/files.js';
import { createGridSheet, loadSpriteSheet, readSpriteSheet } from './index.js';

/** What a clip shows, found by watching it: [frame, milliseconds] for each stretch. */
function watch(sheet, name) {
  const shown = [];
  for (let ms = 0; ms < Math.round(sheet.clip(name).seconds * 1000); ms++) {
    const { index } = sheet.frameAt(name, ms / 1000);
    if (shown.at(-1)?.[0] !== index) shown.push([index, 0]);
    shown.at(-1)[1]++;
  }
  return shown;
}
const order = (sheet, name) => watch(sheet, name).map(([index]) => index);
const cell = (x, more = {}) => ({ frame: { x, y: 0, w: 8, h: 10 }, ...more });
const aseprite = (meta) =>
  JSON.stringify({
    frames: [0, 8, 16].map((x) => cell(x, { duration: 100 })),
    meta: { image: 'a.png', ...meta },
  });

describeWith(['shared'], 'real Aseprite exports', () => {
  const read = (name) => readSpriteSheet(readFileSync(sharedPath('data/sprites', name)));

  test('uneven durations', () => {
    const sheet = read('16x16Deliveryman.json');
    expect(watch(sheet, 'idle')).toEqual([
      [0, 1000],
      [1, 50],
    ]);
    expect(watch(sheet, 'walk')).toEqual([
      [2, 100],
      [3, 100],
      [4, 100],
      [5, 100],
    ]);
  });

  test('ping-pong, reverse and overlapping tags', () => {
    const sheet = read('beetle.json');
    expect(watch(sheet, 'Loop')).toEqual([
      [0, 500],
      [1, 500],
      [2, 500],
      [1, 500],
    ]);
    expect(watch(sheet, 'Animation 2')).toEqual([
      [2, 500],
      [1, 500],
    ]);
  });

  test('array frames, trimming and a repeat in quotes', () => {
    const sheet = read('kayahr.aseprite.json');
    expect([watch(sheet, 'Tag1'), watch(sheet, 'Tag2')]).toEqual([[[0, 100]], [[0, 200]]]);
    expect(sheet.frames[0]).toMatchObject({ width: 20, height: 30, left: 6 - 16, top: 1 - 32 });
  });
});

describe('Aseprite', () => {
  test.each([
    ['forward', '2', [0, 1, 2, 0, 1, 2]],
    ['reverse', undefined, [2, 1, 0]],
    ['pingpong', '1', [0, 1, 2]],
    ['pingpong', '2', [0, 1, 2, 1, 0]],
    ['pingpong', 3, [0, 1, 2, 1, 0, 1, 2]],
    ['pingpong_reverse', undefined, [2, 1, 0, 1]],
    ['pingpong_reverse', '2', [2, 1, 0, 1, 2]],
  ])('%s with repeat %s', (direction, repeat, frames) => {
    const sheet = readSpriteSheet(
      aseprite({ frameTags: [{ name: 't', from: 0, to: 2, direction, repeat }] }),
    );
    expect(order(sheet, 't')).toEqual(frames);
    expect(sheet.frameAt('t', 99).index).toBe(frames.at(-1));
  });

  test('no tags make one clip; tags with one name are all kept', () => {
    expect(order(readSpriteSheet(aseprite({})), 'default')).toEqual([0, 1, 2]);
    const frameTags = ['__proto__', '__proto__'].map((name, from) => ({ name, from, to: 2 }));
    expect([...readSpriteSheet(aseprite({ frameTags })).clips.keys()]).toEqual([
      '__proto__',
      '__proto__ 2',
    ]);
  });

  test("a slice's pivot is the anchor", () => {
    const slices = [
      { keys: [{ frame: 1, bounds: { x: 1, y: 2, w: 4, h: 4 }, pivot: { x: 2, y: 3 } }] },
    ];
    expect(
      readSpriteSheet(aseprite({ slices })).frames.map(({ left, top }) => [left, top]),
    ).toEqual([
      [-4, -10],
      [-3, -5],
      [-3, -5],
    ]);
  });

  test('frames named 08, 09, 10 keep the order that tags count in', () => {
    const frames = ['08', '09', '10'].map((name) => `"${name}": ${JSON.stringify(cell(0))}`);
    const sheet = readSpriteSheet(`{"frames": {${frames}}}`);
    expect(sheet.frames.map(({ name }) => name)).toEqual(['08', '09', '10']);
  });

  test.each([
    ['C:\\Users\\Ann\\cat.png', 'art/cat.png'],
    ['/Users/ann/cat.png', 'art/cat.png'],
    ['/assets/cat.png', '/assets/cat.png'],
    ['../cat.png', 'cat.png'],
  ])('the image %s is looked for at %s', (image, path) => {
    const text = aseprite({ app: 'http://www.aseprite.org/', image });
    expect(readSpriteSheet(text, { file: 'art/cat.json' }).images).toEqual([path]);
  });

  test('mistakes are named', () => {
    const read = (tag) =>
      errorOf(() =>
        readSpriteSheet(aseprite({ frameTags: [{ name: 't', from: 0, to: 1, ...tag }] }), {
          file: 's.json',
        }),
      ).message;
    expect(read({ to: 3 })).toMatch(/^s.json: meta.frameTags\[0\]: .*0 to 3.*0 to 2/);
    expect(read({ direction: 'pingpang' })).toMatch(/Did you mean "pingpong"/);
    expect(errorOf(() => readSpriteSheet('{"frames":[]}')).message).toMatch(/no frames/);
  });

  test('a damaged sheet gives a result or our error', () =>
    survivesMutation(
      aseprite({ frameTags: [{ name: 't', from: 0, to: 2, direction: 'pingpong', repeat: '2' }] }),
      (text) => {
        const sheet = readSpriteSheet(text);
        expect(sheet.frameAt(sheet.clip().name, 0.15)).toBeDefined();
      },
    ));
});

describe('TexturePacker', () => {
  test('numbered frames become clips, with rotation and pivots', () => {
    const frames = {
      'run (10).png': cell(0),
      'run_2.png': cell(8, { rotated: true, pivot: { x: 0.25, y: 0.5 } }),
      'sit.png': cell(20),
    };
    const sheet = readSpriteSheet(JSON.stringify({ frames, meta: { image: 'p.png' } }), {
      fps: 10,
      file: 'art/p.json',
    });
    expect([watch(sheet, 'run'), watch(sheet, 'sit')]).toEqual([
      [
        [1, 100],
        [0, 100],
      ],
      [[2, 100]],
    ]);
    expect(sheet.frames[1]).toMatchObject({
      image: 'art/p.png',
      rotated: true,
      width: 8,
      height: 10,
      left: -2,
      top: -5,
    });
  });

  test('a multipack, in several files or in one', async () => {
    const pack = (own, other, more) =>
      JSON.stringify({
        frames: { [own]: cell(0) },
        meta: { image: `${own}.png`, related_multi_packs: [`${other}.json`] },
        ...more,
      });
    const files = memoryFiles({
      'a.json': pack('a', 'b', { animations: { go: ['b', 'a'] } }),
      'b.json': pack('b', 'a'),
    });
    const images = (sheet) => sheet.clip('go').cycle.map(({ frame }) => frame.image);
    expect(images(await loadSpriteSheet('a.json', files))).toEqual(['b.png', 'a.png']);
    const textures = [2, 1].map((n) => ({
      image: `${n}.png`,
      frames: [cell(0, { filename: `go/${n}` })],
    }));
    expect(images(readSpriteSheet(JSON.stringify({ textures })))).toEqual(['1.png', '2.png']);
  });

  test('packs that each list their share of a clip', async () => {
    const pack = (names, other) =>
      JSON.stringify({
        frames: Object.fromEntries(names.map((name) => [name, cell(0)])),
        animations: { go: names },
        meta: { related_multi_packs: [other] },
      });
    const files = memoryFiles({ a: pack(['go_1', 'go_10'], 'b'), b: pack(['go_2'], 'a') });
    expect(order(await loadSpriteSheet('a', files), 'go')).toEqual([0, 2, 1]);
  });

  test('a frame in no animation is a clip of its own', () => {
    const frames = { 'sit.png': cell(0), 'go_1.png': cell(8), 'go_2.png': cell(16) };
    const animations = { go: ['go_1.png', 'go_2.png'] };
    const sheet = readSpriteSheet(JSON.stringify({ frames, animations }));
    expect([[...sheet.clips.keys()], order(sheet, 'sit')]).toEqual([['go', 'sit'], [0]]);
  });

  test('as in Pixi and Phaser, an untrimmed frame has no offset, and anchor outranks pivot', () => {
    const a = cell(8, {
      trimmed: false,
      spriteSourceSize: { x: 8, y: 0, w: 8, h: 10 },
      sourceSize: { w: 64, h: 64 },
      pivot: { x: 0, y: 0 },
      anchor: { x: 1, y: 1 },
    });
    const [frame] = readSpriteSheet(JSON.stringify({ frames: { a } })).frames;
    expect(frame).toMatchObject({ left: -8, top: -10, fullWidth: 8 });
  });

  test('polygons, and half of a multipack, are refused with the remedy', () => {
    const read = (json) => errorOf(() => readSpriteSheet(JSON.stringify(json))).message;
    expect(read({ frames: { a: cell(0, { vertices: [[0, 0]] }) } })).toMatch(/polygon.*Trim/);
    const meta = { related_multi_packs: ['b.json'] };
    expect(read({ frames: { a: cell(0) }, animations: { go: ['a', 'b'] }, meta })).toMatch(
      /"b" is not in this pack.*loadSpriteSheet/,
    );
  });
});

test('a plain grid', () => {
  const grid = {
    size: [8, 6],
    columns: 3,
    rows: 2,
    margin: 1,
    spacing: 2,
    clips: { walk: [2, 4], nod: { frames: [5, 0], fps: 4 } },
  };
  const sheet = createGridSheet('g.png', { grid, fps: 10 });
  expect(sheet.frames[4]).toMatchObject({ x: 11, y: 9 });
  expect([order(sheet, 'walk'), watch(sheet, 'nod')]).toEqual([
    [2, 3, 4],
    [
      [5, 250],
      [0, 250],
    ],
  ]);
  expect(errorOf(() => createGridSheet('g.png', { grid: { ...grid, rows: 1 } })).message).toMatch(
    /grid.clips.walk: found cell 4/,
  );
});

test('a grid whose clips would fill memory is refused', () => {
  const clips = Object.fromEntries([...'abcdef'].map((name) => [name, [0, 1e6]]));
  const grid = { size: [1, 1], columns: 1024, rows: 1024, clips };
  expect(errorOf(() => createGridSheet('g.png', { grid })).message).toMatch(/5,000,000 cells/);
});
