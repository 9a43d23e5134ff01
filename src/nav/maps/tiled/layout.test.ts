import { expect, test } from 'vitest';
import { Random } from '../../../core/math/random.js';
import { readMap } from '../../index.js';
import { jsonMap } from '../../testing/tiled.js';

const SIDE = 7;
const SHAPES = [
  { orientation: 'hexagonal', tilewidth: 28, tileheight: 32, hexsidelength: 16, staggeraxis: 'y' },
  { orientation: 'hexagonal', tilewidth: 32, tileheight: 28, hexsidelength: 16, staggeraxis: 'x' },
  { orientation: 'hexagonal', tilewidth: 14, tileheight: 12, hexsidelength: 6, staggeraxis: 'y' },
  { orientation: 'staggered', tilewidth: 64, tileheight: 32, staggeraxis: 'y' },
  { orientation: 'staggered', tilewidth: 32, tileheight: 32, staggeraxis: 'x' },
].flatMap((shape) => ['odd', 'even'].map((staggerindex) => ({ ...shape, staggerindex })));

function mapOf(shape, data, objects = []) {
  const text = jsonMap([{ name: 'walls', data }, { objects }], {
    ...shape,
    width: SIDE,
    height: SIDE,
  });
  return readMap(text, { cellSize: shape.tilewidth, projected: true });
}

/** The tiles that share an edge with one, from Tiled's rules for offset coordinates. */
function neighbours({ orientation, staggeraxis, staggerindex }, [x, y]) {
  if (orientation === 'isometric')
    return [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ];
  const [along, line] = staggeraxis === 'x' ? [y, x] : [x, y];
  const left = along - (line % 2 === (staggerindex === 'odd' ? 1 : 0) ? 0 : 1);
  const found = [-1, 1].flatMap((step) => [
    [left, line + step],
    [left + 1, line + step],
  ]);
  if (orientation === 'hexagonal') found.push([along - 1, line], [along + 1, line]);
  return staggeraxis === 'x' ? found.map(([a, b]) => [b, a]) : found;
}

test.each([...SHAPES, { orientation: 'isometric', tilewidth: 64, tileheight: 32 }])(
  'tiles are joined exactly where they share an edge: %j',
  (shape) => {
    const random = new Random('tilings');
    for (let trial = 0; trial < 4; trial++) {
      const data = Array.from({ length: SIDE * SIDE }, (_, at) =>
        Number(at !== 24 && random.chance(0.35)),
      );
      const map = mapOf(shape, data);
      const joined = new Set([24]);
      for (const at of joined) {
        for (const [x, y] of neighbours(shape, [at % SIDE, Math.floor(at / SIDE)])) {
          if (x >= 0 && x < SIDE && data[y * SIDE + x] === 0) joined.add(y * SIDE + x);
        }
      }
      data.forEach((wall, at) => {
        const [column, row] = [at % SIDE, Math.floor(at / SIDE)];
        const centre = map.centreOfTile(column, row);
        expect(map.tilesAt(centre)).toMatchObject(wall ? [{ column, row }] : []);
        for (const radius of [0, 0.3 * map.grid.unit]) {
          const { status } = map.grid.findPath(map.centreOfTile(3, 3), centre, { radius });
          expect(status === 'found', `${column},${row} with radius ${radius}`).toBe(joined.has(at));
        }
      });
    }
  },
);

test('the world of a hexagonal map is the editor’s picture', () => {
  const map = mapOf(SHAPES[0], new Array(SIDE * SIDE).fill(0), [
    { x: 50, y: 60, width: 10, height: 20 },
  ]);
  expect([map.centreOfTile(0, 0), map.centreOfTile(2, 1)]).toEqual([
    [14, 16],
    [84, 40],
  ]);
  expect(map.objects[0].at.map(Math.round)).toEqual([55, 70]);
  expect(map.grid.isOpen([1, 1])).toBe(false);
});
