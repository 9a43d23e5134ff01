/** For pages under test: small pictures of a few objects, and how two of them differ. */
import * as THREE from 'three';

const SIDE = 96;

/** Looks along −z at a square `size` across, lit from the front, with a wall behind for shadows. */
export function createStudio(size: number, light: 'sun' | 'bulb' = 'sun', renderer?) {
  renderer ??= new THREE.WebGLRenderer();
  renderer.setSize(SIDE, SIDE);
  renderer.shadowMap.enabled = true;
  const camera = new THREE.OrthographicCamera(-size / 2, size / 2, size / 2, -size / 2, -50, 50);
  const lamp =
    light === 'sun'
      ? new THREE.DirectionalLight('white', 2)
      : new THREE.PointLight('white', 2, 0, 0);
  lamp.position.set(size / 2, size / 3, size * 3);
  lamp.castShadow = true;
  const wall = new THREE.Mesh(
    new THREE.PlaneGeometry(size, size).translate(0, 0, -size / 2),
    new THREE.MeshLambertMaterial({ color: 'blue' }),
  );
  wall.receiveShadow = true;
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true })!;
  return (...objects: THREE.Object3D[]) => {
    renderer.render(new THREE.Scene().add(wall, lamp, ...objects), camera);
    context.drawImage(renderer.domElement, 0, 0);
    return context.getImageData(0, 0, SIDE, SIDE).data;
  };
}

/** How many pixels clearly differ. */
export function difference(a: Uint8ClampedArray, b: Uint8ClampedArray) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4)
    count += Number([0, 1, 2].some((part) => Math.abs(a[at + part] - b[at + part]) > 24));
  return count;
}

export function messageOf(call: () => void) {
  try {
    call();
  } catch (error) {
    return (error as Error).message;
  }
}
