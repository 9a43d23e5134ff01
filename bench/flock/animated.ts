/**
 * Script time for a frame of 2,000 animated birds, up to where the renderer would draw. Both take
 * their places from one flock, whose step is left out. three.js has a clone and a mixer for each.
 */
import { readFileSync } from 'node:fs';
import { AnimationMixer, Scene, Vector3, type SkinnedMesh } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { createFlock } from '../../src/flock/index.js';
import { instancedModel } from '../../src/hosts/three/index.js';
import { race, type Result } from '../measure.js';

export async function animatedBirds(): Promise<Result> {
  const file = readFileSync(new URL('../../examples/assets/pigeon.glb', import.meta.url));
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(file).buffer, '');
  const flock = createFlock({ count: 2000, preset: 'starlings' });
  flock.seek(1);
  const ours = new Scene().add(instancedModel(gltf, flock));
  const theirs = new Scene();
  const birds = Array.from({ length: flock.count }, (_, index) => {
    const root = clone(gltf.scene);
    const mixer = new AnimationMixer(root);
    mixer.clipAction(gltf.animations[0]).play().time = index / 1000;
    theirs.add(root);
    return { root, mixer, mesh: root.getObjectByName('Pigeon') as SkinnedMesh };
  });
  const ahead = new Vector3();
  const mixers = (): void => {
    const { position, heading } = flock.figures();
    birds.forEach(({ root, mixer }, index) => {
      root.position.fromArray(position, 3 * index);
      root.lookAt(ahead.fromArray(heading, 3 * index).add(root.position));
      mixer.update(1 / 60);
    });
    theirs.updateMatrixWorld();
    for (const { mesh } of birds) mesh.skeleton.update();
  };
  const times = race({ Astir: () => ours.updateMatrixWorld(), mixers }, 41, 20);
  return {
    name: 'flock: 2,000 animated birds against a three.js mixer each',
    measured: times,
    unit: 'ms a frame',
    ...{ figure: times.mixers / times.Astir, must: 20, aim: 60 },
  };
}
