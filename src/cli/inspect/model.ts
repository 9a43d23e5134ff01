import { extensionOf } from '../../core/io/files.js';
import { decodeText } from '../../core/io/text.js';
import { diskFiles } from '../../hosts/node/read.js';
import { readCapture } from '../../motion/bvh/read-bvh.js';
import { isGlb } from '../../motion/gltf/container.js';
import type { Model } from '../../motion/model.js';
import { poseAt, type StillPose } from '../../motion/pose-at.js';
import { isBvh, readModel } from '../../motion/read-model.js';
import { warn } from '../output.js';
import type { Inspector } from './inspector.js';

function isGltf(path: string, bytes: Uint8Array): boolean {
  if (isGlb(bytes) || ['gltf', 'glb', 'vrm'].includes(extensionOf(path))) return true;
  return /"asset"\s*:\s*\{[^}]{0,4096}"version"\s*:\s*"\d/.test(decodeText(bytes));
}

const rounded = (value: number): number => Number(value.toPrecision(6));

function table(rows: readonly (readonly [string, string])[]): string[] {
  const width = rows.reduce((most, [name]) => Math.max(most, name.length), 0);
  return rows.map(([name, value]) => `  ${name.padEnd(width)}  ${value}`);
}

function describe(title: string, { skeleton, clips }: Model): string[] {
  const { joints, morphs, roles } = skeleton;
  const parts = [...roles].filter(([role]) => !/Thumb|Index|Middle|Ring|Little/.test(role));
  return [
    `${title}. Joints: ${joints.length}. Morph targets: ${morphs.length}. Clips: ${clips.length}.`,
    ...table(clips.map(({ name, seconds }) => [name, `${rounded(seconds)} s`])),
    ...(parts.length
      ? ['Roles:', ...table(parts.map(([role, joint]) => [role, joints[joint]]))]
      : []),
  ];
}

function describePose(at: number, { clip, joints }: StillPose): string[] {
  return [
    clip === undefined ? 'Rest pose:' : `Pose of ${clip} at ${at} s:`,
    ...table(Object.entries(joints).map(([name, place]) => [name, place.map(rounded).join(', ')])),
  ];
}

/** A capture does not name its End Sites, so they are left out of a list of its own names. */
function withoutEndSites(pose: StillPose, endSites: ReadonlySet<string>): StillPose {
  return {
    ...pose,
    joints: Object.fromEntries(Object.entries(pose.joints).filter(([name]) => !endSites.has(name))),
  };
}

export const inspect: Inspector = async (path, bytes, { at, clip, limit }) => {
  const isCapture = isBvh(bytes, path);
  if (!isCapture && !isGltf(path, bytes)) return undefined;
  const capture = isCapture ? readCapture(bytes, { file: path, limits: limit }) : undefined;
  const model = capture?.model ?? (await readModel(bytes, path, diskFiles(limit), limit));
  model.warnings.forEach(warn);
  const { joints, parents, roles, morphs } = model.skeleton;
  const time = at ?? 0;
  const asked = at === undefined && clip === undefined ? undefined : poseAt(model, { clip, time });
  const pose = asked && capture ? withoutEndSites(asked, capture.endSites) : asked;
  return {
    data: {
      kind: isCapture ? 'capture' : 'model',
      clips: model.clips.map(({ name, seconds }) => ({ name, seconds })),
      joints: joints.map((name, joint) => ({ name, parent: joints[parents[joint]] ?? null })),
      roles: Object.fromEntries([...roles].map(([role, joint]) => [role, joints[joint]])),
      morphs: morphs.map(({ name }) => name),
      ...(pose && { pose: pose.joints, weights: pose.morphs }),
    },
    words: [
      ...describe(isCapture ? 'BVH capture' : 'glTF model', model),
      ...(pose ? describePose(time, pose) : []),
    ].join('\n'),
  };
};
