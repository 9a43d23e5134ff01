/** `tsx scripts/art/character/build.ts` makes examples/assets/character.glb. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { AnimationWriter } from '../../../src/cli/bake/glb-document.js';
import { ROOT } from '../../paths.js';
import { SURFACES } from './body.js';
import { GAITS } from './gaits.js';
import { GESTURES } from './gestures.js';
import { addSkinnedMesh } from './mesh.js';
import { BONES, MORPHS, placeOf, SKELETON } from './skeleton.js';

const document = new Document();
const nodes = addSkinnedMesh(document, {
  skeleton: SKELETON,
  places: BONES.map(placeOf),
  morphs: MORPHS,
  surfaces: SURFACES,
});

const [idle, ...gestures] = GESTURES;
for (const clip of [idle, ...GAITS, ...gestures]) {
  new AnimationWriter(document, clip.name, clip.seconds).add(SKELETON, clip, nodes, () => true);
}
writeFileSync(
  join(ROOT, 'examples/assets/character.glb'),
  await new NodeIO().writeBinary(document),
);
