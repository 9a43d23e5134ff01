import {
  InstancedBufferAttribute,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
} from 'three';
import { MeshDistanceMaterial, type InstancedMesh, type Material } from 'three';
import type { Ambient } from '../../../ambient/ambient.js';
import { anchorOf } from '../../../ambient/bend.js';
import { createAmbient } from '../../../ambient/create.js';
import { interleavedWaves, withLength, type InstanceLayers } from '../../../ambient/instances.js';
import type { BendAnchor } from '../../../ambient/options.js';
import { checkPosable } from '../../../ambient/pose-shaders.js';
import { WAVE_WORDS } from '../../../ambient/wave.js';
import { AstirError, quote } from '../../../core/error.js';
import { watchIntensity, type CalmOptions } from '../../dom/calm.js';
import { createDepthMaterial, hasChunk } from '../renderer.js';
import { measureStems, stemsInWorld } from './stems.js';
import { BEND, STEM, SWAY, Uniforms } from './uniforms.js';
import { bendInWebGL } from './webgl.js';

export interface MeshAmbientOptions extends InstanceLayers, CalmOptions {}

/** The motion of a mesh's instances. `dispose` leaves the mesh as it was. */
export interface MeshAmbient extends Ambient {
  /**
   * Under WebGPURenderer the first frames are at rest, while three's nodes load. Await this before
   * a render that must not be.
   */
  prepare(renderer: object): Promise<void>;
}

function checkMesh(mesh: InstancedMesh): void {
  if (!(Object(mesh) as Partial<InstancedMesh>).isInstancedMesh)
    throw new AstirError('invalid-call', `found ${quote(mesh)}, expected an InstancedMesh`);
  if (mesh.geometry.hasAttribute(STEM))
    throw new AstirError('invalid-call', 'this mesh already moves: use set, or dispose first');
  if ([mesh.material].flat().every((material) => hasChunk(material, 'project_vertex'))) return;
  const reason = 'this shader has no #include <project_vertex> to bend. It can use AMBIENT_GLSL';
  throw new AstirError('unsupported', reason, { path: ['material'] });
}

/** Gives the mesh a geometry with the instances' attributes. Returns what brings them up to date. */
function addAttributes(mesh: InstancedMesh, motion: Ambient, stems: Float32Array): () => void {
  const { count } = motion;
  // One buffer for both waves, since WebGPU has room for only eight.
  const waves = new InstancedInterleavedBuffer(
    new Uint32Array(2 * WAVE_WORDS * count),
    2 * WAVE_WORDS,
  );
  const stem = new InstancedBufferAttribute(stems, 4);
  mesh.geometry = mesh.geometry
    .clone()
    .setAttribute(SWAY, new InterleavedBufferAttribute(waves, WAVE_WORDS, 0))
    .setAttribute(BEND, new InterleavedBufferAttribute(waves, WAVE_WORDS, WAVE_WORDS))
    .setAttribute(STEM, stem);
  const anchor = (): BendAnchor => anchorOf(motion.field.state.settings) ?? 'foot';
  const stance = (): string => `${anchor()} ${mesh.instanceMatrix.version}`;
  let measured = stance();
  let uploaded: object | undefined;
  return () => {
    const { elements } = motion.field.state;
    if (uploaded !== elements) {
      interleavedWaves(motion, waves.array as Uint32Array);
      waves.needsUpdate = true;
    }
    if (measured !== stance()) {
      measureStems(mesh, anchor(), stems);
      stem.needsUpdate = true;
    }
    [uploaded, measured] = [elements, stance()];
  };
}

/** Gives the mesh materials of its own, so that other meshes keep theirs. Returns all that it made. */
function addMaterials(mesh: InstancedMesh, uniforms: Uniforms): Material[] {
  const twinOf = (material: Material): Material => {
    // A shader's uniforms stay shared, or what the program writes to them would be lost.
    const shared = 'uniforms' in material && { uniforms: material.uniforms };
    return bendInWebGL(Object.assign(material.clone(), shared), material, uniforms);
  };
  mesh.material = Array.isArray(mesh.material) ? mesh.material.map(twinOf) : twinOf(mesh.material);
  mesh.customDepthMaterial = twinOf(mesh.customDepthMaterial ?? createDepthMaterial());
  mesh.customDistanceMaterial = twinOf(mesh.customDistanceMaterial ?? new MeshDistanceMaterial());
  return [mesh.material, mesh.customDepthMaterial, mesh.customDistanceMaterial].flat();
}

/**
 * Has the instances of a mesh sway, bend in the wind and give way to bodies, in its shader and its
 * shadows. Place them first, and call `advance` on the result each frame. Places are in the world.
 *
 * @example
 * const grass = ambient(blades, { bend: { degrees: 30 }, wind });
 * grass.push(walker.position.toArray());
 * grass.advance(1 / 60);
 */
export function ambient(mesh: InstancedMesh, options: MeshAmbientOptions = {}): MeshAmbient {
  checkMesh(mesh);
  const { reducedMotion, ...layers } = options;
  const { field } = createAmbient({ ...withLength(layers, 0), count: 0, dimensions: 3 });
  checkPosable(field);
  const stems = new Float32Array(4 * mesh.instanceMatrix.count);
  mesh.updateWorldMatrix(true, false);
  measureStems(mesh, anchorOf(field.state.settings) ?? 'foot', stems);
  const [positions, length] = stemsInWorld(mesh, stems);
  const motion = createAmbient({ ...withLength(layers, length), positions, dimensions: 3 });
  const stopDial = watchIntensity((level) => motion.inputs.intensity(level)?.(), { reducedMotion });

  const { geometry, material, customDepthMaterial, customDistanceMaterial } = mesh;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- each is called on the mesh
  const { onBeforeRender, updateMatrixWorld } = mesh;
  const uniforms = new Uniforms();
  const refreshAttributes = addAttributes(mesh, motion, stems);
  const made = addMaterials(mesh, uniforms);
  const visible = [mesh.material].flat();
  let loading: Promise<void> | undefined;
  const prepare = (renderer: object): Promise<void> => {
    if (!('isWebGPURenderer' in renderer)) return Promise.resolve();
    return (loading ??= import('./webgpu.js').then(({ bendInWebGPU }) => {
      for (const each of visible) bendInWebGPU(each, uniforms);
    }));
  };
  // The renderer calls this before it uploads buffers and draws shadows.
  mesh.updateMatrixWorld = (force): void => {
    updateMatrixWorld.call(mesh, force);
    refreshAttributes();
    uniforms.refresh(motion);
  };
  mesh.onBeforeRender = (renderer, ...rest): void => {
    onBeforeRender.call(mesh, renderer, ...rest);
    void prepare(renderer);
    // For a scene that updates no matrices.
    uniforms.refresh(motion);
  };
  refreshAttributes();
  // Room for the tips, so that none is culled while it leans into view.
  mesh.computeBoundingSphere();
  if (mesh.boundingSphere)
    mesh.boundingSphere.radius += length / mesh.matrixWorld.getMaxScaleOnAxis();

  const release = (): void => {
    stopDial();
    for (const each of [mesh.geometry, uniforms.astirTouches.value, ...made]) each.dispose();
    Object.assign(mesh, { geometry, material, customDepthMaterial, customDistanceMaterial });
    Object.assign(mesh, { onBeforeRender, updateMatrixWorld });
  };
  return Object.assign(motion, { prepare, release });
}
