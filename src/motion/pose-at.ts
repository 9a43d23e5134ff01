import * as v from 'valibot';
import { parseOptions } from '../core/options/parse.js';
import { number, object, text } from '../core/options/schema.js';
import { sampleClip } from './clips/clip.js';
import { vectorAt, type Vec3 } from '../core/math/vec3.js';
import { findClip, modelSchema, type Model } from './model.js';
import { writeMatrices } from './skeleton/matrices.js';
import { STRIDE } from './skeleton/pose.js';

export interface PoseAtOptions {
  /** Default: the model's first clip, or with none its rest pose. */
  readonly clip?: string | undefined;
  /** Seconds. Past the clip's end, its last frame holds. Default 0. */
  readonly time?: number;
}

/** One moment of a clip, exactly as its file has it. */
export interface StillPose {
  readonly clip: string | undefined;
  /** Where each joint is, in model space. */
  readonly joints: Readonly<Record<string, Vec3>>;
  /** The weight of each of the skeleton's morph targets. */
  readonly morphs: readonly number[];
}

const schema = object({ clip: v.optional(text()), time: v.optional(number(0), 0) });

/** Where a clip puts each joint at one moment. */
export function poseAt(model: Model, options: PoseAtOptions = {}): StillPose {
  const { skeleton, clips } = parseOptions(modelSchema(), model, ['model']);
  const { clip: name, time } = parseOptions(schema, options);
  const clip = name === undefined ? clips.at(0) : findClip(model, name);
  const count = skeleton.joints.length;
  const pose = skeleton.rest.slice();
  if (clip) sampleClip(clip, time, pose, count);
  const matrices = new Float64Array(count * 16);
  writeMatrices(skeleton.parents, pose, matrices);
  const places = skeleton.joints.map(
    (joint, at) => [joint, vectorAt(matrices, at * 16 + 12)] as const,
  );
  return {
    clip: clip?.name,
    joints: Object.fromEntries(places),
    morphs: [...pose.subarray(count * STRIDE)],
  };
}
