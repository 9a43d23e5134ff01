/** Times the script of a frame in a field of blades that a body walks through. */
import { ambient } from 'astir/three';
import * as THREE from 'three';
import { race } from '../measure.js';

const FRAMES = 100;

function frameOf(count: number): () => void {
  const renderer = new THREE.WebGLRenderer();
  // The card's work is no script, and in software it would take the processor from what is timed.
  Object.assign(renderer.getContext(), { drawElementsInstanced: (): void => undefined });
  renderer.setSize(1, 1);
  const blade = new THREE.PlaneGeometry(0.03, 1, 1, 4);
  const mesh = new THREE.InstancedMesh(blade, new THREE.MeshStandardMaterial(), count);
  const side = Math.sqrt(count);
  for (let index = 0; index < count; index++) {
    const [x, z] = [index % side, index / side].map((place) => place / 10);
    mesh.setMatrixAt(index, new THREE.Matrix4().setPosition(x, 0, -z));
  }
  const grass = ambient(mesh, { sway: true, bend: true });
  const [scene, camera] = [new THREE.Scene().add(mesh), new THREE.PerspectiveCamera()];
  return () => {
    for (let frame = 0; frame < FRAMES; frame++) {
      grass.push([1.5 + Math.sin(grass.time), 0, -1]);
      grass.advance(1 / 60);
      renderer.render(scene, camera);
    }
    if (!renderer.info.render.calls) throw new Error('nothing was drawn');
  };
}

const { few, many } = race({ few: frameOf(1000), many: frameOf(100_000) }, 15, 5);
Object.assign(window, { costs: { '1,000': few / FRAMES, '100,000': many / FRAMES } });
