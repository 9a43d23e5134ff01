import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../../../test/support/errors.js';
import { readGltf } from '../../../motion/gltf/index.js';
import { createCharacter, createTroupe, poseAt } from '../../../motion/index.js';
import { CHARACTER, loadCharacter } from '../../../motion/testing/files.js';
import { chain } from '../../../motion/testing/models.js';
import { loadWithThree } from '../../../motion/testing/three.js';
import { findObjects } from './find-objects.js';
import { animate, drive, instancedModel, modelOf } from './index.js';

const load = () => loadWithThree(CHARACTER);
const worldOf = (object: THREE.Object3D) => object.getWorldPosition(new THREE.Vector3());
const messageOf = (call: () => unknown) => errorOf(call).message;

describe('animate', () => {
  test('leaves a model that faces −z as it lies, and turns its front to a facing', async () => {
    const gltf = await load();
    const root = new THREE.Group().add(gltf.scene.rotateY(Math.PI));
    const hero = animate(root);
    expect(Math.abs(hero.facing)).toBeCloseTo(180);
    expect(root.rotation.y).toBeCloseTo(0);
    hero.set({ facing: 90 });
    expect(worldOf(root.getObjectByName('leftUpperLeg')!).z).toBeLessThan(-0.03);
  });

  test('reaches for an object in another branch of the scene', async () => {
    const gltf = await load();
    const [deck, table, cup] = [new THREE.Group(), new THREE.Group(), new THREE.Object3D()];
    deck.add(gltf.scene).rotateY(1).position.set(5, 1, 0);
    table.add(cup).position.copy(deck.localToWorld(new THREE.Vector3(-0.2, 0, 0.2)));
    cup.position.y = 1;
    const hero = animate(gltf, { play: 'idle', reach: { rightHand: { to: cup } } });
    hero.reach('leftHand', { to: () => gltf.scene.getObjectByName('rightLowerArm') });
    hero.seek(0.5);
    expect(worldOf(gltf.scene.getObjectByName('rightHand')!).distanceTo(worldOf(cup))).toBeLessThan(
      1e-6,
    );
  });

  test.each([30, 60, 144])(
    'keeps its pace at %i frames a second while the root is nudged',
    async (rate) => {
      const [free, nudged] = await Promise.all([load(), load()]);
      const heroes = [free, nudged].map((gltf) =>
        animate(gltf, { play: 'turn', rootMotion: 'move' }),
      );
      for (let frame = 0; frame < rate * 3; frame++) {
        nudged.scene.position.y = Math.sin(frame);
        for (const hero of heroes) hero.advance(1 / rate + 1e-4);
      }
      expect(nudged.scene.position.setY(0).distanceTo(free.scene.position)).toBeLessThan(1e-9);
      expect(free.scene.rotation.y).toBeGreaterThan(2);
      expect(free.scene.rotation.y).toBeCloseTo((heroes[0].facing * Math.PI) / 180, 9);
    },
  );

  test('a listener may move the root, and a restore brings back its scale', async () => {
    const gltf = await load();
    const hero = animate(gltf, { play: 'walk' });
    const start = hero.snapshot();
    hero.on('start', () => gltf.scene.position.setX(7));
    hero.set({ scale: 3 });
    hero.step();
    expect([gltf.scene.position.x, gltf.scene.scale.x]).toEqual([7, 3]);
    hero.restore(start);
    expect([gltf.scene.position.x, gltf.scene.scale.x]).toEqual([0, 1]);
  });

  test('leaves what no clip moves to other code, and puts back what a clip has done with', async () => {
    const gltf = await load();
    const [hat, head] = [new THREE.Object3D(), gltf.scene.getObjectByName('head')!];
    head.add(hat);
    const hero = animate(gltf, { play: 'nod' });
    hat.position.y = 0.3;
    head.scale.setScalar(2);
    hero.seek(0.31);
    expect([hat.position.y, head.scale.x]).toEqual([0.3, 2]);
    expect(head.quaternion.x).not.toBeCloseTo(0, 2);
    hero.stop();
    hero.seek(1);
    expect(head.quaternion.x).toBeCloseTo(0, 8);
  });

  test('a second character of the same object has the same rest pose', async () => {
    const gltf = await load();
    const first = animate(gltf, { play: 'run', layers: { mood: 'hunch' } });
    first.seek(0.3);
    expect(animate(gltf).model.skeleton.rest).toEqual(first.model.skeleton.rest);
  });
});

test('mistakes with objects are named', async () => {
  const gltf = await load();
  const troupe = createTroupe({ model: modelOf(gltf), count: 1 });
  expect(messageOf(() => animate(gltf.scene.clone()))).toContain('SkeletonUtils.clone');
  expect(messageOf(() => animate(Promise.resolve(gltf) as never))).toContain('found a promise');
  expect(messageOf(() => animate(gltf, { model: chain([1]) }))).toContain(
    "none of the model's joints",
  );
  expect(messageOf(() => drive([gltf, gltf], troupe))).toContain('up to 1 clones');
  expect(messageOf(() => instancedModel(gltf, troupe.model as never))).toContain(
    'expected a troupe',
  );
  const mesh = gltf.scene.getObjectByName('Pip') as THREE.SkinnedMesh;
  mesh.bindMode = THREE.DetachedBindMode;
  expect(instancedModel(gltf, troupe).meshes).toHaveLength(1);
  mesh.position.x = 1;
  expect(messageOf(() => instancedModel(gltf, troupe))).toContain('is detached');
  mesh.bindMode = THREE.AttachedBindMode;
  gltf.scene.add(new THREE.Mesh(new THREE.BoxGeometry()));
  expect(messageOf(() => instancedModel(gltf, troupe))).toContain('hangs from none');
  mesh.material = new THREE.ShaderMaterial();
  expect(messageOf(() => instancedModel(gltf, troupe))).toContain('skinning_vertex');
});

test("driven clones take a character's morph weights", async () => {
  const twin = clone((await load()).scene);
  drive([twin], createCharacter({ model: await loadCharacter(), play: 'hunch' }))();
  expect((twin.getObjectByName('Pip') as THREE.Mesh).morphTargetInfluences).toEqual([0, 0, 1]);
});

test('rays and bounds find the copies of an instanced model, and of its clone, where they stand', async () => {
  const gltf = await load();
  const troupe = createTroupe({ model: modelOf(gltf), count: 2, play: 'run' });
  troupe.positions.set([5, 0, 0, 9, 0, 0]);
  const twin = clone(gltf.scene);
  drive([clone(gltf.scene), twin], troupe)();
  gltf.scene.visible = false;
  const crowd = instancedModel(gltf, troupe).clone();
  for (const object of [crowd, twin]) object.updateMatrixWorld();
  const rayAt = (x: number) =>
    new THREE.Raycaster(new THREE.Vector3(x, 0.9, 5), new THREE.Vector3(0, 0, -1));
  const [hit] = rayAt(9).intersectObject(crowd);
  expect(rayAt(0).intersectObject(crowd)).toEqual([]);
  expect(hit).toMatchObject({ instanceId: 1, object: crowd.meshes[0] });
  expect(hit.distance).toBeCloseTo(rayAt(9).intersectObject(twin)[0].distance, 4);
  const box = new THREE.Box3().setFromObject(crowd);
  expect(box.containsBox(new THREE.Box3().setFromObject(twin, true))).toBe(true);
  expect(box.min.x).toBeCloseTo(4.5, 0);
});

test('nodes are found whatever GLTFLoader and the extras do to their names', async () => {
  const primitive = { attributes: {} };
  const text = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    meshes: [{ primitives: [primitive, primitive] }],
    nodes: [
      { name: 'rig:root', mesh: 0, children: [1, 2, 3, 4, 5] },
      {},
      { name: 'arm.L' },
      { name: 'armL' },
      { name: 'arm.L' },
      { name: 'left hand', extras: { name: 'Anything' } },
    ],
  });
  const [gltf, { skeleton }] = await Promise.all([
    new GLTFLoader().parseAsync(text, ''),
    readGltf(text),
  ]);
  const nodes = (await gltf.parser.getDependencies('node')) as THREE.Object3D[];
  nodes.forEach((node, index) => (node.renderOrder = index + 1));
  for (const root of [gltf.scene, clone(gltf.scene)])
    expect(findObjects(root, skeleton).map((node) => node?.renderOrder)).toEqual([
      1, 2, 3, 4, 5, 6,
    ]);
  expect(modelOf(gltf).skeleton.joints).toEqual(
    expect.arrayContaining(['arm.L', 'arm.L_1', 'left_hand']),
  );
});

describe('tracks', () => {
  function rigOf(...clips: THREE.AnimationClip[]) {
    const [arm, hand] = ['arm', 'hand'].map((name) => Object.assign(new THREE.Bone(), { name }));
    arm.add(hand).rotateX(0.5).position.set(0, 2, 0);
    hand.position.set(0, 1, 0);
    return { scene: new THREE.Group().add(arm), animations: clips, hand };
  }
  function byMixer(clip: THREE.AnimationClip, time: number) {
    const { scene, hand } = rigOf();
    const mixer = new THREE.AnimationMixer(scene);
    Object.assign(mixer.clipAction(clip).setLoop(THREE.LoopOnce, 1).play(), {
      zeroSlopeAtStart: false,
      zeroSlopeAtEnd: false,
    });
    mixer.update(time);
    return worldOf(hand);
  }
  const path = (kind?: THREE.InterpolationModes) =>
    new THREE.VectorKeyframeTrack(
      'arm.position',
      [0, 1, 2, 3],
      [0, 0, 0, 1, 2, 0, 2, -1, 1, 3, 0, 0],
      kind,
    );

  test.each(
    ['Discrete', 'Linear', 'Smooth', 'Bezier'].filter((kind) => `Interpolate${kind}` in THREE),
  )('of the kind %s follow what a mixer plays', (kind) => {
    const track = path(THREE[`Interpolate${kind}`]);
    const handles = (by: number) =>
      Array.from({ length: 12 }, (_, at) => [Math.floor(at / 3) + by, at % 2]).flat();
    if (kind === 'Bezier')
      Object.assign(track, { settings: { inTangents: handles(-0.3), outTangents: handles(0.3) } });
    const clip = new THREE.AnimationClip('a', 3, [track]);
    for (const time of [0.3, 1.27, 1.8, 2.6]) {
      const { hand } = poseAt(modelOf(rigOf(clip)), { time }).joints;
      expect(byMixer(clip, time).distanceTo(new THREE.Vector3(...hand))).toBeLessThan(1e-3);
    }
  });

  test('of an additive clip add what a mixer adds', () => {
    const turn = new THREE.QuaternionKeyframeTrack(
      'arm.quaternion',
      [0, 3],
      [0.6, 0, 0, 0.8, 0, 0, 0.6, 0.8],
    );
    const size = new THREE.VectorKeyframeTrack('arm.scale', [0, 3], [1, 1, 1, 2, 2, 2]);
    const clip = THREE.AnimationUtils.makeClipAdditive(
      new THREE.AnimationClip('a', 3, [path(), turn, size]),
    );
    const rig = rigOf(clip);
    animate(rig, { play: { clip: 'a', additive: true }, rootMotion: 'keep' }).seek(1.5);
    expect(worldOf(rig.hand).distanceTo(byMixer(clip, 1.5))).toBeLessThan(1e-5);
  });

  test('that are not of a joint are left out with a warning', () => {
    const track = new THREE.VectorKeyframeTrack('arm.material.scale', [0], [2, 2, 2]);
    const { clips, warnings } = modelOf(rigOf(new THREE.AnimationClip('a', 1, [track])));
    expect([clips[0].tracks, warnings]).toEqual([[], [expect.stringContaining('is left out')]]);
  });
});
