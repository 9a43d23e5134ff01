import * as v from 'valibot';
import { AstirError } from '../../core/error.js';
import type { FileContent } from '../../core/io/text.js';
import { IDENTITY, normalised, quaternionAt, rotate } from '../../core/math/quat.js';
import {
  add,
  cross,
  dot,
  scaled,
  vectorAt,
  X_AXIS,
  UP,
  Z_AXIS,
  ZERO,
} from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { list, number, whole } from '../../core/options/schema.js';
import { budgetFor, readAccessors } from './accessors.js';
import { entryOf, parsePart, part, type Layout } from './layout.js';
import { orderNodes } from './nodes.js';
import { openGltf, type GltfOptions } from './read-gltf.js';

/** The triangles of a glTF file's scene, in its world space. */
export interface GltfLevel {
  /** x, y and z of each corner of each triangle. */
  readonly positions: Float64Array;
  /** For each triangle: its material's linear red, green and blue, then 1 if it has two sides. */
  readonly paint: Float32Array;
}

const index = v.optional(whole());
const SCHEMA = part({
  nodes: v.optional(
    list(
      part({
        extensions: v.optional(
          part({
            EXT_mesh_gpu_instancing: v.optional(
              part({ attributes: part({ TRANSLATION: index, ROTATION: index, SCALE: index }) }),
            ),
          }),
        ),
      }),
    ),
    [],
  ),
  meshes: v.optional(
    list(
      part({
        primitives: list(
          part({
            attributes: part({ POSITION: index }),
            indices: index,
            material: index,
            mode: v.optional(whole(0, 6), 4),
            extensions: v.optional(part({ KHR_draco_mesh_compression: v.optional(v.unknown()) })),
          }),
        ),
      }),
    ),
    [],
  ),
  materials: v.optional(
    list(
      part({
        doubleSided: v.optional(v.boolean()),
        pbrMetallicRoughness: v.optional(part({ baseColorFactor: v.optional(list(number())) })),
      }),
    ),
    [],
  ),
});

type Primitive = v.InferOutput<typeof SCHEMA>['meshes'][number]['primitives'][number];
type Numbers = ReadonlyMap<number | undefined, ArrayLike<number>>;
/** Where a space's three axes and its origin lie. */
type Frame = readonly [x: Vec3, y: Vec3, z: Vec3, origin: Vec3];

const WORLD: Frame = [X_AXIS, UP, Z_AXIS, ZERO];
const [TRIANGLES, STRIP] = [4, 5];

function placed([x, y, z, origin]: Frame, point: Vec3, from: Vec3 = origin): Vec3 {
  return add(add(add(from, x, point[0]), y, point[1]), z, point[2]);
}

function within(outer: Frame, [x, y, z, origin]: Frame): Frame {
  return [
    placed(outer, x, ZERO),
    placed(outer, y, ZERO),
    placed(outer, z, ZERO),
    placed(outer, origin),
  ];
}

/** From the entry `at` of each list. */
function frameOf(
  translation: ArrayLike<number> | undefined,
  rotation: ArrayLike<number> | undefined,
  scale: ArrayLike<number> | undefined,
  at = 0,
): Frame {
  const turn = rotation ? normalised(quaternionAt(rotation, 4 * at)) : IDENTITY;
  const axis = (of: number): Vec3 => scaled(rotate(turn, WORLD[of]), scale?.[3 * at + of] ?? 1);
  return [axis(0), axis(1), axis(2), translation ? vectorAt(translation, 3 * at) : ZERO];
}

/** The nodes of the default scene that have meshes, each with its frame. */
function shownNodes(layout: Layout): [node: number, mesh: number, frame: Frame][] {
  const roots = layout.scenes.at(layout.scene ?? 0)?.nodes;
  const frames: (Frame | undefined)[] = [];
  return orderNodes(layout).flatMap(({ node, parent }, at) => {
    const { matrix, translation, rotation, scale, mesh } = layout.nodes[node];
    const outer = parent >= 0 ? frames[parent] : (roots?.includes(node) ?? true) && WORLD;
    if (!outer) return [];
    const own: Frame = matrix
      ? [vectorAt(matrix, 0), vectorAt(matrix, 4), vectorAt(matrix, 8), vectorAt(matrix, 12)]
      : frameOf(translation, rotation, scale);
    const frame = (frames[at] = within(outer, own));
    return mesh === undefined ? [] : [[node, mesh, frame]];
  });
}

/** Three vertices for each triangle of a list, a strip or a fan. */
function cornersOf({ attributes, indices, mode }: Primitive, numbers: Numbers): number[] {
  const given = numbers.get(indices);
  const vertices = (numbers.get(attributes.POSITION)?.length ?? 0) / 3;
  const all = Array.from({ length: given?.length ?? vertices }, (_, at) => given?.[at] ?? at);
  if (mode === TRIANGLES) return all.slice(0, all.length - (all.length % 3));
  return all.slice(2).flatMap((last, at) => {
    if (mode !== STRIP) return [all[0], all[at + 1], last];
    return at % 2 ? [all[at + 1], all[at], last] : [all[at], all[at + 1], last];
  });
}

/** Reads the triangles of a glTF or GLB file, as `createNavMesh` takes them. Points and lines are no part of a level. */
export async function readGltfLevel(
  content: FileContent,
  options: GltfOptions = {},
): Promise<GltfLevel> {
  const { container, layout, limits } = openGltf(content, options);
  const { file } = layout;
  const { nodes, meshes, materials } = parsePart(SCHEMA, container.json, file);
  const spend = budgetFor(file, limits, 'triangles');
  const pieces = shownNodes(layout).flatMap(([node, mesh, frame]) =>
    entryOf(meshes, mesh, ['meshes'], file)
      .primitives.filter(({ mode }) => mode >= TRIANGLES)
      .map((primitive) => {
        const copies = nodes[node].extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
        return { primitive, frame, copies };
      }),
  );
  if (pieces.some(({ primitive }) => primitive.extensions?.KHR_draco_mesh_compression)) {
    const reason =
      'its meshes are compressed with Draco. Export it without, or run "npx @gltf-transform/cli copy in.glb out.glb"';
    throw new AstirError('unsupported', reason, { file });
  }
  const used = pieces.flatMap(({ primitive: { attributes, indices }, copies }) =>
    [attributes.POSITION, indices, ...Object.values(copies)].filter((at) => at !== undefined),
  );
  const numbers: Numbers = await readAccessors(layout, container, spend, used, 'mesh');
  const damaged = (how: string): AstirError =>
    new AstirError('invalid-file', `the mesh data is damaged: ${how}`, { file });
  const [positions, paint]: number[][] = [[], []];
  for (const { primitive, frame, copies } of pieces) {
    const corners = cornersOf(primitive, numbers);
    const vertices = numbers.get(primitive.attributes.POSITION) ?? [];
    if (
      !corners.every(
        (vertex) => Number.isInteger(vertex) && vertex >= 0 && 3 * vertex < vertices.length,
      )
    )
      throw damaged('a triangle has a corner that is not among its vertices');
    const material = materials.at(primitive.material ?? materials.length);
    const [red = 1, green = 1, blue = 1] = material?.pbrMetallicRoughness?.baseColorFactor ?? [];
    const [moves, turns, sizes] = [copies.TRANSLATION, copies.ROTATION, copies.SCALE].map((at) =>
      numbers.get(at),
    );
    const count = turns ? turns.length / 4 : ((moves ?? sizes)?.length ?? 3) / 3;
    spend(count * corners.length * 24);
    for (let copy = 0; copy < count; copy++) {
      const own = within(frame, frameOf(moves, turns, sizes, copy));
      // A mirror turns every face inside out.
      const order = dot(cross(own[0], own[1]), own[2]) < 0 ? [0, 2, 1] : [0, 1, 2];
      for (let at = 0; at < corners.length; at += 3) {
        for (const corner of order)
          positions.push(...placed(own, vectorAt(vertices, 3 * corners[at + corner])));
        paint.push(red, green, blue, material?.doubleSided ? 1 : 0);
      }
    }
  }
  if (!positions.every(Number.isFinite)) throw damaged('a vertex is not a finite number');
  if (positions.length)
    return { positions: Float64Array.from(positions), paint: Float32Array.from(paint) };
  throw new AstirError('invalid-file', 'found no triangles in its scene, expected a level', {
    file,
  });
}
