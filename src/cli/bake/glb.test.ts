import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document } from '@gltf-transform/core';
import {
  EXTMeshoptCompression,
  KHRMaterialsClearcoat,
  KHRMeshQuantization,
  KHRTextureTransform,
  type Clearcoat,
  type Transform,
} from '@gltf-transform/extensions';
// @ts-expect-error It has no declarations.
import { validateBytes } from 'gltf-validator';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/paths.js';
import { scratchFolder } from '../../../test/support/cli.js';
import { rejectionOf } from '../../../test/support/errors.js';
import { describeWith, sharedPath } from '../../../test/support/needs.js';
import type { PosesDrawable } from '../../core/draw/drawing.js';
import { diskFiles, loadScene } from '../../hosts/node/index.js';
import { distance, vectorAt } from '../../core/math/vec3.js';
import { readGltf } from '../../motion/gltf/read-gltf.js';
import { poseAt } from '../../motion/pose-at.js';
import { CHARACTER, QUATERNIUS } from '../../motion/testing/files.js';
import { createScene } from '../../scene/create-scene.js';
import { meshIo } from './glb-meshes.js';
import { bakeGlb } from './glb.js';

async function validate(glb: Uint8Array) {
  const { issues, info } = await validateBytes(glb, { maxIssues: 0 });
  expect(
    issues.messages.filter(({ severity }: { severity: number }) => severity === 0).slice(0, 3),
  ).toEqual([]);
  return info;
}
const example = () => loadScene(join(ROOT, 'examples/skeleton.yaml'));
const sceneOf = (actor: object) =>
  createScene({ version: 1, actors: { it: actor } } as never, { files: diskFiles() });

test('the example character is valid glTF', async () => {
  expect(await validate(new Uint8Array(readFileSync(CHARACTER)))).toMatchObject({
    hasSkins: true,
    animationCount: 11,
  });
});

test('a baked actor is valid, and moves as it did in the scene', async () => {
  const glb = await bakeGlb(await example(), { seconds: 2, rate: 30, actor: 'greeter' });
  expect(await validate(glb)).toMatchObject({
    hasSkins: true,
    hasMorphTargets: true,
    animationCount: 1,
  });
  const [baked, scene] = [await readGltf(glb), await example()];
  expect(baked.clips).toMatchObject([{ name: 'greeter', seconds: 2 }]);
  for (const time of [0, 0.7, 2]) {
    scene.seek(time);
    const { joints, matrices } = scene
      .drawables()
      .find(({ actor }) => actor === 'greeter') as PosesDrawable;
    const pose = poseAt(baked, { time }).joints;
    joints.forEach((name, joint) =>
      expect(distance(pose[name], vectorAt(matrices, joint * 16 + 12))).toBeLessThan(1e-4),
    );
  }
});

test.each([0, 0.51])(
  'a whole scene of %f s is valid, and its copies share one mesh',
  async (seconds) => {
    const glb = await bakeGlb(await example(), { seconds, rate: 30 });
    await validate(glb);
    expect(glb.length).toBeLessThan(4 * readFileSync(CHARACTER).length);
    const many = await bakeGlb(
      await sceneOf({ count: 5, motion: { model: CHARACTER, play: 'run' } }),
      { seconds, rate: 30 },
    );
    expect(many.length).toBeLessThan(1.3 * readFileSync(CHARACTER).length);
  },
);

test('an actor with no skeleton becomes moving nodes', async () => {
  const glb = await bakeGlb(await sceneOf({ count: 3, ambient: { sway: { degrees: 6 } } }), {
    seconds: 1,
    rate: 10,
  });
  await validate(glb);
  const { skeleton, clips } = await readGltf(glb);
  expect(skeleton.joints).toEqual(['it.0', 'it.1', 'it.2']);
  expect(clips[0].tracks.filter(({ times }) => times.length === 11)).toHaveLength(3);
});

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

test.each([
  [
    'only an unknown extension supplies',
    { extensions: { ACME_texture_dds: { source: 0 } } },
    false,
  ],
  ['does not state its type', { source: 0 }, true],
])(
  'a model that requires extensions keeps its meshes, with a texture that %s',
  async (_, texture, hasTextures) => {
    const corners = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
    const extensions = ['KHR_materials_unlit', 'ACME_texture_dds'];
    const model = join(scratchFolder(), 'flat.gltf');
    const gltf = {
      asset: { version: '2.0' },
      extensionsUsed: extensions,
      extensionsRequired: extensions,
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
      materials: [{ emissiveTexture: { index: 0 }, extensions: { KHR_materials_unlit: {} } }],
      textures: [texture],
      images: [{ uri: `data:application/octet-stream;base64,${PIXEL}` }],
      accessors: [
        { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' },
        { bufferView: 0, componentType: 5126, count: 3, type: 'VEC2' },
      ],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri: `data:;base64,${corners.toString('base64')}`, byteLength: 36 }],
    };
    writeFileSync(model, JSON.stringify(gltf));
    const glb = await bakeGlb(await sceneOf({ motion: { model } }), { seconds: 1, rate: 2 });
    expect(await validate(glb)).toMatchObject({ drawCallCount: 1, hasTextures });
  },
);

test.each([false, true])(
  'quantised meshes and material extensions are kept (meshopt: %s)',
  async (packed) => {
    const source = new Document();
    const buffer = source.createBuffer();
    const corners = Int16Array.of(0, 0, 0, 900, 0, 0, 0, 900, 0);
    source.createExtension(KHRMeshQuantization).setRequired(true);
    if (packed) source.createExtension(EXTMeshoptCompression).setRequired(true);
    const coat = source
      .createExtension(KHRMaterialsClearcoat)
      .createClearcoat()
      .setClearcoatFactor(0.5)
      .setClearcoatTexture(
        source
          .createTexture()
          .setMimeType('image/png')
          .setImage(new Uint8Array(Buffer.from(PIXEL, 'base64'))),
      );
    coat
      .getClearcoatTextureInfo()!
      .setExtension(
        'KHR_texture_transform',
        source.createExtension(KHRTextureTransform).createTransform().setScale([2, 3]),
      );
    const primitive = source
      .createPrimitive()
      .setAttribute('POSITION', source.createAccessor('', buffer).setType('VEC3').setArray(corners))
      .setAttribute(
        'TEXCOORD_0',
        source.createAccessor('', buffer).setType('VEC2').setArray(new Float32Array(6)),
      )
      .setMaterial(source.createMaterial().setExtension('KHR_materials_clearcoat', coat));
    source
      .createScene()
      .addChild(source.createNode().setMesh(source.createMesh().addPrimitive(primitive)));
    await MeshoptEncoder.ready;
    const io = meshIo()
      .registerExtensions([EXTMeshoptCompression])
      .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
    const model = join(scratchFolder(), 'coated.glb');
    writeFileSync(model, await io.writeBinary(source));

    const glb = await bakeGlb(await sceneOf({ motion: { model } }), { seconds: 1, rate: 2 });
    await validate(glb);
    const [baked] = (await meshIo().readBinary(glb)).getRoot().listMeshes()[0].listPrimitives();
    const kept = baked.getMaterial()!.getExtension<Clearcoat>('KHR_materials_clearcoat')!;
    expect(baked.getAttribute('POSITION')!.getArray()).toEqual(corners);
    expect(kept.getClearcoatFactor()).toBe(0.5);
    expect(
      kept.getClearcoatTextureInfo()!.getExtension<Transform>('KHR_texture_transform')!.getScale(),
    ).toEqual([2, 3]);
  },
);

test('too many keys, and nothing to bake, are refused', async () => {
  expect((await rejectionOf(bakeGlb(await example(), { seconds: 1e9, rate: 30 }))).code).toBe(
    'limit-exceeded',
  );
  expect(
    (await rejectionOf(bakeGlb(await sceneOf({ count: 0 }), { seconds: 1, rate: 30 }))).message,
  ).toContain('nothing to bake');
});

describeWith(['shared'], 'real models', () => {
  test.each([
    ['gltf/Fox.glb', 'Walk', true],
    ['gltf/RobotExpressive.glb', 'Dance', true],
    [QUATERNIUS, 'Roll_RM', true],
    ['gltf/SimpleSkin.gltf', 'animation_0', true],
    ['gltf/AnimatedMorphCube/AnimatedMorphCube.gltf', 'Square', true],
    ['gltf/InterpolationTest/interpolation_test.gltf', 'CubicSpline Rotation', true],
    ['bvh/cmu_141_16_wave.bvh', 'cmu_141_16_wave', false],
  ])('%s bakes to a valid file', async (name, play, hasMeshes) => {
    const scene = await sceneOf({
      count: 2,
      motion: { model: sharedPath('data', name), play, alive: true },
    });
    expect(
      (await validate(await bakeGlb(scene, { seconds: 0.5, rate: 30 }))).drawCallCount > 0,
    ).toBe(hasMeshes);
  });
});
