/** @module-tag slow */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import {
  AnimationMixer,
  Box3,
  Euler,
  LoopOnce,
  Matrix4,
  Vector3,
  type Mesh,
  type Object3D,
} from 'three';
import { describe, expect, test } from 'vitest';
import { rejectionOf } from '../../../test/support/errors.js';
import { survivesMutation } from '../../../test/support/mutate.js';
import { describeWith, sharedPath } from '../../../test/support/needs.js';
import { AstirError } from '../../core/error.js';
import { memoryFiles } from '../../core/io/files.js';
import { findObjects } from '../../hosts/three/motion/find-objects.js';
import { modelOf } from '../../hosts/three/motion/model-of.js';
import { createCharacter } from '../character.js';
import { poseAt } from '../pose-at.js';
import { CHARACTER, load, QUATERNIUS } from '../testing/files.js';
import { loadWithThree } from '../testing/three.js';
import { readGltf } from './read-gltf.js';

async function compareWithThree(path: string) {
  const [model, gltf] = await Promise.all([load(path), loadWithThree(path)]);
  const { joints, morphs } = model.skeleton;
  const objects = findObjects(gltf.scene, model.skeleton) as Object3D[];
  const byIndex = (await gltf.parser.getDependencies('node')) as Object3D[];
  expect(new Set(objects)).toEqual(new Set(byIndex));
  const fromThree = modelOf(gltf);
  const size = new Box3().setFromObject(gltf.scene).getSize(new Vector3()).length();
  expect(model.clips.map(({ name }) => name)).toEqual(gltf.animations.map(({ name }) => name));
  let worst = 0;
  for (const clip of gltf.animations) {
    for (const time of [0, 0.13, 0.51, 0.77, 1].map((share) => share * clip.duration)) {
      const mixer = new AnimationMixer(gltf.scene);
      mixer.clipAction(clip).setLoop(LoopOnce, 1).play().clampWhenFinished = true;
      mixer.update(time);
      // Some files round their quaternions, which three.js then lets scale the mesh.
      for (const object of objects) object.quaternion.normalize();
      const pose = poseAt(model, { clip: clip.name, time });
      const twin = poseAt(fromThree, { clip: clip.name, time });
      const character = createCharacter({ model, rootMotion: 'keep' });
      character.play(clip.name, { from: time, loop: false });
      const placed = character.poses().matrices;
      joints.forEach((name, joint) => {
        const place = objects[joint].getWorldPosition(new Vector3());
        worst = Math.max(worst, place.distanceTo(new Vector3(...pose.joints[name])) / size);
        if (objects[joint].type === 'Bone')
          worst = Math.max(worst, place.distanceTo(new Vector3(...twin.joints[name])) / size);
        const scale = Math.max(size, objects[joint].matrixWorld.getMaxScaleOnAxis());
        objects[joint].matrixWorld.elements.forEach((value, at) => {
          worst = Math.max(worst, Math.abs(value - placed[joint * 16 + at]) / scale);
        });
      });
      morphs.forEach(({ joint, target }, morph) => {
        const mesh = (objects[joint].getObjectByProperty('isMesh', true) as Mesh)
          .morphTargetInfluences;
        expect(pose.morphs[morph]).toBeCloseTo(mesh![target], 5);
      });
      mixer.stopAllAction();
    }
    expect(model.clips.find(({ name }) => name === clip.name)?.seconds).toBeCloseTo(
      clip.duration,
      6,
    );
  }
  expect(worst).toBeLessThan(1e-4);
}

test('the example character poses as it does in three.js', () => compareWithThree(CHARACTER));

describeWith(['shared'], 'real models', () => {
  test.each([
    QUATERNIUS,
    ...['Fox.glb', 'RobotExpressive.glb', 'RiggedSimple.glb', 'SimpleSkin.gltf'].map(
      (name) => `gltf/${name}`,
    ),
    'gltf/AnimatedMorphCube/AnimatedMorphCube.gltf',
    'gltf/InterpolationTest/interpolation_test.gltf',
  ])('%s poses within 0.1 mm per metre of three.js', (name) =>
    compareWithThree(sharedPath('data', name)),
  );

  test('a bone keeps a name that a mesh also has', async () => {
    const { skeleton } = await load(sharedPath('data/gltf/RobotExpressive.glb'));
    const parentOf = (name: string) =>
      skeleton.joints[skeleton.parents[skeleton.joints.indexOf(name)]];
    expect([parentOf('Torso'), parentOf('Torso_1')]).toEqual(['Abdomen', 'Body']);
  });
});

const DATA = new Uint8Array(Float32Array.of(0, 2, 0, 0, 0, 4, 0, 0).buffer);
const uriOf = (bytes: Uint8Array) =>
  `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
const small = (changes = {}) =>
  JSON.stringify(
    {
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [
        { name: 'a', children: [1] },
        { name: 'b', translation: [0, 1, 0] },
      ],
      animations: [
        {
          channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
          samplers: [{ input: 0, output: 1 }],
        },
      ],
      accessors: [
        { bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR' },
        { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: 'VEC3' },
      ],
      bufferViews: [{ buffer: 0, byteLength: 32 }],
      buffers: [{ uri: uriOf(DATA), byteLength: 32 }],
      ...changes,
    },
    null,
    1,
  );
const halfway = async (...args: Parameters<typeof readGltf>) =>
  poseAt(await readGltf(...args), { time: 1 }).joints.b;

describe('files as people save them', () => {
  test('a byte-order mark, UTF-16, comments and escaped side files', async () => {
    expect(await halfway(Buffer.from(`\uFEFF// note\r\n${small()}`, 'utf16le'))).toEqual([2, 1, 0]);
    const files = memoryFiles({ 'in/my data.bin': DATA });
    expect(
      await halfway(small({ buffers: [{ uri: 'my%20data.bin' }] }), { file: 'in/x.gltf', files }),
    ).toEqual([2, 1, 0]);
  });

  test('missing textures and a compressed mesh do not stop the motion', async () => {
    const text = small({
      extensionsRequired: ['KHR_draco_mesh_compression', 'KHR_texture_basisu'],
      images: [{ uri: 'gone.ktx2' }],
      meshes: [
        {
          primitives: [
            {
              attributes: { POSITION: 7 },
              extensions: { KHR_draco_mesh_compression: { bufferView: 5 } },
            },
          ],
        },
      ],
      buffers: [{ uri: uriOf(DATA) }, { uri: 'mesh-only.bin' }],
    });
    expect(await halfway(text)).toEqual([2, 1, 0]);
  });

  test('a node given as a matrix, mirrored or upside down', () => {
    const angle = fc.constantFrom(0, 0.4, Math.PI / 2, Math.PI, -2.2);
    const size = fc.constantFrom(1, -1, 0.01, 3);
    return fc.assert(
      fc.asyncProperty(
        fc.tuple(angle, angle, angle),
        fc.tuple(size, size, size),
        async (angles, sizes) => {
          const { elements } = new Matrix4()
            .makeRotationFromEuler(new Euler(...angles))
            .scale(new Vector3(...sizes))
            .setPosition(1, 2, 3);
          const model = await readGltf(
            JSON.stringify({ asset: { version: '2.0' }, nodes: [{ matrix: elements }] }),
          );
          expect([...createCharacter({ model }).poses().matrices]).toEqual(
            elements.map((value) => expect.closeTo(value, 5)),
          );
        },
      ),
    );
  });

  test('animation that meshopt has compressed', async () => {
    await MeshoptEncoder.ready;
    const packed = MeshoptEncoder.encodeGltfBuffer(DATA, 8, 4, 'ATTRIBUTES');
    const EXT_meshopt_compression = {
      buffer: 0,
      byteLength: packed.length,
      byteStride: 4,
      count: 8,
      mode: 'ATTRIBUTES',
    };
    const bufferViews = [{ buffer: 1, byteLength: 32, extensions: { EXT_meshopt_compression } }];
    expect(await halfway(small({ bufferViews, buffers: [{ uri: uriOf(packed) }, {}] }))).toEqual([
      2, 1, 0,
    ]);
  });

  test.each([
    [
      'VRM 1',
      {
        VRMC_vrm: {
          humanoid: { humanBones: { head: { node: 1 } } },
          expressions: { preset: { blink: { morphTargetBinds: [{ node: 0, index: 1 }] } } },
        },
      },
    ],
    [
      'VRM 0',
      {
        VRM: {
          humanoid: { humanBones: [{ bone: 'head', node: 1 }] },
          blendShapeMaster: {
            blendShapeGroups: [{ presetName: 'blink', binds: [{ mesh: 0, index: 1 }] }],
          },
        },
      },
    ],
  ])('%s names its own head and eyelids', async (_, extensions) => {
    const nodes = [{ children: [1], mesh: 0 }, {}];
    const model = await readGltf(
      small({ nodes, extensions, meshes: [{ primitives: [{ targets: [{}, {}] }] }] }),
    );
    expect([[...model.skeleton.roles], model.skeleton.avatar?.expressions[0].morphs]).toEqual([
      [['head', 1]],
      [{ morph: 1, weight: 1 }],
    ]);
    const character = createCharacter({ model, alive: true });
    const most = [0, 0];
    for (let step = 0; step < 600; step++) {
      character.step();
      character.poses().weights!.forEach((weight, at) => (most[at] = Math.max(most[at], weight)));
    }
    expect(most).toEqual([0, 1]);
  });
});

describe('bad files', () => {
  test.each([
    [{ nodes: [{ children: [1] }, { children: [0] }] }, 'its own ancestor'],
    [{ nodes: [{ children: [9] }] }, 'entry 9'],
    [{ asset: { version: '1.0' } }, 'glTF version 2'],
    [{ bufferViews: [{ buffer: 0, byteLength: 64 }] }, 'cut off'],
    [{ bufferViews: [{ buffer: 0, byteLength: 16 }] }, 'runs past the end'],
    [{ buffers: [{ uri: 'x.bin' }] }, 'give the option "files"'],
    [{ buffers: [{ uri: uriOf(new Uint8Array(32).fill(255)) }] }, 'not within'],
    [
      { accessors: [0, 1].map(() => ({ componentType: 5126, count: 1e12, type: 'SCALAR' })) },
      'limits.fileBytes',
    ],
    [{ nodes: Array(4097).fill({}) }, 'limits.joints'],
  ])('%#: says what is wrong', async (changes, words) => {
    const { message } = await rejectionOf(readGltf(small(changes), { file: 'x.gltf' }));
    expect(message).toMatch(/^x\.gltf: /);
    expect(message).toContain(words);
  });

  test('a cut-off GLB', async () => {
    expect(
      (await rejectionOf(readGltf(readFileSync(CHARACTER).subarray(0, 5000)))).message,
    ).toContain('cut off');
  });

  test('mutated text gives a model or our error', () =>
    survivesMutation(small(), async (text) => poseAt(await readGltf(text), { time: 1 })));

  test('a mutated GLB gives a model or our error', () => {
    const json = Buffer.from(small({ buffers: [{ byteLength: 32 }] }).replace(/\s/g, ''));
    const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
    const glb = Buffer.concat([
      words(0x46546c67, 2, 60 + json.length, json.length, 0x4e4f534a),
      json,
      words(32, 0x004e4942),
      DATA,
    ]);
    const place = fc.oneof(fc.nat(19), fc.integer({ min: glb.length - 40, max: glb.length - 1 }));
    return fc.assert(
      fc.asyncProperty(place, fc.nat(255), async (at, byte) => {
        await readGltf(Uint8Array.from(glb).with(at, byte)).catch((error) =>
          expect(error).toBeInstanceOf(AstirError),
        );
      }),
      { examples: [[0, 0x67]] },
    );
  });
});
