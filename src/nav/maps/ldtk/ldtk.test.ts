import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeWith, sharedPath } from '../../../../test/support/needs.js';
import { memoryFiles } from '../../../core/io/files.js';
import { loadMap, readMap } from '../../index.js';
import { pictureOf } from '../../testing/tiled.js';

const layer = (name, more) => ({
  __identifier: name,
  __cWid: 2,
  __cHei: 2,
  __gridSize: 8,
  layerDefUid: 1,
  ...more,
});
const guard = {
  ...{ __identifier: 'Guard', __pivot: [0.5, 1], px: [4, 8], width: 8, height: 8 },
  fieldInstances: [{ __identifier: 'patrol', __type: 'Array<Point>', __value: [{ cx: 1, cy: 0 }] }],
};
const level = (identifier, intGridCsv, more = {}) => ({
  ...{ identifier, pxWid: 16, pxHei: 16, worldX: -1, worldY: -1 },
  layerInstances: [layer('Things', { entityInstances: [guard] }), layer('Land', { intGridCsv })],
  ...more,
});
const intGridValues = [
  { value: 1, identifier: 'wall' },
  { value: 2, identifier: 'mud' },
];
const project = (levels, worldLayout = 'LinearHorizontal') =>
  JSON.stringify({
    jsonVersion: '1.5.3',
    worldLayout,
    levels,
    defs: { layers: [{ uid: 1, intGridValues }] },
  });
const two = [level('A', [0, 1, 0, 2]), level('B', [0, 0, 1, 0])];

test('levels lie side by side, and values are solid by their names or the legend', () => {
  const map = readMap(project(two), { legend: { 2: { cost: 3 } } });
  expect([map.format, pictureOf(map), map.layers]).toEqual([
    'ldtk',
    ['.#..', '.3#.'],
    ['Land', 'Things'],
  ]);
  expect(map.objects[1]).toMatchObject({
    type: 'Guard',
    at: [2.5, 0.5],
    properties: { patrol: [[3.5, 0.5]] },
  });
  expect(map.tilesAt([1.5, 1.5])).toMatchObject([{ id: 2, type: 'mud' }]);
  expect(map.region('B').bounds).toEqual([
    [2, 0],
    [4, 2],
  ]);
  expect(pictureOf(readMap(project(two), { level: 'B' }))).toEqual(['..', '#.']);
  expect(() => readMap(project(two), { level: 'C' })).toThrow('Expected one of: A, B');
});

test('the space between levels is solid, and another depth is a warning', () => {
  const at = (worldX, worldDepth) =>
    level(`L${worldX}`, [0, 0, 0, 0], { worldX, worldY: 0, worldDepth });
  const map = readMap(project([at(0, 0), at(24, 0), at(8, 1)], 'Free'));
  expect([pictureOf(map)[0], map.warnings]).toEqual(['..#..', [expect.stringContaining('"L8"')]]);
});

test('a level in its own file is loaded, and its absence is an error', async () => {
  const text = project([{ ...two[0], layerInstances: null, externalRelPath: 'w/A.ldtkl' }]);
  const files = memoryFiles({ 'maps/w.ldtk': text, 'maps/w/A.ldtkl': JSON.stringify(two[0]) });
  expect(pictureOf(await loadMap('maps/w.ldtk', files))).toEqual(['.#', '..']);
  expect(() => readMap(text)).toThrow('"w/A.ldtkl", which is missing');
  expect(() => readMap(project([level('A', [0])]))).toThrow('found 1 values, expected 4');
});

describeWith(['shared'], 'a project saved by LDtk', () => {
  test('has each wall where its level has it', () => {
    const text = readFileSync(sharedPath('data/ldtk/Typical_TopDown_example.ldtk'), 'utf8');
    const map = readMap(text, { cellSize: 16 });
    expect([map.grid.columns, map.grid.rows, map.warnings]).toEqual([64, 16, []]);
    for (const { worldX, layerInstances } of JSON.parse(text).levels) {
      const { intGridCsv, __cWid: width } = layerInstances[2];
      const solid = intGridCsv.map(
        (_, at) => +!map.grid.isOpen([worldX + 16 * (at % width), 16 * Math.floor(at / width)]),
      );
      expect(solid).toEqual(intGridCsv);
    }
    expect(map.objects.find(({ type }) => type === 'Door').at).toEqual([432, 120]);
  });
});
