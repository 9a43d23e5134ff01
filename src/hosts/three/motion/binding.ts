import { BufferAttribute, DetachedBindMode, Matrix4 } from 'three';
import type { BufferGeometry, Mesh, Object3D, SkinnedMesh } from 'three';
import { AstirError, quote } from '../../../core/error.js';

/** A mesh as the joints of a pose move it. A rigid mesh has one bone: its own node. */
export interface Binding {
  /** A copy, with the attributes `astirBone` and `astirWeight`. */
  readonly geometry: BufferGeometry;
  /** For each bone: its joint, and the matrix that takes a vertex into that joint's space. */
  readonly bones: readonly { readonly joint: number; readonly bind: Matrix4 }[];
  /** The joint that the mesh hangs from, or −1. */
  readonly joint: number;
}

type Joints = ReadonlyMap<Object3D | undefined, number>;

function localOf(object: Object3D): Matrix4 {
  if (object.matrixAutoUpdate) object.updateMatrix();
  return object.matrix;
}

/** The nearest joint that an object is or hangs from, or else −1, and the way down from there. */
function anchorOf(object: Object3D, root: Object3D, joints: Joints): [number, Matrix4] {
  const offset = new Matrix4();
  for (let at: Object3D | null = object; at && at !== root; at = at.parent) {
    const joint = joints.get(at);
    if (joint !== undefined) return [joint, offset];
    offset.premultiply(localOf(at));
  }
  return [-1, offset];
}

/** three draws a mirrored mesh with its faces the other way round; an instance has to be built so. */
export function reverseFaces(geometry: BufferGeometry): void {
  const { index, attributes } = geometry;
  const corners = Array.from({ length: (index ?? attributes.position).count }, (_, at) => {
    const opposite = at + 2 - 2 * (at % 3);
    return index ? index.getX(opposite) : opposite;
  });
  geometry.setIndex(corners);
}

export function bindingOf(mesh: Mesh, root: Object3D, joints: Joints): Binding {
  const refuse = (reason: string): never => {
    throw new AstirError('unsupported', `the mesh ${quote(mesh.name)} ${reason}`);
  };
  const { skeleton, bindMatrix, bindMode } = mesh as Partial<SkinnedMesh>;
  const [, placed] = anchorOf(mesh, root, new Map());
  if ('isInstancedMesh' in mesh) refuse('is instanced already. Draw its model with drive');
  const isAdrift = placed.elements.some(
    (value, at) => Math.abs(value - (bindMatrix ?? placed).elements[at]) > 1e-5,
  );
  if (bindMode === DetachedBindMode && isAdrift)
    refuse('is detached, and has moved from where it was bound. Use AttachedBindMode');

  const geometry = mesh.geometry.clone();
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const rigid = (first: number): BufferAttribute =>
    new BufferAttribute(
      new Uint8Array(position.count * 4).map((_, at) => (at % 4 ? 0 : first)),
      4,
    );
  geometry
    .setAttribute('astirBone', skeleton ? skinIndex : rigid(0))
    .setAttribute('astirWeight', skeleton ? skinWeight : rigid(1));
  geometry.deleteAttribute('skinIndex').deleteAttribute('skinWeight');
  if (placed.determinant() < 0) reverseFaces(geometry);

  const bones = (skeleton?.bones ?? [mesh]).map((bone, index) => {
    const [joint, bind] = anchorOf(bone, root, joints);
    if (joint < 0)
      refuse(`follows ${quote(bone.name)}, which hangs from none of the model's joints`);
    if (skeleton && bindMatrix) bind.multiply(skeleton.boneInverses[index]).multiply(bindMatrix);
    return { joint, bind };
  });
  return { geometry, bones, joint: anchorOf(mesh, root, joints)[0] };
}
