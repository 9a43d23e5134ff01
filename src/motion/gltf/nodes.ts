import { AstirError } from '../../core/error.js';
import { checkLimit, type Limits } from '../../core/options/limits.js';
import { atan2 } from '../../core/math/scalar.js';
import { aboutAxis, fromUnitVectors, inverse, multiply, rotate } from '../../core/math/quat.js';
import {
  cross,
  dot,
  length,
  perpendicular,
  scaled,
  unit,
  UP,
  vectorAt,
  type Vec3,
} from '../../core/math/vec3.js';
import { assembleSkeleton, depthFirst, type RawJoint } from '../model.js';
import type { Skeleton } from '../skeleton/skeleton.js';
import { withVrm } from '../vrm/with-vrm.js';
import { entryOf, type Layout } from './layout.js';

type NodeLayout = Layout['nodes'][number];

/** Every node, in depth-first order, with those of the default scene first. */
export function orderNodes(layout: Layout): { node: number; parent: number }[] {
  const { nodes, file } = layout;
  const children = new Set<number>();
  for (const child of nodes.flatMap((node) => [...new Set(node.children)])) {
    if (children.has(child)) {
      const path = ['nodes', child];
      throw new AstirError('invalid-file', 'the node has two parents, expected one', {
        file,
        path,
      });
    }
    children.add(child);
  }
  const shown = layout.scenes[layout.scene ?? 0]?.nodes ?? [];
  const roots = [...shown, ...nodes.keys()].filter((node) => !children.has(node));
  const ordered = depthFirst(roots, (node) => entryOf(nodes, node, ['nodes'], file).children);
  if (ordered.length === nodes.length) return ordered;
  throw new AstirError('invalid-file', 'a node is its own ancestor', { file, path: ['nodes'] });
}

/** The directions of a matrix's first two axes. One that is scaled to nothing follows from the rest. */
function directionsOf(x: Vec3, y: Vec3, z: Vec3): [Vec3, Vec3] {
  const [across, ahead] = [unit(x), unit(z)];
  const anyUp = perpendicular(unit(x, unit(z, [1, 0, 0])));
  const up = unit(y, unit(cross(ahead, across), anyUp));
  return [unit(x, cross(up, ahead)), up];
}

/** The library's own way to do this uses `Math.hypot`, which differs between engines. */
function transformOf(node: NodeLayout): Pick<RawJoint, 'translation' | 'rotation' | 'scale'> {
  const { matrix } = node;
  if (!matrix) return node;
  const [x, y, z, translation] = [0, 4, 8, 12].map((column) => vectorAt(matrix, column));
  const handedness = dot(cross(x, y), z) < 0 ? -1 : 1;
  const [across, up] = directionsOf(scaled(x, handedness), y, z);
  const upright = fromUnitVectors(UP, up);
  const side = rotate(inverse(upright), across);
  const rotation = multiply(upright, aboutAxis(UP, atan2(-side[2], side[0])));
  return { translation, rotation, scale: [length(x) * handedness, length(y), length(z)] };
}

function morphsOf(node: NodeLayout, { meshes, file }: Layout): NonNullable<RawJoint['morphs']> {
  if (node.mesh === undefined) return [];
  const { primitives, weights, extras } = entryOf(meshes, node.mesh, ['meshes'], file);
  return (primitives[0]?.targets ?? []).map((_, target) => ({
    name: extras.targetNames[target] || String(target),
    weight: (node.weights ?? weights)?.[target] ?? 0,
  }));
}

/** Makes a joint of every node. `nodes` has each joint's index in the file. */
export function readNodes(
  layout: Layout,
  spend: (bytes: number) => void,
  limits?: Partial<Limits>,
): { skeleton: Skeleton; nodes: number[]; warnings: readonly string[] } {
  const { file } = layout;
  checkLimit('joints', layout.nodes.length, 'joints', limits, { file });
  const bones = new Set(layout.skins.flatMap(({ joints }) => joints));
  const ordered = orderNodes(layout);
  const joints = ordered.map(({ node: index, parent }): RawJoint => {
    const node = layout.nodes[index];
    const morphs = morphsOf(node, layout);
    spend(morphs.length * 128);
    const passive = bones.size > 0 && !bones.has(index);
    return { ...transformOf(node), name: node.name || `node${index}`, parent, passive, morphs };
  });
  const nodes = ordered.map(({ node }) => node);
  return { ...withVrm(assembleSkeleton(joints, { file }, limits), layout, nodes), nodes };
}
