import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { astir, scratchFolder } from '../../../test/support/cli.js';
import { jsonMap, TILES } from '../../nav/testing/tiled.js';

function file(name: string, content: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

const ROOMS = '...#.\n.#.#.\n...#.\n';

test('prints every cell of the shortest route', () => {
  const chunks = [{ x: -4, y: -3, width: 4, height: 3, data: TILES }];
  const map = file('town.TMJ', jsonMap([{ name: 'Rocks', chunks }], { infinite: true }));
  const result = astir(
    'path',
    map,
    '--from',
    '-4,-3',
    '--to',
    '-3,-1',
    '--solid',
    'rocks',
    '--json',
  );
  const points = [
    [-4, -3],
    [-4, -2],
    [-4, -1],
    [-3, -1],
  ];
  expect([result.status, result.json()]).toEqual([
    0,
    { status: 'found', length: 3, cost: 3, points },
  ]);
});

test.each([
  ['0,0', '4,0', 'unreachable'],
  ['1,1', '0,0', 'invalid'],
])('from %s to %s is %s, and exits with 1', (from, to, status) => {
  const result = astir('path', file('rooms.txt', ROOMS), '--from', from, '--to', to, '--json');
  expect([result.status, result.json()]).toMatchObject([1, { status, length: null, points: [] }]);
});

test('answers a scenario, with null for no route', () => {
  const scenario = file('rooms.scen', 'version 1\n0 m 5 3 0 0 2 2 4\n0 m 5 3 0 0 4 0 0\n');
  const result = astir('path', file('rooms.txt', ROOMS), '--scenario', scenario, '--json');
  expect([result.status, result.json().lengths]).toEqual([0, [4, null]]);
});

test('bad input exits with 2', () => {
  const map = file('rooms.txt', ROOMS);
  expect(astir('path', map, '--from', '1', '--to', '2,2')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--from'),
  });
  expect(astir('path', map, '--to', '2,2').status).toBe(2);
});

test('inspect tells a map from a Life pattern', () => {
  const found = astir('inspect', file('rooms.txt', `${ROOMS}b`), '--json').json();
  expect(found).toMatchObject({
    kind: 'map',
    columns: 5,
    rows: 4,
    solid: 4,
    objects: [{ type: 'b' }],
  });
  expect(astir('inspect', file('glider.txt', '#C glider\n.O.\n..O\nOOO\n')).stdout).not.toContain(
    'ASCII map',
  );
});
