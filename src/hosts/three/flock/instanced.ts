import { DoubleSide, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh } from 'three';
import { MeshBasicMaterial, MeshDistanceMaterial, Sphere } from 'three';
import type { BufferAttribute, BufferGeometry, Material } from 'three';
import { AstirError, quote } from '../../../core/error.js';
import { parseInstanced, strokeOf } from '../../../core/draw/stroke.js';
import type { FigureSource, InstancedOptions, Stroke } from '../../../core/draw/stroke.js';
import { createDepthMaterial, hasChunk, requireWebGL } from '../renderer.js';
import { creatureGeometry } from './creatures.js';
import { enclose, writeMatrices } from './matrices.js';
import { addSwing, followSwing, PHASE } from './stroke.js';

function dynamic(count: number, each: number): InstancedBufferAttribute {
  return new InstancedBufferAttribute(new Float32Array(count * each), each).setUsage(
    DynamicDrawUsage,
  );
}

/** Uploads only the part that is in use. */
function upload(attribute: BufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, Math.max(1, count) * attribute.itemSize);
  attribute.needsUpdate = true;
}

/** What a flock is drawn with. The geometry is its own. */
interface Dress {
  readonly geometry: BufferGeometry;
  readonly material: Material | Material[];
  readonly ownsMaterial: boolean;
  readonly size: number;
  readonly stroke: Stroke;
}

/** One draw call for a whole flock. It refills its buffers whenever the scene is rendered. */
export class InstancedFlock<M extends Material | Material[] = Material> extends InstancedMesh<
  BufferGeometry,
  M
> {
  readonly #source: FigureSource;
  readonly #dress: Dress;
  readonly #owned: Material[];
  /** In the model's units: the furthest that the stroke moves a vertex. */
  readonly #swing: number = 0;

  /** @internal */
  constructor(source: FigureSource, dress: Dress) {
    const { geometry, material, stroke } = dress;
    super(geometry, material as M, 0);
    this.#source = source;
    this.#dress = dress;
    this.#owned = dress.ownsMaterial ? [material].flat() : [];
    // three leaves an instanced mesh with no weights, and then cannot draw a model with morph targets.
    const [targets] = Object.values(geometry.morphAttributes).concat([[]]);
    if (targets.length) this.morphTargetInfluences = targets.map(() => 0);
    if (stroke !== 'none') {
      this.#swing = addSwing(geometry, stroke);
      for (const each of [material].flat()) followSwing(each);
      this.customDepthMaterial = followSwing(createDepthMaterial());
      this.customDistanceMaterial = followSwing(new MeshDistanceMaterial());
      this.#owned.push(this.customDepthMaterial, this.customDistanceMaterial);
      this.onBeforeRender = (renderer): void =>
        requireWebGL(renderer, `the stroke "${stroke}"`, "give instanced { stroke: 'none' }");
    }
    this.#allocate(1);
    this.#refill();
  }

  /** The renderer calls this before it uploads buffers; `onBeforeRender` comes a frame too late. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.visible && !(this.#source as { disposed?: boolean }).disposed) this.#refill();
    super.updateMatrixWorld(force);
  }

  /** The renderer asks for this in every frame, and three's own way costs more than a step. */
  override computeBoundingSphere(): void {
    if (!this.geometry.boundingSphere) this.geometry.computeBoundingSphere();
    const { center, radius } = this.geometry.boundingSphere ?? new Sphere();
    const reach = center.length() + radius + this.#swing;
    this.boundingSphere = enclose(this.instanceMatrix.array, this.count, reach);
  }

  /** Another mesh of the same flock, which shares this one's material. */
  override clone(recursive?: boolean): this {
    const { geometry, material } = this;
    const dress = { ...this.#dress, geometry: geometry.clone(), material, ownsMaterial: false };
    const twin = new InstancedFlock<M>(this.#source, dress) as this;
    twin.copy(this, recursive).geometry = dress.geometry;
    twin.geometry.setAttribute(PHASE, dynamic(twin.instanceMatrix.count, 1));
    twin.#refill();
    return twin;
  }

  /** Frees its buffers, and the materials that it made itself. */
  override dispose(): this {
    this.#freeBuffers();
    for (const material of this.#owned) material.dispose();
    return this;
  }

  #freeBuffers(): void {
    super.dispose();
    this.geometry.dispose();
  }

  /** A buffer cannot grow, so each is replaced. Colours that were set stay. */
  #allocate(capacity: number): void {
    const colors = this.instanceColor;
    this.#freeBuffers();
    this.instanceMatrix = dynamic(capacity, 16);
    this.geometry.setAttribute(PHASE, dynamic(capacity, 1));
    if (!colors) return;
    this.instanceColor = dynamic(Math.max(capacity, colors.count), 3).setUsage(colors.usage);
    this.instanceColor.array.fill(1).set(colors.array);
  }

  #refill(): void {
    const figures = this.#source.figures();
    if (figures.count > this.instanceMatrix.count) this.#allocate(figures.scale.length);
    if (!this.geometry.hasAttribute(PHASE))
      this.geometry.setAttribute(PHASE, dynamic(this.instanceMatrix.count, 1));
    const phases = this.geometry.getAttribute(PHASE) as BufferAttribute;
    phases.array.set(figures.phase.subarray(0, figures.count));
    writeMatrices(figures, this.#dress.size, this.instanceMatrix.array as Float32Array);
    this.count = figures.count;
    this.boundingSphere = this.boundingBox = null;
    for (const attribute of [this.instanceMatrix, phases]) upload(attribute, figures.count);
  }
}

function checkDress(geometry: unknown, materials: readonly unknown[]): void {
  const refuse = (name: string, found: unknown, expected: string): never => {
    const reason = `found ${quote(found)}, expected ${expected}`;
    throw new AstirError('invalid-call', reason, { path: [name] });
  };
  const { isBufferGeometry, attributes } = Object(geometry) as Partial<BufferGeometry>;
  if (geometry !== undefined && !(isBufferGeometry && attributes?.position))
    refuse('geometry', geometry, "a BufferGeometry with positions, such as a mesh's geometry");
  for (const material of materials) {
    if (!(Object(material) as Partial<Material>).isMaterial)
      refuse('material', material, 'a three.js material. Options come fourth');
  }
}

/**
 * Draws a flock as one instanced mesh. A model faces +z with +y up; with none, the flock's own look
 * is drawn. `stroke` makes a built-in material beat wings along x, or a tail along z. Shaders of
 * your own can read the attribute `boidPhase`.
 *
 * @example
 * scene.add(instanced(birds, geometry, material, { stroke: 'wings' }));
 */
export function instanced<M extends Material | Material[] = Material>(
  source: FigureSource,
  geometry?: BufferGeometry,
  material?: M,
  options: InstancedOptions = {},
): InstancedFlock<M> {
  const given = parseInstanced(source, options);
  const materials: Material[] = [material ?? []].flat();
  checkDress(geometry ?? undefined, materials);
  const { look } = source;
  const canBend = materials.every((each) => hasChunk(each, 'begin_vertex'));
  const {
    size = geometry ? 1 : (look?.size ?? 1),
    stroke = geometry || !canBend ? 'none' : strokeOf(look),
  } = given;
  if (stroke !== 'none' && !canBend) {
    const reason = `this shader has no #include <begin_vertex> to bend. It can read ${PHASE} instead`;
    throw new AstirError('unsupported', reason, { path: ['stroke'] });
  }
  return new InstancedFlock(source, {
    geometry: geometry?.clone() ?? creatureGeometry(strokeOf(look)),
    material:
      material ?? new MeshBasicMaterial({ color: look?.color ?? 'white', side: DoubleSide }),
    ownsMaterial: !material,
    size,
    stroke,
  });
}
