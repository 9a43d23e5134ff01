import { DoubleSide, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh } from 'three';
import { MeshBasicMaterial, type BufferGeometry, type Material } from 'three';
import { parseInstanced, strokeOf } from '../../../core/stroke.js';
import type { FigureSource, InstancedOptions } from '../../../core/stroke.js';
import { addStroke, creatureGeometry, PHASE } from './creatures.js';
import { writeMatrices } from './matrices.js';

function dynamic(count: number, each: number): InstancedBufferAttribute {
  return new InstancedBufferAttribute(new Float32Array(count * each), each).setUsage(
    DynamicDrawUsage,
  );
}

/** One draw call for a whole flock. It refills its buffers whenever the scene is rendered. */
export class InstancedFlock extends InstancedMesh<BufferGeometry, Material> {
  readonly #source: FigureSource;
  readonly #size: number;
  readonly #ownsMaterial: boolean;

  /** @internal */
  constructor(
    source: FigureSource,
    geometry: BufferGeometry,
    material: Material,
    size: number,
    ownsMaterial: boolean,
  ) {
    super(geometry, material, 0);
    this.#source = source;
    this.#size = size;
    this.#ownsMaterial = ownsMaterial;
    // A bounding sphere would cost a second pass over every boid.
    this.frustumCulled = false;
    this.#refill();
  }

  /** The renderer calls this before it uploads buffers; `onBeforeRender` comes a frame too late. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.visible) this.#refill();
    super.updateMatrixWorld(force);
  }

  /** Frees its buffers, and its material if it made that itself. */
  override dispose(): void {
    this.#freeBuffers();
    if (this.#ownsMaterial) this.material.dispose();
  }

  #freeBuffers(): void {
    super.dispose();
    this.geometry.dispose();
  }

  #refill(): void {
    const figures = this.#source.figures();
    if (figures.count > this.instanceMatrix.count || !this.geometry.hasAttribute(PHASE)) {
      this.#freeBuffers();
      this.instanceMatrix = dynamic(Math.max(1, figures.scale.length), 16);
      this.geometry.setAttribute(PHASE, dynamic(this.instanceMatrix.count, 1));
    }
    const phases = this.geometry.getAttribute(PHASE);
    phases.array.set(figures.phase.subarray(0, figures.count));
    writeMatrices(figures, this.#size, this.instanceMatrix.array as Float32Array);
    this.count = figures.count;
    this.boundingSphere = this.boundingBox = null;
    this.instanceMatrix.needsUpdate = phases.needsUpdate = true;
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
export function instanced(
  source: FigureSource,
  geometry?: BufferGeometry,
  material?: Material,
  options: InstancedOptions = {},
): InstancedFlock {
  const given = parseInstanced(source, options);
  const { look } = source;
  const { size = geometry ? 1 : (look?.size ?? 1), stroke = geometry ? 'none' : strokeOf(look) } =
    given;
  const model = geometry?.clone() ?? creatureGeometry(strokeOf(look));
  const skin =
    material ?? new MeshBasicMaterial({ color: look?.color ?? 'white', side: DoubleSide });
  addStroke(skin, model, stroke);
  return new InstancedFlock(source, model, skin, size, !material);
}
