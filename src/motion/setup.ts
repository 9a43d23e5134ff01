import type { KernelChoice } from '../core/kernel.js';
import { compileGaze, type Gaze } from './ik/look-at.js';
import { compileRules, type JointRule } from './ik/rules.js';
import { relaxedStance } from './alive/alive.js';
import type { Model } from './model.js';
import { ClipLibrary } from './blend-tree/clip-library.js';
import type { MotionOptions } from './options.js';
import { Rig } from './rig.js';
import type { Sampler } from './sampler/sampler.js';
import type { Pose } from './skeleton/pose.js';

/** Options checked against a model and made ready, once for any number of copies. */
export interface Setup {
  readonly rig: Rig;
  readonly options: MotionOptions;
  readonly sampler: Sampler;
  readonly library: ClipLibrary;
  readonly rules: ReadonlyMap<number, JointRule>;
  readonly gaze: Gaze;
  /** The pose beneath every layer. */
  readonly stance: Pose;
}

export function createSetup(
  model: Model,
  options: MotionOptions,
  kernel: KernelChoice = 'auto',
): Setup {
  const rig = Rig.of(model);
  const sampler = rig.sampler(kernel);
  return {
    rig,
    options,
    sampler,
    library: new ClipLibrary(
      sampler,
      options.moves ?? {},
      options.events ?? {},
      options.rootMotion !== 'keep',
    ),
    rules: compileRules(rig, options.joints ?? {}),
    gaze: compileGaze(rig, options.gaze),
    stance: options.alive ? relaxedStance(rig) : model.skeleton.rest,
  };
}
