import { Box3, BufferAttribute, BufferGeometry, InstancedMesh, Matrix4, Mesh } from 'three';
import { Sphere, Vector3, type Intersection, type Material, type Raycaster } from 'three';
import type { Poses } from '../../../motion/poses.js';
import type { Binding } from './binding.js';

/** Every copy of one mesh. Only the GPU moves its vertices, so bounds and rays work them out again. */
export class PosedMesh extends InstancedMesh {
  readonly #bones: Binding['bones'];
  readonly #poses: () => Poses;
  /** For each bone: how far from its joint, in that joint's space, its vertices lie. */
  #radii: Float64Array | undefined;

  constructor(
    binding: Binding,
    material: Material | Material[],
    count: number,
    poses: () => Poses,
  ) {
    super(binding.geometry, material, count);
    this.#bones = binding.bones;
    this.#poses = poses;
    // Finding bounds in every frame would cost more than culling saves. This sphere only sorts it.
    this.frustumCulled = false;
    this.boundingSphere = new Sphere(new Vector3(), Infinity);
  }

  override computeBoundingBox(): void {
    const box = (this.boundingBox = new Box3());
    for (let copy = 0; copy < this.count; copy++) box.union(this.#boundsOf(copy));
  }

  override computeBoundingSphere(): void {
    this.computeBoundingBox();
    this.boundingSphere = this.boundingBox?.getBoundingSphere(new Sphere()) ?? null;
  }

  /** A hit's `instanceId` is its copy. Morph targets do not count. */
  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    const ray = raycaster.ray.clone().applyMatrix4(this.matrixWorld.clone().invert());
    for (let copy = 0; copy < this.count; copy++) {
      if (!ray.intersectsBox(this.#boundsOf(copy))) continue;
      const [mesh, own] = [new Mesh(this.#posed(copy), this.material), [] as Intersection[]];
      mesh.matrixWorld = this.matrixWorld;
      mesh.raycast(raycaster, own);
      for (const hit of own) hits.push({ ...hit, object: this, instanceId: copy });
    }
  }

  /** Calls `visit` for each bone of each vertex. */
  #forEachWeight(visit: (vertex: number, bone: number, weight: number, at: Vector3) => void): void {
    const { position, astirBone, astirWeight } = this.geometry.attributes;
    const at = new Vector3();
    for (let vertex = 0; vertex < position.count; vertex++) {
      for (let slot = 0; slot < 4; slot++) {
        const weight = astirWeight.getComponent(vertex, slot);
        if (!weight) continue;
        const bone = astirBone.getComponent(vertex, slot);
        visit(
          vertex,
          bone,
          weight,
          at.fromBufferAttribute(position, vertex).applyMatrix4(this.#bones[bone].bind),
        );
      }
    }
  }

  #jointOf(copy: number, bone: number, into: Matrix4): Matrix4 {
    const { matrices, joints } = this.#poses();
    return into.fromArray(matrices, (copy * joints.length + this.#bones[bone].joint) * 16);
  }

  #boundsOf(copy: number): Box3 {
    const radii = (this.#radii ??= this.#measure());
    const [box, part, sphere, matrix] = [new Box3(), new Box3(), new Sphere(), new Matrix4()];
    radii.forEach((radius, bone) => {
      if (radius < 0) return;
      sphere.makeEmpty().radius = radius;
      box.union(sphere.applyMatrix4(this.#jointOf(copy, bone, matrix)).getBoundingBox(part));
    });
    return box;
  }

  #measure(): Float64Array {
    const radii = new Float64Array(this.#bones.length).fill(-1);
    this.#forEachWeight((_, bone, __, at) => (radii[bone] = Math.max(radii[bone], at.length())));
    return radii;
  }

  #posed(copy: number): BufferGeometry {
    const { index, attributes, groups, drawRange } = this.geometry;
    const matrices = this.#bones.map((_, bone) => this.#jointOf(copy, bone, new Matrix4()));
    const places = new Float32Array(attributes.position.count * 3);
    this.#forEachWeight((vertex, bone, weight, at) => {
      at.applyMatrix4(matrices[bone]);
      for (let axis = 0; axis < 3; axis++)
        places[vertex * 3 + axis] += at.getComponent(axis) * weight;
    });
    const posed = Object.assign(new BufferGeometry(), { index, groups, drawRange });
    if ('uv' in attributes) posed.setAttribute('uv', attributes.uv);
    return posed.setAttribute('position', new BufferAttribute(places, 3));
  }
}
