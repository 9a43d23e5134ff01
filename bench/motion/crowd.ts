import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AnimationMixer, type Object3D } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { SHARED } from '../../scripts/paths.js';
import { loadScene } from '../../src/hosts/node/index.js';
import { diskFiles } from '../../src/hosts/node/read.js';
import { createCharacter } from '../../src/motion/character.js';
import { drive } from '../../src/hosts/three/motion/drive.js';
import { readGltf } from '../../src/motion/gltf/read-gltf.js';
import type { Model } from '../../src/motion/model.js';
import { loadWithThree } from '../../src/motion/testing/three.js';
import { createTroupe, type Troupe } from '../../src/motion/instanced/troupe.js';
import { race, type Result } from '../measure.js';

const FILE = join(SHARED, 'data/gltf/Quaternius/AnimationLibrary_Godot_Standard.gltf');
const COUNT = 1000;
const BLEND: Readonly<Record<string, number>> = { Walk_Loop: 0.6, Jog_Fwd_Loop: 0.4 };
const FRAME = 1 / 60;

/** Each side blends two clips for copies at different times, and ends with every world matrix. */
export async function raceCrowds(): Promise<Result[]> {
  const model = await readGltf(readFileSync(FILE), { file: FILE, files: diskFiles() });
  const gltf = await loadWithThree(FILE);
  const clones = (): Object3D[] => Array.from({ length: COUNT }, () => clone(gltf.scene));
  const troupe = (kernel: 'simd' | 'plain'): Troupe =>
    createTroupe({
      model,
      count: COUNT,
      clips: Object.keys(BLEND),
      play: { blend: BLEND },
      kernel,
    });

  const theirs = clones().map((root, copy) => {
    const mixer = new AnimationMixer(root);
    for (const clip of gltf.animations.filter(({ name }) => name in BLEND)) {
      mixer.clipAction(clip).setEffectiveWeight(BLEND[clip.name]).play();
    }
    return { root, mixer: mixer.setTime(copy * 0.137) };
  });
  const [simd, plain, driven] = [troupe('simd'), troupe('plain'), troupe('simd')];
  const writeBack = drive(clones(), driven);
  const times = race(
    {
      three: () =>
        theirs.forEach(({ root, mixer }) => (mixer.update(FRAME), root.updateMatrixWorld())),
      simd: () => (simd.advance(FRAME), simd.poses()),
      plain: () => (plain.advance(FRAME), plain.poses()),
      bones: () => (driven.advance(FRAME), writeBack()),
    },
    40,
    20,
  );
  const row = (name: string, ours: number): Result => ({
    name: `1,000 humanoids, two clips, ${name}`,
    measured: { Astir: ours, 'three.js': times.three },
    unit: 'ms a frame',
    figure: times.three / ours,
  });
  return [
    { ...row('to matrices', times.simd), must: 20, aim: 50 },
    { ...row("to three's bones", times.bones), must: 2, aim: 6 },
    row('without WebAssembly', times.plain),
    ...(await raceCharacters(model, gltf)),
  ];
}

/** The paths that users take, against three.js playing one clip. */
async function raceCharacters(
  model: Model,
  gltf: Awaited<ReturnType<typeof loadWithThree>>,
): Promise<Result[]> {
  const count = 500;
  const scene = await loadScene(join(SHARED, 'planned/walkers.yaml'));
  const characters = Array.from({ length: count }, (_, seed) =>
    createCharacter({
      model,
      seed,
      play: { gaits: ['Idle_Loop', 'Walk_Loop', 'Jog_Fwd_Loop'] },
      params: { speed: 2 },
      layers: { talk: { clip: 'Idle_Talking_Loop', mask: 'spine' } },
      alive: true,
      lookAt: [2, 1, 5],
      rootMotion: 'move',
    }),
  );
  const theirs = characters.map((_, copy) => {
    const root = clone(gltf.scene);
    const mixer = new AnimationMixer(root);
    for (const clip of gltf.animations)
      if (clip.name === 'Walk_Loop') mixer.clipAction(clip).play();
    return { root, mixer: mixer.setTime(copy * 0.137) };
  });
  const times = race(
    {
      three: () =>
        theirs.forEach(({ root, mixer }) => (mixer.update(FRAME), root.updateMatrixWorld())),
      scene: () => (scene.advance(FRAME), scene.drawables()),
      full: () => characters.forEach((each) => (each.advance(FRAME), each.poses())),
    },
    40,
    20,
  );
  const row = (name: string, ours: number): Result => ({
    name: `500 humanoids, ${name}`,
    measured: { Astir: ours, 'three.js': times.three },
    unit: 'ms a frame',
    figure: times.three / ours,
  });
  return [
    { ...row('walking in a scene', times.scene), must: 15, aim: 40 },
    {
      ...row('with gaits, a masked layer, signs of life, a gaze and locked feet', times.full),
      must: 2,
      aim: 6,
    },
  ];
}
