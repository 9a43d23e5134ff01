import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { AstirError } from '../../core/error.js';
import { checkLimit, type Limits } from '../../core/limits.js';
import { assembleSkeleton, depthFirst, type RawJoint } from '../model.js';
import type { Skeleton } from '../skeleton/skeleton.js';
import { entryOf, type Layout } from './layout.js';
import { withVrm } from './vrm.js';

type NodeLayout = Layout['nodes'][number];

/** Every node, in depth-first order, with those of the default scene first. */
export function orderNodes(layout: Layout): { node: number; parent: number }[] {
  const { nodes, file } = layout;
  const children = new Set(nodes.flatMap((node) => node.children));
  const shown = layout.scenes[layout.scene ?? 0]?.nodes ?? [];
  const roots = [...shown, ...nodes.keys()].filter((node) => !children.has(node));
  const ordered = depthFirst(roots, (node) => entryOf(nodes, node, ['nodes'], file).children);
  if (ordered.length === nodes.length) return ordered;
  throw new AstirError('invalid-file', 'a node is its own ancestor', { file, path: ['nodes'] });
}

function transformOf(node: NodeLayout): Pick<RawJoint, 'translation' | 'rotation' | 'scale'> {
  if (!node.matrix) return node;
  const [translation, rotation, scale]: [vec3, vec4, vec3] = [
    [0, 0, 0],
    [0, 0, 0, 1],
    [1, 1, 1],
  ];
  MathUtils.decompose(node.matrix as mat4, translation, rotation, scale);
  // A matrix that flattens its node has no rotation to find.
  return { translation, scale, rotation: rotation.every(Number.isFinite) ? rotation : undefined };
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
): { skeleton: Skeleton; nodes: number[] } {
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
  return { skeleton: withVrm(assembleSkeleton(joints, { file }, limits), layout, nodes), nodes };
}
