import {
  BufferAttribute,
  Group,
  InstancedMesh,
  Matrix4,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type Material,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import type { Poses } from '../../../motion/poses.js';
import { BoneTexture, skinnedByTexture } from './bone-texture.js';
import type { PoseSource } from './drive.js';
import { findObjects } from './find-objects.js';
import { isMesh, rootOf, type Loaded } from './loaded.js';

/** The nearest joint that an object is, or hangs from, and the way from there down to the object. */
function anchorOf(
  object: Object3D,
  joints: ReadonlyMap<Object3D | undefined, number>,
): [number, Matrix4] {
  const offset = new Matrix4();
  for (let at: Object3D | null = object; at; at = at.parent) {
    const joint = joints.get(at);
    if (joint !== undefined) return [joint, offset];
    offset.premultiply(new Matrix4().compose(at.position, at.quaternion, at.scale));
  }
  return [0, new Matrix4()];
}

/** An inverse bind matrix for each of a mesh's bones. A rigid mesh has one bone: its own node. */
function bindsOf(mesh: Mesh, joints: ReadonlyMap<Object3D | undefined, number>): Float32Array {
  const { skeleton, bindMatrix } = mesh as Partial<SkinnedMesh>;
  const binds = (skeleton?.bones ?? [mesh]).map((bone, index) => {
    const [joint, bind] = anchorOf(bone, joints);
    if (skeleton && bindMatrix) bind.multiply(skeleton.boneInverses[index]).multiply(bindMatrix);
    return bind.elements.with(3, joint);
  });
  return Float32Array.from(binds.flat());
}

/** Every copy of a model in one draw call for each of its meshes. It updates itself at each render. */
export class InstancedModel extends Group {
  /** One for each mesh of the model. Use `setColorAt` to tint a copy. */
  readonly meshes: InstancedMesh[] = [];
  readonly #source: PoseSource;
  readonly #poses: BoneTexture;
  readonly #owned: { dispose(): void }[] = [];
  /** For each mesh, the skeleton's index of each of its morph targets. */
  readonly #morphs: number[][] = [];

  /** @internal */
  constructor(root: Object3D, source: PoseSource) {
    super();
    const poses = source.poses();
    this.#source = source;
    this.#poses = new BoneTexture(poses.matrices);
    this.#owned.push(this.#poses.texture);
    const joints = new Map(findObjects(root, poses).map((object, joint) => [object, joint]));
    root.traverseVisible((object) => {
      if (isMesh(object)) this.#addMesh(object, joints, poses);
    });
  }

  /** The renderer calls this once before it draws anything, shadows included. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (!this.visible || (this.#source as { disposed?: boolean }).disposed) return;
    const { matrices, morphs = [], weights } = this.#source.poses();
    this.#poses.update(matrices);
    this.meshes.forEach((mesh, at) => {
      const own = this.#morphs[at];
      for (let copy = 0; weights && own.length && copy < mesh.count; copy++) {
        mesh.setMorphAt(copy, {
          morphTargetInfluences: own.map((morph) => weights[copy * morphs.length + morph]),
        } as Mesh);
      }
      if (mesh.morphTexture) mesh.morphTexture.needsUpdate = true;
    });
  }

  /** Frees what it made on the GPU. The loaded model's textures stay. */
  override dispose(): void {
    for (const owned of this.#owned.splice(0)) owned.dispose();
    this.removeFromParent().clear().visible = false;
  }

  #addMesh(original: Mesh, joints: ReadonlyMap<Object3D | undefined, number>, poses: Poses): void {
    const binds = new BoneTexture(bindsOf(original, joints)).texture;
    const skinned = <M extends Material>(material: M): M => {
      const copy = skinnedByTexture(material, this.#poses.texture, binds, poses.joints.length);
      this.#owned.push(copy);
      return copy;
    };
    const [joint] = anchorOf(original, joints);
    const morphs = [...(poses.morphs ?? []).entries()].flatMap(([index, morph]) =>
      morph.joint === joint ? [index] : [],
    );
    const geometry = original.geometry.clone();
    const { position, skinIndex, skinWeight } = geometry.attributes;
    const isSkinned = 'skeleton' in original;
    const rigid = (first: number): BufferAttribute =>
      new BufferAttribute(
        new Uint8Array(position.count * 4).map((_, at) => (at % 4 ? 0 : first)),
        4,
      );
    geometry
      .setAttribute('astirBone', isSkinned ? skinIndex : rigid(0))
      .setAttribute('astirWeight', isSkinned ? skinWeight : rigid(1));
    geometry.deleteAttribute('skinIndex').deleteAttribute('skinWeight');
    const shaped = poses.weights && original.morphTargetInfluences?.length === morphs.length;
    if (!shaped) geometry.morphAttributes = {};

    const { material } = original;
    const count = poses.matrices.length / 16 / poses.joints.length;
    const mesh = new InstancedMesh(
      geometry,
      Array.isArray(material) ? material.map(skinned) : skinned(material),
      count,
    );
    mesh.customDepthMaterial = skinned(new MeshDepthMaterial());
    mesh.customDistanceMaterial = skinned(new MeshDistanceMaterial());
    // Its copies may be anywhere, and only the texture knows where.
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = true;
    this.#owned.push(binds, geometry, mesh);
    this.#morphs.push(shaped ? morphs : []);
    this.meshes.push(mesh);
    this.add(mesh);
  }
}

/** Draws every copy of a troupe from one bone texture. Add the result to a scene. */
export function instancedModel(loaded: Loaded, source: PoseSource): InstancedModel {
  return new InstancedModel(rootOf(loaded), source);
}
