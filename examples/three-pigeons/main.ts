import { createFlock } from 'astir/flock';
import { instancedModel } from 'astir/three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { animate, building, circuit, pointer, scene, wires } from './town.js';

const birds = createFlock({
  ...{ count: 220, preset: 'starlings', roam: 0, path: { points: circuit, loop: true } },
  place: { sphere: { at: [8, 10, 4], radius: 3 } },
  obstacles: [building, { plane: { at: [0, 1, 0], normal: [0, 1, 0] } }],
  perches: [building, ...wires.map((line) => ({ line }))],
  flee: { target: pointer, radius: 3 },
});
birds.seek(20);
const model = await new GLTFLoader().loadAsync(
  new URL('../assets/pigeon.glb', import.meta.url).href,
);
scene.add(instancedModel(model, birds, { size: 0.9 }));
animate((seconds) => birds.advance(seconds));
