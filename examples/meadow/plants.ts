/** The meadow's shapes, and where they stand. Nothing here moves. */
import { Random } from 'astir';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const random = new Random('meadow');

/** Metres. The ground rolls a little, and rises behind. */
export function groundAt(x: number, z: number): number {
  const far = THREE.MathUtils.smoothstep(-z, 4, 45);
  return far * (1.6 + 1.1 * Math.sin(x / 11 + 1) + 0.5 * Math.sin(x / 5 - z / 9));
}

/** Colours a shape from its foot to its top. Its normals point up, so a field is lit as a surface. */
function dyed(shape: THREE.BufferGeometry, foot: string, top = foot): THREE.BufferGeometry {
  const { position, normal } = shape.attributes;
  const colors = Array.from({ length: position.count }, (_, vertex) => {
    normal.setXYZ(vertex, 0, 1, 0);
    const share = Math.min(1, position.getY(vertex) ** 2);
    return new THREE.Color(foot).lerp(new THREE.Color(top), share).toArray();
  });
  return shape.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
}

/** A metre tall, facing +z. It needs a few rows of vertices to curve by. */
function blade(width: number, droop: number): THREE.BufferGeometry {
  const shape = new THREE.PlaneGeometry(width, 1, 1, 4).translate(0, 0.5, 0);
  const { position } = shape.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const y = position.getY(vertex);
    position.setX(vertex, position.getX(vertex) * (1 - 0.92 * y ** 3) + droop * y * y);
  }
  return shape;
}

/** Scatters copies over what the camera sees: thick and fine nearby, thin and coarse far off. */
function sow(
  shape: THREE.BufferGeometry,
  count: number,
  far: number,
  height: number,
): THREE.InstancedMesh {
  const material = new THREE.MeshLambertMaterial({ vertexColors: true });
  const mesh = new THREE.InstancedMesh(shape, material, count);
  const copy = new THREE.Object3D();
  const [green, straw] = [new THREE.Color('#c4e6a8'), new THREE.Color('#fff2c4')];
  for (let index = 0; index < count; index++) {
    const away = 3 + far * random.next() ** 1.9;
    const [x, z] = [random.between(-0.8, 0.8) * (away + 1.5), 9 - away];
    const patch = 0.5 + 0.25 * (Math.sin(x / 1.9 + Math.sin(z / 2.3)) + Math.sin(z / 1.3 + x / 4));
    const tall = height * random.between(0.65, 1.1) * (0.85 + 0.3 * patch);
    const wide = far > 30 ? 0.7 + away / 11 : 1;
    copy.position.set(x, groundAt(x, z), z);
    copy.rotation.y = random.between(-0.8, 0.8);
    copy.scale.set(wide * (random.chance(0.5) ? 1 : 0.7), tall, wide);
    copy.updateMatrix();
    mesh.setMatrixAt(index, copy.matrix);
    mesh.setColorAt(index, green.clone().lerp(straw, 0.6 * patch + 0.4 * random.next()));
  }
  return Object.assign(mesh, { receiveShadow: true });
}

export function sowGrass(count: number): THREE.InstancedMesh {
  return sow(dyed(blade(0.026, -0.05), '#2c5226', '#dbe39a'), count, 52, 0.72);
}

export function sowFlowers(count: number, color: string, size: number): THREE.InstancedMesh {
  const head = new THREE.SphereGeometry(size, 6, 3).scale(1, 0.65, 1).translate(0, 1, 0);
  const shape = mergeGeometries([dyed(blade(0.012, 0), '#2c5226', '#7c9a48'), dyed(head, color)]);
  return sow(shape, count, 22, 0.9);
}

export function layGround(): THREE.Mesh {
  const shape = new THREE.PlaneGeometry(130, 70, 65, 35).rotateX(-Math.PI / 2).translate(0, 0, -22);
  const { position } = shape.attributes;
  for (let vertex = 0; vertex < position.count; vertex++)
    position.setY(vertex, groundAt(position.getX(vertex), position.getZ(vertex)));
  return new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color: '#2f5226' }));
}

/** A line of poplars along the far rise. */
export function plantTrees(): THREE.InstancedMesh {
  const outline = [0, 0.012, 0.014, 0.075, 0.105, 0.11, 0.1, 0.085, 0.06, 0.035, 0].map(
    (radius, ring) => new THREE.Vector2(radius, Math.max(0, ring - 0.8) / 9.2),
  );
  const places = [-24, -21.5, -19.6, -16.4, 9, 11.4, 14.6, 16.5, 19.8, 27];
  const material = new THREE.MeshLambertMaterial({ color: '#4d7040' });
  const mesh = new THREE.InstancedMesh(
    new THREE.LatheGeometry(outline, 12),
    material,
    places.length,
  );
  places.forEach((x, index) => {
    const [z, height] = [random.between(-40, -34), random.between(5, 7.5)];
    const matrix = new THREE.Matrix4().makeScale(height, height, height);
    mesh.setMatrixAt(index, matrix.setPosition(x, groundAt(x, z) - 0.2, z));
  });
  return mesh;
}
