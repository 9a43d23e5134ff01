import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { survivesMutation } from '../../test/support/mutate.js';
import { readSpriteSheet } from './index.js';

const tag = (name, from, to, more = {}) => ({ name, from, to, ...more });
/** The names of a run of frames, in Aseprite's default format. */
const run = (stem, ...numbers) => numbers.map((number) => `${stem} ${number}.aseprite`);

function exported(names, frameTags = [], meta = {}, more = {}) {
  const frames = names.map((filename, at) => {
    return { filename, frame: { x: 8 * at, y: 0, w: 8, h: 10 }, duration: 100, ...more };
  });
  const app = 'https://www.aseprite.org/';
  return JSON.stringify({ frames, meta: { app, version: '1.3.7-x64', frameTags, ...meta } });
}

/** Each clip's frames, by their places in the sheet. */
function clipsOf(...made: Parameters<typeof exported>) {
  const clips = [...readSpriteSheet(exported(...made)).clips.values()];
  return Object.fromEntries(
    clips.map(({ name, cycle }) => [name, cycle.map(({ frame }) => frame.index).join(' ')]),
  );
}
const refusal = (...made: Parameters<typeof exported>) => errorOf(() => clipsOf(...made)).message;

const SIT_WALK = [tag('sit', 0, 1), tag('walk', 2, 3)];

describe('Split Tags', () => {
  test('untagged frames are left out, and tags that overlap are written twice', () => {
    const names = [...run('cat #all', 0, 1, 2), ...run('cat #end', 0, 1)];
    const tags = [tag('all', 1, 3), tag('end', 2, 3, { direction: 'reverse' })];
    expect(clipsOf(names, tags)).toEqual({ all: '0 1 2', end: '4 3' });
  });

  test('one tag exported alone, though all are listed', () => {
    expect(clipsOf(run('cat #walk', 0, 1), SIT_WALK)).toEqual({ walk: '0 1' });
  });

  test('tags that are not listed', () => {
    const names = [...run('cat #sit', 0, 1), 'cat #hit2.aseprite'];
    expect(clipsOf(names)).toEqual({ sit: '0 1', hit2: '2' });
  });

  test('a tag of one frame whose name ends in a number', () => {
    const tags = (end) => [tag('hit', 1, end), tag('hit 2', 9, 9)];
    expect(clipsOf(run('cat #hit', 0, 1, 2), tags(2))).toEqual({ hit: '0 1', 'hit 2': '2' });
    expect(clipsOf(run('cat #hit', 0, 1, 2, 2), tags(3))).toEqual({ hit: '0 1 2', 'hit 2': '3' });
  });

  test('tags of one name, and a tag name format', () => {
    const names = run('cat #go', 0, 1, 0, 1);
    const tags = (name) => [tag(name, 1, 2), tag(name, 3, 4, { direction: 'reverse' })];
    expect(clipsOf(names, tags('go'))).toEqual({ go: '0 1', 'go 2': '3 2' });
    expect(clipsOf(names, tags('cat-go'))).toEqual({ 'cat-go': '0 1', 'cat-go 2': '3 2' });
  });

  test("a pivot follows the timeline's frames", () => {
    const key = (frame, x) => ({ frame, bounds: { x, y: 0, w: 1, h: 1 }, pivot: { x: 0, y: 0 } });
    const slices = [{ name: 'has no keys' }, { keys: [key(0, 1), key(2, 2), key(3, 3)] }];
    const { frames } = readSpriteSheet(exported(run('cat #walk', 0, 1), SIT_WALK, { slices }));
    expect(frames.map(({ anchorX }) => anchorX)).toEqual([2, 3]);
  });
});

describe('Split Layers', () => {
  test('each layer has each tag, unless it is empty there', () => {
    const names = [...run('cat (body)', 0, 1, 2, 3), ...run('cat (eyes (shut))', 3)];
    expect(clipsOf(names, SIT_WALK)).toEqual({
      'body/sit': '0 1',
      'body/walk': '2 3',
      'eyes (shut)/walk': '4',
    });
    expect(clipsOf(names)).toEqual({ body: '0 1 2 3', 'eyes (shut)': '4' });
  });

  test('with Split Tags', () => {
    const names = ['(a) #sit', '(b) #sit', '(a) #walk', '(b) #walk'].flatMap((part) =>
      run(`cat ${part}`, 0, 1),
    );
    expect(clipsOf(names, SIT_WALK)).toEqual({
      'a/sit': '0 1',
      'b/sit': '2 3',
      'a/walk': '4 5',
      'b/walk': '6 7',
    });
  });

  test.each(['cat (body)', 'cat (1)', 'cat #2', 'old walk'])('%s alone changes no name', (stem) => {
    expect(clipsOf(run(stem, 0, 1, 2, 3), SIT_WALK)).toEqual({ sit: '0 1', walk: '2 3' });
  });
});

describe('Ignore Empty and a range of frames', () => {
  test('tags keep the frames that are left', () => {
    expect(clipsOf(run('cat', 0, 2, 3, 4), SIT_WALK)).toEqual({ sit: '0', walk: '1 2' });
    expect(clipsOf(run('cat', 1, 2, 3), SIT_WALK)).toEqual({ sit: '0', walk: '1 2' });
    expect(clipsOf(['2', '3'], SIT_WALK)).toEqual({ walk: '0 1' });
  });

  test('frames counted from 1 have lost none', () => {
    expect(clipsOf(run('cat', 1, 2, 3, 4), SIT_WALK)).toEqual({ sit: '0 1', walk: '2 3' });
    expect(clipsOf(run('cat', 7), [tag('sit', 0, 0)])).toEqual({ sit: '0' });
  });

  test('what cannot be told is refused', () => {
    expect(refusal(run('cat', 0, 1, 2), SIT_WALK)).toMatch(/reach frame 3.*Export all the frames/);
    expect(refusal(run('cat', 0, 2, 3, 4), SIT_WALK, { version: '1.2.25' })).toMatch(
      /before 1.3.*without Ignore Empty/,
    );
  });
});

describe('several files in one sheet', () => {
  const names = [...run('cat', 0, 1, 2, 3), ...run('cat-big', 0, 1)];

  test('with no tags, each is a clip', () => {
    expect(clipsOf([...names, 'tree.aseprite'])).toEqual({
      cat: '0 1 2 3',
      'cat-big': '4 5',
      tree: '6',
    });
  });

  test('tags belong to a file by their order, or by their names', () => {
    expect(clipsOf(names, [...SIT_WALK, tag('sit', 0, 1)])).toEqual({
      'cat/sit': '0 1',
      'cat/walk': '2 3',
      'cat-big/sit': '4 5',
    });
    expect(clipsOf(names, [tag('cat-big-sit', 1, 1)])).toEqual({
      cat: '0 1 2 3',
      'cat-big-sit': '5',
    });
  });

  test('tags that could belong to either are refused', () => {
    expect(refusal(names, SIT_WALK)).toMatch(/2 files.*--tagname-format/);
    expect(refusal(names, [tag('cat', 0, 3), tag('sit', 0, 1)])).toMatch(/2 files/);
  });
});

describe("a file name format of the artist's own", () => {
  test.each([
    'sit_0 sit_1 walk_0 walk_1 _4',
    'cat_sit_0.ase cat_sit_1.ase cat_walk_2.ase cat_walk_3.ase',
    'cat0.ase cat1.ase cat2.ase cat3.ase',
    'sit sit walk walk',
    'cat cat cat cat',
  ])('%s is read by place', (names) => {
    expect(clipsOf(names.split(' '), SIT_WALK)).toEqual({ sit: '0 1', walk: '2 3' });
  });

  test('a tag within a tag, in names that look like Split Tags', () => {
    const names = [...run('cat #all', 0), ...run('cat #in', 0, 1), ...run('cat #all', 3)];
    expect(clipsOf(names, [tag('all', 0, 3), tag('in', 1, 2)])).toEqual({
      all: '0 1 2 3',
      in: '1 2',
    });
  });

  test.each(['all_0 all_1 all_2 end_0 end_1', '0 1 2 0 1'])('%s is split by tag', (names) => {
    const tags = [tag('all', 0, 2), tag('end', 1, 2)];
    expect(clipsOf(names.split(' '), tags)).toEqual({ all: '0 1 2', end: '3 4' });
  });

  test.each(['sit_0 walk_0 walk_1 _4', 'a_0 a_1 a_2 a_3 b_0 b_1 b_2 b_3'])(
    '%s is refused',
    (names) => expect(refusal(names.split(' '), SIT_WALK)).toMatch(/do not count them. Export/),
  );

  test('with no tags, numbers that start again make clips', () => {
    expect(clipsOf(['a_0', 'a_1', 'b_0', 'b_1'])).toEqual({ a: '0 1', b: '2 3' });
    expect(clipsOf(['a_0', 'a_1', 'b_2'])).toEqual({ default: '0 1 2' });
  });

  test('a hash cannot hold two frames of one name', () => {
    const frame = '"cat": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } }';
    expect(errorOf(() => readSpriteSheet(`{"frames": {${frame}, ${frame}}}`)).message).toMatch(
      /^sheet.json: two frames are named "cat". Export the JSON as an array/,
    );
  });
});

test('inner padding does not move the picture', () => {
  const trim = { spriteSourceSize: { x: 3, y: 1, w: 4, h: 6 }, sourceSize: { w: 8, h: 8 } };
  const [frame] = readSpriteSheet(exported(['cat.aseprite'], [], {}, trim)).frames;
  expect(frame).toMatchObject({ x: 2, y: 2, width: 4, height: 6, left: 3 - 4, top: 1 - 8 });
});

test('Split Grid is refused', () => {
  const cell = { spriteSourceSize: { x: 8, y: 0, w: 8, h: 10 }, sourceSize: { w: 8, h: 10 } };
  expect(refusal(['cat.aseprite'], [], {}, cell)).toMatch(/without Split Grid/);
});

test('layers and tags that would fill memory are refused', () => {
  const many = [...Array(400).keys()];
  const [names, tags] = [many.map((n) => `cat (${n}).ase`), many.map((n) => tag(`t${n}`, 0, 0))];
  expect(refusal(names, tags)).toMatch(/100,000 clips/);
});

test('a damaged export gives a result or our error', () =>
  survivesMutation(
    exported([...run('cat (a) #sit', 0, 1), ...run('dog (b)', 0, 3)], SIT_WALK),
    (text) => {
      const sheet = readSpriteSheet(text);
      expect(sheet.frameAt(sheet.clip().name, 0.15)).toBeDefined();
    },
  ));
