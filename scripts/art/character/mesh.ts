import type { Document, Mesh } from '@gltf-transform/core';
import { addAccessor } from '../../../src/cli/bake/glb-document.js';
import { subtract, ZERO } from '../../../src/core/math/vec3.js';
import { BONES, MORPHS } from './skeleton.js';
import { normalAt, type Binding, type Surface } from './surface.js';

function linearColour(colour: number): number[] {
  const channels = [16, 8, 0].map((shift) => ((colour >> shift) & 255) / 255);
  return [...channels.map((c) => (c < 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)), 1].map(
    (c) => Math.round(c * 255),
  );
}

/** Four joints and four bytes that add up to exactly 255. */
function influences(binding: Binding): [number[], number[]] {
  const shares = Object.entries(binding)
    .map(([name, weight]) => [BONES.indexOf(name), Math.round(weight * 255)])
    .filter(([, weight]) => weight > 0)
    .sort((a, b) => b[1] - a[1]);
  shares[0][1] += 255 - shares.reduce((sum, [, weight]) => sum + weight, 0);
  const column = (part: number): number[] => [0, 1, 2, 3].map((slot) => shares[slot]?.[part] ?? 0);
  return [column(0), column(1)];
}

/** One primitive with coloured vertices, so that a whole crowd is one draw call. */
export function buildMesh(document: Document, surfaces: readonly Surface[]): Mesh {
  const [positions, normals, colours, joints, weights, indices] = Array.from(
    { length: 6 },
    (): number[] => [],
  );
  const shifts = MORPHS.map((): number[] => []);
  for (const {
    point,
    colour,
    bind,
    segments: [round, along],
    morphs,
  } of surfaces) {
    const first = positions.length / 3;
    for (let vertex = 0; vertex < round * (along + 1); vertex++) {
      const [column, row] = [vertex % round, Math.floor(vertex / round)];
      const [u, v] = [column / round, row / along];
      const at = point(u, v);
      const [bones, shares] = influences(typeof bind === 'string' ? { [bind]: 1 } : bind(at));
      positions.push(...at);
      normals.push(...normalAt(point, u, v));
      colours.push(...linearColour(colour));
      joints.push(...bones);
      weights.push(...shares);
      MORPHS.forEach((name, index) =>
        shifts[index].push(...(morphs?.[name] ? subtract(morphs[name](u, v), at) : ZERO)),
      );
      const [here, next] = [first + vertex, first + row * round + ((column + 1) % round)];
      if (row < along) indices.push(here, next, next + round, here, next + round, here + round);
    }
  }
  const primitive = document
    .createPrimitive()
    .setMaterial(document.createMaterial('cloth').setMetallicFactor(0).setRoughnessFactor(0.85))
    .setIndices(addAccessor(document, 'SCALAR', Uint16Array.from(indices)))
    .setAttribute('POSITION', addAccessor(document, 'VEC3', Float32Array.from(positions)))
    .setAttribute('NORMAL', addAccessor(document, 'VEC3', Float32Array.from(normals)))
    .setAttribute(
      'COLOR_0',
      addAccessor(document, 'VEC4', Uint8Array.from(colours)).setNormalized(true),
    )
    .setAttribute('JOINTS_0', addAccessor(document, 'VEC4', Uint8Array.from(joints)))
    .setAttribute(
      'WEIGHTS_0',
      addAccessor(document, 'VEC4', Uint8Array.from(weights)).setNormalized(true),
    );
  MORPHS.forEach((name, index) => {
    const moved = addAccessor(document, 'VEC3', Float32Array.from(shifts[index])).setSparse(true);
    primitive.addTarget(document.createPrimitiveTarget(name).setAttribute('POSITION', moved));
  });
  return document
    .createMesh('Pip')
    .addPrimitive(primitive)
    .setWeights(MORPHS.map(() => 0));
}
