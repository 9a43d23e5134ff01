import { expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { readAsciiMap, readMap } from '../index.js';
import { jsonMap, TILES } from '../testing/tiled.js';
import { isInside } from './cover.js';

const property = (name, value) => ({ name, value });
const tiles = [{ id: 0, type: 'water', properties: [property('depth', 2), property('wet', true)] }];
const yard = {
  name: 'yard',
  x: 32,
  y: 0,
  polygon: [
    { x: 0, y: 0 },
    { x: 32, y: 0 },
    { x: 32, y: 40 },
  ],
};
const town = readMap(
  jsonMap(
    [
      { name: 'Ground', data: TILES, properties: [property('sound', 'splash')] },
      { name: 'Zones', objects: [yard, { name: 'spawn', x: 3, y: 40 }] },
    ],
    { tilesets: [{ firstgid: 1, tiles }], properties: [property('music', 'harbour')] },
  ),
  { cellSize: 16 },
);

test('a tile gives its id without flips, its class, and its properties over its layer’s', () => {
  const properties = { sound: 'splash', depth: 2, wet: true };
  expect(town.tilesAt([20, 20])).toEqual([
    { id: 1, layer: 'Ground', column: 1, row: 1, type: 'water', properties },
  ]);
  expect(town.tilesAt([40, 0, 20])[0]).toMatchObject({ id: 2, type: '' });
  expect([town.tilesAt([1, 1]), town.tilesAt([-20, 20])]).toEqual([[], []]);
  expect(town.properties).toEqual({ music: 'harbour' });
});

test('classes, true properties, layers and objects all name regions', () => {
  expect(town.regions).toEqual(['yard', 'Zones', 'spawn', 'Ground', 'water', 'wet']);
  expect(town.region('Water')).toMatchObject({
    bounds: [
      [16, 0],
      [32, 32],
    ],
    points: [
      [24, 8],
      [24, 24],
    ],
  });
  expect(town.region('wet').outlines).toEqual([
    [
      [32, 0],
      [32, 32],
      [16, 32],
      [16, 0],
    ],
  ]);
  expect(town.region('Ground').points).toHaveLength(3);
  expect(town.region('spawn').points).toEqual([[8, 40]]);
  expect(() => town.region('watter')).toThrow('Did you mean "water"?');
});

test('a region that is one shape keeps that shape’s edge', () => {
  const region = town.region('yard');
  expect(region.outlines).toEqual([
    [
      [32, 0],
      [64, 0],
      [64, 40],
    ],
  ]);
  expect([region.contains([47, 18]), region.contains([46, 18])]).toEqual([true, false]);
});

test('a region’s rings hold exactly its cells, islands and all, whatever is built later', () => {
  const random = new Random('regions');
  for (let trial = 0; trial < 40; trial++) {
    const rows = Array.from({ length: 7 }, () =>
      Array.from({ length: 9 }, () => (random.chance(0.6) ? '~' : '.')),
    );
    const map = readAsciiMap(rows.map((row) => row.join('')).join('\n'));
    map.grid.fill(
      [
        [0, 0],
        [4, 4],
      ],
      { solid: true },
    );
    const { outlines, contains } = map.region('water');
    const found = rows.map((row, y) =>
      row.map((_, x) => {
        const inside =
          outlines.filter((ring) => isInside(ring, [x + 0.5, y + 0.5])).length % 2 === 1;
        return inside !== contains([x + 0.5, y + 0.5]) ? '?' : inside ? '~' : '.';
      }),
    );
    expect(found).toEqual(rows);
  }
});
