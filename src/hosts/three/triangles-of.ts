import { Matrix4, Vector3, type InstancedMesh, type Mesh, type Object3D } from 'three';

/** The world matrix of a mesh, or of each copy of an instanced one. */
function matricesOf(mesh: Mesh | InstancedMesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, copy) =>
    new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * copy).premultiply(mesh.matrixWorld),
  );
}

/**
 * The triangles of every mesh in an object, visible or not, in world space.
 *
 * @example
 * const mesh = await createNavMesh(trianglesOf(gltf.scene));
 */
export function trianglesOf(level: Object3D): { positions: Float64Array } {
  const positions: number[] = [];
  const vertex = new Vector3();
  level.updateWorldMatrix(true, true);
  level.traverse((object) => {
    const mesh = object as Mesh;
    const count = mesh.isMesh
      ? (mesh.geometry.index ?? mesh.geometry.attributes.position)?.count
      : 0;
    for (const matrix of count ? matricesOf(mesh) : []) {
      // A mirror turns every face inside out.
      const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
      for (let at = 0; at + 3 <= count; at += 3) {
        for (const corner of order) {
          mesh.getVertexPosition(mesh.geometry.index?.getX(at + corner) ?? at + corner, vertex);
          positions.push(...vertex.applyMatrix4(matrix));
        }
      }
    }
  });
  return { positions: Float64Array.from(positions) };
}
