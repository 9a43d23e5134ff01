import {
  MeshDepthMaterial,
  MeshDistanceMaterial,
  RGBADepthPacking,
  type Material,
  type Mesh,
} from 'three';

/** For a shadow map. Older releases of three read depth from its colour; newer ones ignore that. */
export function createDepthMaterial(): MeshDepthMaterial {
  return new MeshDepthMaterial({ depthPacking: RGBADepthPacking });
}

/** Gives a mesh materials for shadow maps, which `dress` makes move as its own do. */
export function castShadowsAs(mesh: Mesh, dress: (material: Material) => Material): Material[] {
  mesh.customDepthMaterial = dress(createDepthMaterial());
  mesh.customDistanceMaterial = dress(new MeshDistanceMaterial());
  return [mesh.customDepthMaterial, mesh.customDistanceMaterial];
}

/** Whether a material's vertex shader has one of three's chunks. All of three's own have. */
export function hasChunk(material: Material, chunk: string): boolean {
  const { vertexShader } = material as { vertexShader?: unknown };
  return typeof vertexShader !== 'string' || vertexShader.includes(`#include <${chunk}>`);
}

/** Has `edit` change a material's shader, after whatever `original` already does to it. */
export function extendShader(
  material: Material,
  original: Material,
  name: string,
  edit: Material['onBeforeCompile'],
): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- each is called on the material
  const { onBeforeCompile, customProgramCacheKey } = original;
  material.onBeforeCompile = (shader, renderer): void => {
    onBeforeCompile.call(material, shader, renderer);
    edit(shader, renderer);
  };
  // three's own key is the text of `onBeforeCompile`, which is now the same for every material.
  const text = onBeforeCompile.toString();
  material.customProgramCacheKey = (): string => name + text + customProgramCacheKey.call(material);
  material.needsUpdate = true;
}
