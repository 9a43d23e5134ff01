/** `tsx scripts/art/avatar/build.ts` makes examples/assets/avatar.vrm, a VRM 1.0. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, Extension, NodeIO, type WriterContext } from '@gltf-transform/core';
import { subtract, type Vec3 } from '../../../src/core/math/vec3.js';
import { ROOT } from '../../paths.js';
import { addSkinnedMesh } from '../character/mesh.js';
import { HEAD_CENTRE, placeOf, SIDES } from '../character/skeleton.js';
import { SURFACES } from './body.js';
import { BONES, LOCKS, MORPHS, PLACES, SKELETON } from './skeleton.js';

const node = (name: string): number => BONES.indexOf(name);
const binds = (...morphs: string[]): object => ({
  morphTargetBinds: morphs.map((name) => ({
    node: BONES.length,
    index: MORPHS.indexOf(name),
    weight: 1,
  })),
});
const range = (outputScale: number): object => ({ inputMaxValue: 30, outputScale });

const vrm = {
  meta: {
    name: 'Wren',
    authors: ['Astir'],
    licenseUrl: 'https://vrm.dev/licenses/1.0/',
    avatarPermission: 'everyone',
    commercialUsage: 'corporation',
    allowRedistribution: true,
    modification: 'allowModificationRedistribution',
  },
  humanoid: {
    humanBones: Object.fromEntries([...SKELETON.roles].map(([role, node]) => [role, { node }])),
  },
  expressions: {
    preset: {
      ...Object.fromEntries(MORPHS.map((name) => [name, binds(name)])),
      blink: binds('blinkLeft', 'blinkRight'),
    },
  },
  lookAt: {
    type: 'bone',
    offsetFromHeadBone: subtract(HEAD_CENTRE, placeOf('head')),
    rangeMapHorizontalInner: range(9),
    rangeMapHorizontalOuter: range(10),
    rangeMapVerticalDown: range(6),
    rangeMapVerticalUp: range(5),
  },
};

const capsule = (name: string, offset: Vec3, tail: Vec3, radius: number): object => ({
  node: node(name),
  shape: { capsule: { offset, tail, radius } },
});
const colliders = [
  {
    node: node('head'),
    shape: { sphere: { offset: subtract(HEAD_CENTRE, placeOf('head')), radius: 0.215 } },
  },
  capsule('chest', [0, -0.15, 0], [0, 0.06, 0], 0.165),
  ...SIDES.map(([side, x]) => capsule(`${side}UpperArm`, [0, 0, 0], [0.2 * x, 0, 0], 0.06)),
];
const springs = Object.entries(LOCKS).map(([name, points]) => {
  const isTail = name.endsWith('Tail');
  return {
    name,
    colliderGroups: [0],
    joints: points.map((_, link) => ({
      node: node(name + link),
      stiffness: isTail ? [1.6, 0.7, 0.5, 0.4, 0.3, 0.3][link] : 1.3,
      dragForce: isTail ? 0.22 : 0.25,
      gravityPower: isTail ? 0.15 : 0,
      hitRadius: isTail ? 0.05 : 0.01,
    })),
  };
});

/** An extension that only writes its JSON at the root of the file. */
function addExtension(document: Document, name: string, json: object): void {
  class Plain extends Extension {
    static override readonly EXTENSION_NAME = name;
    override readonly extensionName = name;
    override read(): this {
      return this;
    }
    override write({ jsonDoc }: WriterContext): this {
      (jsonDoc.json.extensions ??= {})[name] = { specVersion: '1.0', ...json };
      return this;
    }
  }
  io.registerExtensions([Plain]);
  document.createExtension(Plain);
}

const io = new NodeIO();
const document = new Document();
addSkinnedMesh(document, {
  skeleton: SKELETON,
  places: PLACES,
  morphs: MORPHS,
  surfaces: SURFACES,
});
addExtension(document, 'VRMC_vrm', vrm);
addExtension(document, 'VRMC_springBone', {
  colliders,
  colliderGroups: [{ name: 'body', colliders: [...colliders.keys()] }],
  springs,
});
writeFileSync(join(ROOT, 'examples/assets/avatar.vrm'), await io.writeBinary(document));
