/** Sitting and lying, for any humanoid: by its own clips, or else by poses worked out from its bones. */
import { aboutAxis, fromUnitVectors } from '../../core/math/quat.js';
import { add, distance, dot, scaled, subtract, unit, UP, type Vec3 } from '../../core/math/vec3.js';
import { relaxedStance } from '../alive/alive.js';
import type { Model } from '../model.js';
import { Rig } from '../rig.js';
import { ModelSpacePose } from '../skeleton/model-pose.js';
import { sampleClip, type Clip } from './clip.js';
import { evenTimes, propertiesOf, Recorder } from './record.js';

export type Rest = 'sit' | 'lie';

/** Shares of the standing height of the hips, below which a clip ends sitting, or lying. */
const HIP_HEIGHTS = { sit: 0.8, lie: 0.4 };
/** In sizes of the body. A clip whose joints all end this near to where they began is a loop. */
const SEAM = 0.03;

const extended = new WeakMap<Model, Model>();

function aim(posture: ModelSpacePose, joint: number, child: number, toward: Vec3): void {
  const along = unit(subtract(posture.position(child), posture.position(joint)), UP);
  posture.turn(joint, fromUnitVectors(along, unit(toward)));
}

/** Thighs level, shins upright, feet on the floor and hands in the lap. */
function sit(posture: ModelSpacePose, { anatomy }: Rig, hips: number): void {
  const { limbs, forward, left, rest } = anatomy;
  let drop = 0;
  for (const { kind, upper, middle, end } of limbs) {
    if (kind === 'arm') {
      const side = dot(subtract(rest.position(upper), rest.position(hips)), left);
      const inward = scaled(left, -Math.sign(side));
      aim(posture, upper, middle, add(scaled(UP, -1), forward, 0.15));
      aim(posture, middle, end, add(add(forward, UP, -0.55), inward, 0.35));
      continue;
    }
    aim(posture, upper, middle, add(forward, UP, -0.12));
    aim(posture, middle, end, scaled(UP, -1));
    posture.orient(end, rest.rotation(end));
    drop = rest.position(end)[1] - posture.position(end)[1];
  }
  posture.shift(hips, [0, drop, 0]);
}

/** On its back, with its feet the way that it faces. */
function lie(posture: ModelSpacePose, { anatomy }: Rig, hips: number): void {
  posture.turn(hips, aboutAxis(anatomy.left, -Math.PI / 2));
  posture.shift(hips, [0, 0.09 * anatomy.size - posture.position(hips)[1], 0]);
}

/** The model, with the clips `:sit` and `:lie` added if it has two legs. */
export function withRestingClips(model: Model): Model {
  const rig = Rig.of(model);
  const { skeleton } = model;
  const hips = skeleton.roles.get('hips');
  if (hips === undefined || rig.anatomy.limbs.filter(({ kind }) => kind === 'leg').length < 2)
    return model;
  const known = extended.get(model);
  if (known) return known;
  const moved = propertiesOf(skeleton).filter(
    ([property, joint]) =>
      property === 'rotation' || (property === 'translation' && joint === hips),
  );
  const clips = Object.entries({ sit, lie }).map(([name, arrange]) => {
    const posture = new ModelSpacePose(skeleton, relaxedStance(rig).slice());
    arrange(posture, rig, hips);
    const recorder = new Recorder(skeleton, evenTimes(1, 1), moved);
    for (const key of [0, 1]) recorder.record(key, posture.pose);
    return recorder.finish(`:${name}`);
  });
  const result = { ...model, clips: [...model.clips, ...clips] };
  extended.set(model, result);
  return result;
}

function postureAt({ skeleton }: Rig, clip: Clip, time: number): ModelSpacePose {
  const pose = skeleton.rest.slice();
  sampleClip(clip, time, pose, skeleton.joints.length);
  return new ModelSpacePose(skeleton, pose);
}

/** False for one such as sitting down, which should hold its last frame. */
export function endsAsItBegan(rig: Rig, clip: Clip): boolean {
  const [first, last] = [0, clip.seconds].map((time) => postureAt(rig, clip, time));
  return rig.skeleton.joints.every(
    (_, joint) => distance(first.position(joint), last.position(joint)) < SEAM * rig.anatomy.size,
  );
}

function endsAtRest(rig: Rig, clip: Clip, rest: Rest): boolean {
  const hips = rig.skeleton.roles.get('hips');
  if (hips === undefined) return true;
  const height = postureAt(rig, clip, clip.seconds).position(hips)[1];
  return height < HIP_HEIGHTS[rest] * rig.anatomy.rest.position(hips)[1];
}

/** The first of some clips that is made for a seat or a bed, or else the pose that was worked out. */
export function restingClip(rig: Rig, rest: Rest, clips: readonly Clip[]): Clip | undefined {
  const made = rig.model.clips.find(({ name }) => name === `:${rest}`);
  return clips.find((clip) => endsAtRest(rig, clip, rest)) ?? made;
}
