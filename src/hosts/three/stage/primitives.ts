import * as THREE from 'three';
import type { Shape } from '../../../core/draw/drawing.js';
import type { Point } from '../../../core/options/schema.js';
import type { Palette } from '../../../scene/looks/canvas/palette.js';

const UP = new THREE.Vector3(0, 1, 0);
const PLAIN = '#d8cfc4';

export const vectorOf = ([x, y, z = 0]: Point): THREE.Vector3 => new THREE.Vector3(x, y, z);

/** Copies of one unit shape, refilled each frame. */
class Pool {
  readonly #parent: THREE.Object3D;
  #mesh: THREE.InstancedMesh;

  constructor(parent: THREE.Object3D, geometry: THREE.BufferGeometry) {
    this.#parent = parent;
    this.#mesh = this.#allocate(geometry, new THREE.MeshStandardMaterial({ roughness: 0.85 }), 16);
  }

  clear(): void {
    this.#mesh.count = 0;
  }

  add(matrix: THREE.Matrix4, color: THREE.Color): void {
    const old = this.#mesh;
    if (old.count === old.instanceMatrix.count) {
      this.#mesh = this.#allocate(old.geometry, old.material, old.count * 2);
      this.#mesh.instanceMatrix.array.set(old.instanceMatrix.array);
      this.#mesh.instanceColor?.array.set(old.instanceColor?.array ?? []);
      this.#mesh.count = old.count;
      old.removeFromParent().dispose();
    }
    const mesh = this.#mesh;
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count++, color);
    for (const buffer of [mesh.instanceMatrix, mesh.instanceColor])
      if (buffer) buffer.needsUpdate = true;
  }

  #allocate(
    geometry: THREE.BufferGeometry,
    material: THREE.Material | THREE.Material[],
    capacity: number,
  ): THREE.InstancedMesh {
    const mesh = new THREE.InstancedMesh(geometry, material, capacity);
    mesh.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(capacity * 3), 3);
    for (const buffer of [mesh.instanceMatrix, mesh.instanceColor])
      buffer.setUsage(THREE.DynamicDrawUsage);
    this.#parent.add(
      Object.assign(mesh, {
        count: 0,
        frustumCulled: false,
        castShadow: true,
        receiveShadow: true,
      }),
    );
    return mesh;
  }
}

/** Draws shapes as lit solids. Call `begin`, `addShape` for each, then `finish`. */
export class Primitives extends THREE.Group {
  readonly #palette: Palette;
  readonly #spheres = new Pool(this, new THREE.SphereGeometry(1, 56, 40));
  readonly #boxes = new Pool(this, new THREE.BoxGeometry());
  readonly #cylinders = new Pool(this, new THREE.CylinderGeometry(1, 1, 1, 40));
  readonly #faces = new THREE.Mesh(
    undefined,
    new THREE.MeshStandardMaterial({
      vertexColors: true,
      flatShading: true,
      side: THREE.DoubleSide,
      roughness: 1,
    }),
  );
  readonly #lines = new THREE.LineSegments(
    undefined,
    new THREE.LineBasicMaterial({ vertexColors: true }),
  );
  /** Position and colour for each corner of a triangle or end of a line. */
  #corners = { faces: [] as number[], lines: [] as number[] };

  constructor(palette: Palette) {
    super();
    this.#palette = palette;
    this.#faces.receiveShadow = true;
    this.add(this.#faces, this.#lines);
  }

  colorOf(css: string): THREE.Color {
    const [red, green, blue] = this.#palette.channelsOf(css);
    return new THREE.Color().setRGB(red / 255, green / 255, blue / 255, THREE.SRGBColorSpace);
  }

  begin(): void {
    for (const pool of [this.#spheres, this.#boxes, this.#cylinders]) pool.clear();
    this.#corners = { faces: [], lines: [] };
  }

  addShape(shape: Shape): void {
    const color = this.colorOf(shape.fill ?? shape.stroke ?? PLAIN);
    const put = (pool: Pool, at: Point, size: Point, turn = new THREE.Quaternion()): void =>
      pool.add(new THREE.Matrix4().compose(vectorOf(at), turn, vectorOf(size)), color);
    const ball = (at: Point, radius: number): void =>
      put(this.#spheres, at, [radius, radius, radius]);
    if (shape.type === 'sphere') ball(shape.at, shape.radius);
    else if (shape.type === 'box') put(this.#boxes, shape.at, shape.size);
    else if (shape.type === 'cylinder')
      put(this.#cylinders, shape.at, [shape.radius, shape.height, shape.radius]);
    else if (shape.type === 'capsule') {
      const { from, to, radius } = shape;
      const along = vectorOf(to).sub(vectorOf(from));
      const middle = vectorOf(from).addScaledVector(along, 0.5).toArray();
      const size = [radius, along.length() || radius, radius] as const;
      put(
        this.#cylinders,
        middle,
        size,
        new THREE.Quaternion().setFromUnitVectors(UP, along.normalize()),
      );
      for (const end of [from, to]) ball(end, radius);
    } else if (shape.type !== 'text') {
      this.#addOutline(shape.points, shape.type === 'polygon', shape.fill !== undefined, color);
    }
  }

  finish(): void {
    for (const [object, corners] of [
      [this.#faces, this.#corners.faces],
      [this.#lines, this.#corners.lines],
    ] as const) {
      object.visible = corners.length > 0;
      if (!object.visible) continue;
      const buffer = new THREE.InterleavedBuffer(Float32Array.from(corners), 6);
      object.geometry.dispose();
      object.geometry = new THREE.BufferGeometry()
        .setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 0))
        .setAttribute('color', new THREE.InterleavedBufferAttribute(buffer, 3, 3));
    }
  }

  /** A filled polygon is taken to be convex. */
  #addOutline(
    points: readonly Point[],
    closed: boolean,
    filled: boolean,
    color: THREE.Color,
  ): void {
    const corner = (index: number): number[] => [
      ...vectorOf(points[index % points.length]),
      ...color,
    ];
    for (let index = 1; index < points.length + Number(closed); index++) {
      if (!closed || !filled) this.#corners.lines.push(...corner(index - 1), ...corner(index));
      else if (index < points.length - 1)
        this.#corners.faces.push(...corner(0), ...corner(index), ...corner(index + 1));
    }
  }
}
