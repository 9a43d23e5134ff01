import { createWind } from 'astir/ambient';
import { ambient, animate } from 'astir/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { layGround, plantTrees, sowFlowers, sowGrass } from './plants.js';

const blades = Number(new URLSearchParams(location.search).get('blades') ?? 100_000);
const [grass, poppies, daisies, trees] = [
  sowGrass(blades),
  sowFlowers(260, '#f2452c', 0.045),
  sowFlowers(420, '#fffbea', 0.026),
  plantTrees(),
];

// One wind, and an answer of its own from each kind of plant.
const wind = createWind({ direction: [1, 0, 0.25], speed: 4, size: 3.6, gusts: 0.95 });
const underfoot = { push: 80, reach: 1.25 };
const plants = [
  ambient(grass, { wind, bend: { degrees: 50, period: [0.8, 1.5], ...underfoot } }),
  ambient(poppies, { wind, seed: 2, sway: true, bend: { degrees: 30, ...underfoot } }),
  ambient(daisies, { wind, seed: 3, sway: true, bend: { degrees: 34, ...underfoot } }),
  ambient(trees, { wind, bend: { degrees: 7, period: [3, 5], push: 0 } }),
];

const gltf = await new GLTFLoader().loadAsync(
  new URL('../assets/character.glb', import.meta.url).href,
);
const body = gltf.scene;
body.traverse((part) => Object.assign(part, { castShadow: true, frustumCulled: false }));
body.position.set(-1.2, 0, 2.6);
body.rotation.y = Math.PI / 2;
const walker = animate(gltf, { play: 'walk', rootMotion: 'move' });

/** Turns the walker, a little each second, toward a point that goes round the middle of the meadow. */
function steer(seconds: number): void {
  const { x, z } = body.position;
  const ahead = Math.atan2(x / 3.4, (z - 0.4) / 2.4) + 0.7;
  const way = new THREE.Vector3(3.4 * Math.sin(ahead) - x, 0, 0.4 + 2.4 * Math.cos(ahead) - z);
  const facing = new THREE.Quaternion().setFromAxisAngle(
    THREE.Object3D.DEFAULT_UP,
    Math.atan2(way.x, way.z),
  );
  body.quaternion.slerp(facing, Math.min(1, 2.5 * seconds));
}

const sun = Object.assign(new THREE.DirectionalLight('#ffedcc', 4.8), { castShadow: true });
sun.position.set(14, 3.6, 3);
sun.shadow.mapSize.setScalar(1024);
const scene = new THREE.Scene();
scene.fog = new THREE.Fog('#eee8c8', 12, 95);
scene.add(sun, new THREE.HemisphereLight('#cfe4ff', '#7c8a50', 1.05));
scene.add(layGround(), grass, poppies, daisies, trees, body);

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(40);
camera.position.set(0, 3, 9.5);
camera.lookAt(0, 1.2, 0);
function fit(): void {
  renderer.setPixelRatio(Math.min(2, devicePixelRatio));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  // A wider window shows less sky, and never the edge of what is sown.
  camera.zoom = Math.max(1, camera.aspect / 2);
  camera.updateProjectionMatrix();
}
fit();
addEventListener('resize', fit);
document.body.append(renderer.domElement);

const tips = new THREE.Plane(new THREE.Vector3(0, 1, 0), -0.5);
const ray = new THREE.Raycaster();
renderer.domElement.onpointermove = ({ clientX, clientY }): void => {
  const onScreen = new THREE.Vector2(
    (2 * clientX) / innerWidth - 1,
    1 - (2 * clientY) / innerHeight,
  );
  ray.setFromCamera(onScreen, camera);
  const at = ray.ray.intersectPlane(tips, new THREE.Vector3());
  for (const plant of plants) plant.push(at && at.toArray());
};
renderer.domElement.onpointerleave = (): void => plants.forEach((plant) => plant.push(null));

const calm = matchMedia('(prefers-reduced-motion: reduce)');
const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const seconds = timer.update().getDelta();
  if (!calm.matches) {
    steer(seconds);
    walker.advance(seconds);
  }
  for (const plant of plants) {
    plant.push([body.position.x, 0.3, body.position.z], 'walker');
    plant.advance(seconds);
  }
  renderer.render(scene, camera);
});
