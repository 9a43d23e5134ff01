import type { Document, Mesh, Node } from '@gltf-transform/core';
import { addAccessor, addSkeleton } from '../../../src/cli/bake/glb-document.js';
import { scaled, subtract, ZERO, type Vec3 } from '../../../src/core/math/vec3.js';
import { placementMatrix } from '../../../src/motion/skeleton/matrices.js';
import type { Skeleton } from '../../../src/motion/skeleton/skeleton.js';
import { normalAt, type Binding, type Surface } from './surface.js';

/** A skeleton whose last joint is the mesh. Every other rests along the model's axes, at one of `places`. */
export interface Figure {
  readonly skeleton: Skeleton;
  readonly places: readonly Vec3[];
  readonly morphs: readonly string[];
  readonly surfaces: readonly Surface[];
}

function linearColour(colour: number): number[] {
  const channels = [16, 8, 0].map((shift) => ((colour >> shift) & 255) / 255);
  return [...channels.map((c) => (c < 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)), 1].map(
    (c) => Math.round(c * 255),
  );
}

/** Four joints and four bytes that add up to exactly 255. */
function influences({ joints }: Skeleton, binding: Binding): [number[], number[]] {
  const shares = Object.entries(binding)
    .map(([name, weight]) => [joints.indexOf(name), Math.round(weight * 255)])
    .filter(([, weight]) => weight > 0)
    .sort((a, b) => b[1] - a[1]);
  shares[0][1] += 255 - shares.reduce((sum, [, weight]) => sum + weight, 0);
  const column = (part: number): number[] => [0, 1, 2, 3].map((slot) => shares[slot]?.[part] ?? 0);
  return [column(0), column(1)];
}

/** One primitive with coloured vertices, so that a whole crowd is one draw call. */
function buildMesh(document: Document, { skeleton, morphs: names, surfaces }: Figure): Mesh {
  const [positions, normals, colours, joints, weights, indices] = Array.from(
    { length: 6 },
    (): number[] => [],
  );
  const shifts = names.map((): number[] => []);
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
      const [bones, shares] = influences(
        skeleton,
        typeof bind === 'string' ? { [bind]: 1 } : bind(at),
      );
      positions.push(...at);
      normals.push(...normalAt(point, u, v));
      colours.push(...linearColour(colour));
      joints.push(...bones);
      weights.push(...shares);
      names.forEach((name, index) =>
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
  names.forEach((name, index) => {
    const moved = addAccessor(document, 'VEC3', Float32Array.from(shifts[index])).setSparse(true);
    primitive.addTarget(document.createPrimitiveTarget(name).setAttribute('POSITION', moved));
  });
  return document
    .createMesh(skeleton.joints.at(-1))
    .addPrimitive(primitive)
    .setWeights(names.map(() => 0));
}

/** Gives a document a scene of one figure. Returns each joint's node. */
export function addSkinnedMesh(document: Document, figure: Figure): Node[] {
  const { skeleton, places } = figure;
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const nodes = addSkeleton(document, skeleton, scene);
  const binds = places.flatMap((place) =>
    placementMatrix({ position: scaled(place, -1), yaw: 0, scale: 1 }),
  );
  const skin = document
    .createSkin()
    .setInverseBindMatrices(addAccessor(document, 'MAT4', Float32Array.from(binds)));
  for (const node of nodes.slice(0, places.length)) skin.addJoint(node);
  nodes[places.length].setMesh(buildMesh(document, figure)).setSkin(skin);
  return nodes;
}
