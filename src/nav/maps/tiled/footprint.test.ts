import { expect, test } from 'vitest';
import { jsonMap, pictureOf, xmlMap } from '../../testing/tiled.js';
import { readMap } from '../read.js';

const draw = (text: string) => pictureOf(readMap(text)).join(' ');
/** One tile, in the second column of the bottom row. */
const dataOf = (gid: number) => [0, 0, 0, 0, 0, 0, 0, 0, 0, gid, 0, 0];
const attributes = (fields: object) =>
  Object.entries(fields)
    .map(([key, value]) => `${key}="${value}"`)
    .join(' ');
const TRUNK = { x: 0, y: 32, width: 16, height: 16 };

test.each([
  ['a marked tile covers its picture', {}, 1, '.##. .##. .##.'],
  ['shapes say where', { shape: TRUNK }, 1, '.... .... .#..'],
  ['a flip moves them', { shape: TRUNK }, 0x80000001, '.... .... ..#.'],
  ['so does a flip down', { shape: TRUNK }, 0x40000001, '.#.. .... ....'],
  ['a turn swaps its sides', {}, 0x20000001, '.... .### .###'],
  ['an offset shifts it', { offset: { x: -16, y: 0 } }, 1, '##.. ##.. ##..'],
])('in a layer and as an object, in both formats: %s', (_, { shape, offset }, gid, picture) => {
  const tile = {
    id: 0,
    type: shape ? 'tree' : 'wall',
    objectgroup: { objects: shape ? [shape] : [] },
  };
  const tilesets = [
    { firstgid: 1, tilewidth: 32, tileheight: 48, tileoffset: offset, tiles: [tile] },
  ];
  const tileset = `<tileset firstgid="1" tilewidth="99" tileheight="99">${offset ? `<tileoffset ${attributes(offset)}/>` : ''}
    <tile id="0" type="${tile.type}"><image width="32" height="48"/>${shape ? `<objectgroup><object ${attributes(shape)}/></objectgroup>` : ''}</tile></tileset>`;
  expect(draw(jsonMap([{ data: dataOf(gid) }], { tilesets }))).toBe(picture);
  expect(draw(xmlMap(`${tileset}<layer><data encoding="csv">${dataOf(gid)}</data></layer>`))).toBe(
    picture,
  );
  if (gid & 0x20000000) return;
  const object = { gid, x: 16, y: 48 };
  expect(draw(jsonMap([{ objects: [object] }], { tilesets }))).toBe(picture);
  expect(draw(xmlMap(`${tileset}<objectgroup><object ${attributes(object)}/></objectgroup>`))).toBe(
    picture,
  );
});

test('an isometric tile stands on a diamond as wide as itself, however tall', () => {
  const drawn = (tilewidth: number, layer: object) => {
    const tileoffset = { x: layer.data ? 16 - tilewidth / 2 : 0, y: 0 };
    const tilesets = [{ firstgid: 1, tilewidth, tileheight: 96, tileoffset }];
    return draw(
      jsonMap([{ name: 'Walls', ...layer }], { orientation: 'isometric', tilewidth: 32, tilesets }),
    );
  };
  for (const layer of [{ data: dataOf(1) }, { objects: [{ gid: 1, x: 32, y: 48 }] }]) {
    expect([drawn(32, layer), drawn(64, layer)]).toEqual(['.... .... .#..', '.... ##.. ##..']);
  }
});

test('a mark inside a property whose type is a class', () => {
  const properties = [
    { name: 'physics', type: 'class', value: { body: { solid: true }, cost: 0 } },
  ];
  expect(draw(jsonMap([{ data: dataOf(1), properties }]))).toBe('.... .... .#..');
  const member = '<properties><property name="solid" type="bool" value="true"/></properties>';
  const object = `<object x="16" y="32" width="16" height="16"><properties><property name="physics" type="class">${member}</property></properties></object>`;
  expect(draw(xmlMap(`<objectgroup>${object}</objectgroup>`))).toBe('.... .... .#..');
});
