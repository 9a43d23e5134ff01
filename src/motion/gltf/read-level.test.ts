import { readFileSync } from 'node:fs';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { rejectionOf } from '../../../test/support/errors.js';
import { describeWith, sharedPath } from '../../../test/support/needs.js';
import { trianglesOf } from '../../hosts/three/triangles-of.js';
import { readGltfLevel } from './read-level.js';

/** A square, then two places for its copies. */
const DATA = Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 0, 5, 2, 0);

function glbOf(changes: object, primitive: object = {}): Uint8Array {
  const text = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5, ...primitive }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 4,
        type: 'VEC3',
        min: [0, 0, 0],
        max: [1, 0, 1],
      },
      { bufferView: 0, byteOffset: 48, componentType: 5126, count: 2, type: 'VEC3' },
    ],
    bufferViews: [{ buffer: 0, byteLength: DATA.byteLength }],
    buffers: [{ byteLength: DATA.byteLength }],
    ...changes,
  });
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
  const head = words(0x46546c67, 2, 28 + json.length + DATA.byteLength, json.length, 0x4e4f534a);
  return Buffer.concat([
    head,
    json,
    words(DATA.byteLength, 0x004e4942),
    new Uint8Array(DATA.buffer),
  ]);
}

/** Each triangle as text, whichever corner it starts from. */
const shapesOf = ({ positions }: { positions: Float64Array }) =>
  Array.from({ length: positions.length / 9 }, (_, at) => {
    const corners = [0, 3, 6].map((corner) =>
      String(positions.slice(9 * at + corner, 9 * at + corner + 3).map((x) => Math.round(x * 1e3))),
    );
    return [0, 1, 2]
      .map((first) => [...corners, ...corners].slice(first, first + 3).join())
      .sort()[0];
  }).sort();

async function compareWithThree(bytes: Uint8Array): Promise<number> {
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
  const ours = shapesOf(await readGltfLevel(bytes));
  expect(ours).toEqual(shapesOf(trianglesOf(scene)));
  return ours.length;
}

const instanced = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } };
const turned = { rotation: [0, 0.6, 0, 0.8], scale: [2, 1, -3], translation: [1, 2, 3] };
const sheared = { matrix: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 4, 0, 7, 8, 9, 1] };

test.each([
  ['a strip', {}, {}, 2],
  ['a fan', {}, { mode: 6 }, 2],
  [
    'mirrored and nested',
    {
      nodes: [
        { ...turned, children: [1] },
        { ...sheared, mesh: 0 },
      ],
    },
    {},
    2,
  ],
  ['a node outside the scene', { nodes: [{ mesh: 0 }, { mesh: 0 }] }, {}, 2],
  [
    'instances',
    {
      extensionsUsed: Object.keys(instanced),
      nodes: [{ mesh: 0, ...turned, extensions: instanced }],
    },
    {},
    4,
  ],
])('%s: the same triangles as three.js has', async (_, changes, primitive, count) => {
  expect(await compareWithThree(glbOf(changes, primitive))).toBe(count);
});

test.each([
  [{ extensions: { KHR_draco_mesh_compression: {} } }, 'Draco'],
  [{ mode: 1 }, 'no triangles'],
  [{ indices: 1 }, 'damaged'],
  [{ attributes: { POSITION: 7 } }, 'entry 7'],
])('%j is refused', async (primitive, words) => {
  expect((await rejectionOf(readGltfLevel(glbOf({}, primitive)))).message).toContain(words);
});

describeWith(['shared'], 'a real level', () => {
  test('two-floors.glb', async () => {
    expect(await compareWithThree(readFileSync(sharedPath('data/levels/two-floors.glb')))).toBe(
      276,
    );
  });
});
