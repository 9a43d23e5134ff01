import { Group, MeshDistanceMaterial } from 'three';
import type { InstancedMesh, Material, Mesh, Object3D } from 'three';
import { AstirError, quote } from '../../../core/error.js';
import type { Poses } from '../../../motion/poses.js';
import { createDepthMaterial, hasChunk } from '../renderer.js';
import { bindingOf, type Binding } from './binding.js';
import { BoneTexture, skinnedByTexture } from './bone-texture.js';
import { copiesIn, firstPoses, type PoseSource } from './drive.js';
import { findObjects } from './find-objects.js';
import { isMesh, rootOf, type Loaded } from './loaded.js';
import { PosedMesh } from './posed-mesh.js';
import { restOf } from './rest.js';

/** Every copy of a model in one draw call for each of its meshes. It updates itself at each render. */
export class InstancedModel extends Group {
  /** One for each mesh of the model. Use `setColorAt` to tint a copy. */
  readonly meshes: InstancedMesh[] = [];
  readonly #root: Object3D;
  readonly #source: PoseSource;
  readonly #texture: BoneTexture;
  readonly #owned: { dispose(): void }[] = [];
  /** For each mesh, the skeleton's index of each of its morph targets. */
  readonly #morphs: number[][] = [];
  #poses: Poses;

  /** @internal */
  constructor(root: Object3D, source: PoseSource) {
    super();
    this.#root = root;
    this.#source = source;
    this.#poses = firstPoses(source);
    this.#texture = new BoneTexture(this.#poses.matrices);
    this.#owned.push(this.#texture.texture);
    const joints = new Map(findObjects(root, this.#poses).map((object, joint) => [object, joint]));
    // The model itself is often hidden, so that only its copies show.
    const visit = (object: Object3D): void => {
      if (isMesh(object)) this.#addMesh(object, bindingOf(object, root, joints));
      object.children.filter(({ visible }) => visible).forEach(visit);
    };
    visit(root);
  }

  /** The renderer calls this once before it draws anything, shadows included. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (!this.visible || (this.#source as { disposed?: boolean }).disposed) return;
    const { matrices, morphs = [], weights } = (this.#poses = this.#source.poses());
    this.#texture.update(matrices);
    this.meshes.forEach((mesh, at) => {
      const own = this.#morphs[at];
      for (let copy = 0; weights && own.length && copy < mesh.count; copy++) {
        mesh.setMorphAt(copy, {
          morphTargetInfluences: own.map((morph) => weights[copy * morphs.length + morph]),
        } as Mesh);
      }
      if (mesh.morphTexture) mesh.morphTexture.needsUpdate = true;
      mesh.boundingBox = null;
    });
  }

  /** The same copies once more, with meshes and materials made afresh from the model. */
  override clone(): this {
    return new InstancedModel(this.#root, this.#source).copy(this, false) as this;
  }

  /** Frees what it made on the GPU, and leaves its parent. The loaded model's textures stay. */
  override dispose(): void {
    for (const owned of this.#owned.splice(0)) owned.dispose();
    this.removeFromParent().clear().visible = false;
  }

  #addMesh(original: Mesh, binding: Binding): void {
    const { joints, morphs = [], weights } = this.#poses;
    const { geometry, bones } = binding;
    const binds = new BoneTexture(
      Float32Array.from(bones.flatMap(({ joint, bind }) => bind.elements.with(3, joint))),
    ).texture;
    const skinned = <M extends Material>(material: M): M => {
      if (!hasChunk(material, 'skinning_vertex')) {
        const reason = `the shader of the mesh ${quote(original.name)} has no #include <skinning_vertex> to pose it with`;
        throw new AstirError('unsupported', reason);
      }
      const copy = skinnedByTexture(material, this.#texture.texture, binds, joints.length);
      this.#owned.push(copy);
      return copy;
    };
    const { material, name, renderOrder } = original;
    const mesh = new PosedMesh(
      binding,
      Array.isArray(material) ? material.map(skinned) : skinned(material),
      copiesIn(this.#poses),
      () => this.#poses,
    );
    Object.assign(mesh, { name, renderOrder, castShadow: true, receiveShadow: true });
    mesh.layers.mask = original.layers.mask;
    mesh.customDepthMaterial = skinned(createDepthMaterial());
    mesh.customDistanceMaterial = skinned(new MeshDistanceMaterial());

    const own = [...morphs.keys()].filter((morph) => morphs[morph].joint === binding.joint);
    const resting = restOf(original).weights;
    const isPosed = weights !== undefined && resting.length === own.length;
    if (isPosed || resting.some(Boolean)) mesh.morphTargetInfluences = [...resting];
    else geometry.morphAttributes = {};
    this.#morphs.push(isPosed ? own : []);
    this.#owned.push(binds, geometry, mesh);
    this.meshes.push(mesh);
    this.add(mesh);
  }
}

/** Draws every copy of a troupe from one bone texture. Add the result to a scene. */
export function instancedModel(loaded: Loaded, source: PoseSource): InstancedModel {
  return new InstancedModel(rootOf(loaded), source);
}
