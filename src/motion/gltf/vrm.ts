import * as v from 'valibot';
import { whole } from '../../core/options/schema.js';
import type { Skeleton } from '../skeleton/skeleton.js';
import type { Layout } from './layout.js';

/** A part that is malformed counts as absent: a model without it still moves. */
const lenient = <const E extends v.ObjectEntries>(
  entries: E,
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<E, undefined>> | undefined> =>
  v.fallback(v.optional(v.object(entries)), undefined);

const schema = lenient({
  VRMC_vrm: lenient({
    humanoid: lenient({ humanBones: v.record(v.string(), v.object({ node: whole() })) }),
    expressions: lenient({
      preset: v.object({
        blink: v.object({ morphTargetBinds: v.array(v.object({ node: whole(), index: whole() })) }),
      }),
    }),
  }),
  VRM: lenient({
    humanoid: lenient({ humanBones: v.array(v.object({ bone: v.string(), node: v.number() })) }),
    blendShapeMaster: lenient({
      blendShapeGroups: v.array(
        v.object({
          presetName: v.optional(v.string()),
          binds: v.optional(v.array(v.object({ mesh: whole(), index: whole() })), []),
        }),
      ),
    }),
  }),
});

/** VRM 0 names a thumb's bones as it does a finger's; VRM 1 starts one nearer the wrist. */
function modernName(bone: string): string {
  return bone
    .replace('ThumbProximal', 'ThumbMetacarpal')
    .replace('ThumbIntermediate', 'ThumbProximal');
}

/** Takes roles and eyelids from a VRM 0 or VRM 1 extension. `nodes` has each joint's node. */
export function withVrm(
  skeleton: Skeleton,
  layout: {
    readonly extensions?: unknown;
    readonly nodes: readonly Pick<Layout['nodes'][number], 'mesh'>[];
  },
  nodes: readonly (number | undefined)[],
): Skeleton {
  const { VRMC_vrm: modern, VRM: old } = v.parse(schema, layout.extensions) ?? {};
  const bones = [
    ...Object.entries(modern?.humanoid?.humanBones ?? {}).map(([bone, { node }]) => ({
      bone,
      node,
    })),
    ...(old?.humanoid?.humanBones ?? []).map(({ bone, node }) => ({
      bone: modernName(bone),
      node,
    })),
  ];
  const roles = new Map(
    bones
      .map(({ bone, node }) => [bone, nodes.indexOf(node)] as const)
      .filter(([, joint]) => joint >= 0),
  );
  const byNode = modern?.expressions?.preset.blink.morphTargetBinds ?? [];
  const byMesh =
    old?.blendShapeMaster?.blendShapeGroups.find((group) => group.presetName === 'blink')?.binds ??
    [];
  const eyelids = skeleton.morphs.flatMap(({ joint, target }, morph) => {
    const node = nodes[joint] ?? -1;
    const closes =
      byNode.some((bind) => bind.node === node && bind.index === target) ||
      byMesh.some((bind) => bind.mesh === layout.nodes[node]?.mesh && bind.index === target);
    return closes ? [morph] : [];
  });
  return {
    ...skeleton,
    roles: roles.size ? roles : skeleton.roles,
    eyelids: eyelids.length ? eyelids : skeleton.eyelids,
  };
}
