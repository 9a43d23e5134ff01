import { Matrix4, Vector3, type InstancedMesh } from 'three';
import type { BendAnchor } from '../../../ambient/options.js';

/**
 * Writes, for each instance, its anchor in the mesh's own space and its height in the world. The
 * foot is the lowest of its box, under its origin, and the hook the highest, however the model is
 * centred and whichever of its axes the instance turns up.
 */
export function measureStems(mesh: InstancedMesh, anchor: BendAnchor, out: Float32Array): void {
  const { geometry, matrixWorld } = mesh;
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  const centre = geometry.boundingBox?.getCenter(new Vector3()) ?? new Vector3();
  const size = geometry.boundingBox?.getSize(new Vector3()) ?? new Vector3();
  const toMesh = matrixWorld.clone().invert();
  const [matrix, home, middle] = [new Matrix4(), new Vector3(), new Vector3()];
  const side = { foot: -0.5, hook: 0.5, none: 0 }[anchor];
  for (let index = 0; index < out.length / 4; index++) {
    mesh.getMatrixAt(index, matrix);
    const { elements } = matrix.premultiply(matrixWorld);
    const height =
      Math.abs(elements[1]) * size.x +
      Math.abs(elements[5]) * size.y +
      Math.abs(elements[9]) * size.z;
    home.setFromMatrixPosition(matrix).y =
      middle.copy(centre).applyMatrix4(matrix).y + side * height;
    home.applyMatrix4(toMesh).toArray(out, 4 * index);
    out[4 * index + 3] = height;
  }
}

/** The anchors as x, y, z in the world, and the mean height. */
export function stemsInWorld(mesh: InstancedMesh, stems: Float32Array): [Float32Array, number] {
  const count = stems.length / 4;
  const places = new Float32Array(3 * count);
  const place = new Vector3();
  let heights = 0;
  for (let index = 0; index < count; index++) {
    place
      .fromArray(stems, 4 * index)
      .applyMatrix4(mesh.matrixWorld)
      .toArray(places, 3 * index);
    heights += stems[4 * index + 3];
  }
  return [places, heights / count || 0];
}
