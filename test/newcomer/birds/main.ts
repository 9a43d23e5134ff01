import { createFlock, type Corners } from 'astir/flock';
import { instanced } from 'astir/three';
import * as THREE from 'three';

const box: Corners = [
  [-40, -20, -20],
  [40, 20, 20],
];
const hawk = createFlock({ count: 1, speed: [5, 8], bounds: { box }, seek: [0, 0, 0] });
const birds = createFlock({ count: 20_000, preset: 'starlings', bounds: { box }, flee: hawk });

const scene = new THREE.Scene().add(instanced(birds), instanced(hawk));
scene.background = new THREE.Color('#f3b183');
const camera = new THREE.PerspectiveCamera(40, 2).translateZ(80);
const renderer = new THREE.WebGLRenderer();
document.body.append(renderer.domElement);
renderer.setAnimationLoop(() => {
  for (const flock of [hawk, birds]) flock.advance(1 / 60);
  renderer.render(scene, camera);
  if (birds.steps > 3) document.title = `${birds.count} on ${birds.kernel}`;
});
