import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { rejectionOf } from '../../../test/support/errors.js';
import { poseAt } from '../pose-at.js';
import { readGltf } from './read-gltf.js';

const read = (parts: object) => readGltf(JSON.stringify({ asset: { version: '2.0' }, ...parts }));

test('a matrix places its children under any scale, mirrored or flattened', async () => {
  const sizes = [-2, 0, 0.5];
  const turn = new Quaternion().setFromEuler(new Euler(0.4, 2, -1));
  for (const scale of sizes.flatMap((x) =>
    sizes.flatMap((y) => sizes.map((z) => new Vector3(x, y, z))),
  )) {
    const matrix = new Matrix4().compose(new Vector3(4, 5, 6), turn, scale);
    const nodes = [{ matrix: matrix.elements, children: [1] }, { translation: [1, 2, 3] }];
    const found = new Vector3(...poseAt(await read({ nodes })).joints.node1);
    expect(found.distanceTo(new Vector3(1, 2, 3).applyMatrix4(matrix))).toBeLessThan(1e-9);
  }
});

test.each([
  [[[2], [2], []], 'nodes[2]: the node has two parents'],
  [[[1], [2], [1]], 'nodes[1]: the node has two parents'],
  [[[1], [0]], 'its own ancestor'],
])('nodes with the children %j are not a tree', async (lists, reason) => {
  const nodes = lists.map((children) => ({ children }));
  expect((await rejectionOf(read({ nodes }))).message).toContain(reason);
});

function withSparseKey(index: number, values: number[]) {
  const parts = [Float32Array.of(0, 1), Uint32Array.of(index), Float32Array.from(values)];
  const sparse = {
    count: 1,
    indices: { bufferView: 1, componentType: 5125 },
    values: { bufferView: 2 },
  };
  return read({
    nodes: [{}],
    buffers: parts.map(({ buffer }) => ({
      uri: `data:;base64,${Buffer.from(buffer).toString('base64')}`,
    })),
    bufferViews: parts.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    accessors: [
      { bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR' },
      { componentType: 5126, count: 2, type: 'VEC3', sparse },
    ],
    animations: [
      {
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
        samplers: [{ input: 0, output: 1 }],
      },
    ],
  });
}

test('a sparse accessor fills in its entries, which must be whole and within it', async () => {
  expect(poseAt(await withSparseKey(1, [4, 6, 8]), { time: 0.5 }).joints.node0).toEqual([2, 3, 4]);
  expect((await rejectionOf(withSparseKey(2, [4, 6, 8]))).message).toContain('sets entry 2 of 2');
  expect((await rejectionOf(withSparseKey(1, [4, 6]))).message).toContain('runs past the end');
});

test('KHR_animation_pointer moves nodes and weights, and what else it points at is reported', async () => {
  const data = Buffer.from(Float32Array.of(0, 1, 0, 0, 0, 2, 4, 6).buffer);
  const channel = (sampler: number, pointer: string) => ({
    sampler,
    target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
  });
  const model = await read({
    nodes: [{}, { mesh: 0 }],
    meshes: [{ primitives: [{ targets: [{}, {}] }] }],
    animations: [
      {
        samplers: [
          { input: 0, output: 1 },
          { input: 0, output: 0 },
        ],
        channels: [
          channel(0, '/nodes/1/translation'),
          channel(1, '/nodes/1/weights/1'),
          channel(1, '/materials/0/alphaCutoff'),
        ],
      },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR' },
      { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: 'VEC3' },
    ],
    bufferViews: [{ buffer: 0, byteLength: 32 }],
    buffers: [{ uri: `data:;base64,${data.toString('base64')}`, byteLength: 32 }],
  });
  expect(poseAt(model, { time: 0.5 })).toMatchObject({
    joints: { node1: [1, 2, 3] },
    morphs: [0, 0.5],
  });
  expect(model.warnings).toHaveLength(1);
});
