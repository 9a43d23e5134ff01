/** `tsx scripts/art/character/build.ts` makes examples/assets/character.glb. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { addAccessor, addSkeleton, AnimationWriter } from '../../../src/cli/bake/glb-document.js';
import { scaled } from '../../../src/core/math/vec3.js';
import { placementMatrix } from '../../../src/motion/skeleton/matrices.js';
import { ROOT } from '../../paths.js';
import { SURFACES } from './body.js';
import { GAITS } from './gaits.js';
import { GESTURES } from './gestures.js';
import { buildMesh } from './mesh.js';
import { BONES, placeOf, SKELETON } from './skeleton.js';

const document = new Document();
const scene = document.createScene();
document.getRoot().setDefaultScene(scene);
const nodes = addSkeleton(document, SKELETON, scene);
const binds = BONES.flatMap((name) =>
  placementMatrix({ position: scaled(placeOf(name), -1), yaw: 0, scale: 1 }),
);
const skin = document
  .createSkin()
  .setInverseBindMatrices(addAccessor(document, 'MAT4', Float32Array.from(binds)));
for (const node of nodes.slice(0, BONES.length)) skin.addJoint(node);
nodes[BONES.length].setMesh(buildMesh(document, SURFACES)).setSkin(skin);

const [idle, ...gestures] = GESTURES;
for (const clip of [idle, ...GAITS, ...gestures]) {
  new AnimationWriter(document, clip.name, clip.seconds).add(SKELETON, clip, nodes, () => true);
}
writeFileSync(
  join(ROOT, 'examples/assets/character.glb'),
  await new NodeIO().writeBinary(document),
);
