import { AstirError } from '../../core/error.js';
import { parseOptions } from '../../core/options.js';
import { object } from '../../core/schema.js';
import {
  between,
  IDENTITY,
  inverse,
  multiply,
  rotate,
  type Quaternion,
} from '../geometry/quaternion.js';
import { add, nearestAxis, scaled, subtract, type Vector } from '../geometry/vector.js';
import { modelSchema, type Model } from '../model.js';
import { anatomyOf, limbLength } from '../skeleton/anatomy.js';
import { Posture } from '../skeleton/posture.js';
import { fingerRoles, FINGERS, SIDES } from '../skeleton/roles.js';
import type { Skeleton } from '../skeleton/skeleton.js';
import { intervalsOf, sampleClip, type Clip, type Property } from './clip.js';
import { evenTimes, Recorder } from './record.js';

export interface RetargetOptions {
  /** The model whose clips to take. */
  readonly from: Model;
  /** The model to play them on. */
  readonly to: Model;
}

/** Each bone that is aimed, and the joint that it points at. Other joints go with their parents. */
const AIMS: ReadonlyMap<string, string> = new Map(
  SIDES.flatMap((side) =>
    [
      ['UpperArm', 'LowerArm', 'Hand'].map((part) => side + part),
      ['UpperLeg', 'LowerLeg', 'Foot'].map((part) => side + part),
      ...FINGERS.map((finger) => fingerRoles(side, finger)),
    ].flatMap(([first, second, third]) => [[first, second] as const, [second, third] as const]),
  ),
);
const NEEDED = [
  'hips',
  ...SIDES.flatMap((side) => [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`]),
];

/** A skeleton at rest, with the landmarks that tell its size and which way it faces. */
class Body {
  readonly rest: Posture;
  readonly hips: number;
  readonly legLength: number;
  readonly #thighs: readonly number[];
  /** Takes +x to its left and +y to its up. */
  readonly frame: Quaternion;

  constructor(skeleton: Skeleton, option: string) {
    const missing = NEEDED.filter((role) => !skeleton.roles.has(role));
    const { rest, limbs } = anatomyOf(skeleton);
    const legs = limbs.filter(({ kind }) => kind === 'leg');
    if (missing.length || legs.length < 2) {
      const lack = missing.length
        ? `found no ${missing.join(', ')}`
        : 'its feet do not hang from its legs';
      throw new AstirError(
        'invalid-option',
        `expected a humanoid, but ${lack}. Name its joints with withRoles`,
        { path: [option] },
      );
    }
    this.rest = rest;
    this.hips = skeleton.roles.get('hips') ?? 0;
    this.legLength = limbLength(rest, legs[0]) + limbLength(rest, legs[1]) || 1;
    this.#thighs = legs.map(({ upper }) => upper);
    const [leftThigh, rightThigh] = this.#thighs.map((joint) => rest.position(joint));
    const upright = between(
      [0, 1, 0],
      nearestAxis(subtract(leftThigh, rest.position(legs[0].end))),
    );
    const left = rotate(inverse(upright), nearestAxis(subtract(leftThigh, rightThigh)));
    this.frame = multiply(upright, left[0] < -0.5 ? [0, 1, 0, 0] : between([1, 0, 0], left));
  }

  /** Rigs put the hips joint at different heights, but agree on where the legs begin. */
  pelvis(posture: Posture): Vector {
    const [left, right] = this.#thighs.map((joint) => posture.position(joint));
    return add(left, subtract(right, left), 0.5);
  }
}

/** For each target joint that has a source: what takes that source's rotation to its own. */
function pairUp(
  from: Skeleton,
  to: Skeleton,
  source: Body,
  target: Body,
): Map<number, [number, Quaternion]> {
  const toTarget = multiply(target.frame, inverse(source.frame));
  const pairs = new Map<number, [number, Quaternion]>();
  const aligned = new Map<number, Quaternion>();
  for (const [role, joint] of [...to.roles].sort((a, b) => a[1] - b[1])) {
    const origin = from.roles.get(role);
    if (origin === undefined) continue;
    let above = to.parents[joint];
    while (above >= 0 && !aligned.has(above)) above = to.parents[above];
    let alignment = aligned.get(above) ?? IDENTITY;
    const [tip, originTip] = [to, from].map(({ roles }) => roles.get(AIMS.get(role) ?? ''));
    if (tip !== undefined && originTip !== undefined) {
      // One may rest in a T and the other in an A, so first lay the target's bone along the source's.
      const bone = rotate(
        alignment,
        subtract(target.rest.position(tip), target.rest.position(joint)),
      );
      const wanted = subtract(source.rest.position(originTip), source.rest.position(origin));
      alignment = multiply(between(bone, rotate(toTarget, wanted)), alignment);
    }
    aligned.set(joint, alignment);
    const atRest = inverse(multiply(toTarget, source.rest.rotation(origin)));
    pairs.set(joint, [origin, multiply(atRest, multiply(alignment, target.rest.rotation(joint)))]);
  }
  return pairs;
}

/**
 * Plays one humanoid's clips on another, whatever their sizes, bone axes and rest poses. Returns
 * `to` with those clips added; each replaces any of the same name.
 */
export function retarget(options: RetargetOptions): Model {
  const { from, to } = parseOptions(object({ from: modelSchema(), to: modelSchema() }), options);
  const [source, target] = [new Body(from.skeleton, 'from'), new Body(to.skeleton, 'to')];
  const pairs = pairUp(from.skeleton, to.skeleton, source, target);
  const toTarget = multiply(target.frame, inverse(source.frame));
  const properties = [...pairs.keys()].map((joint): [Property, number] => ['rotation', joint]);

  const convert = (clip: Clip): Clip => {
    const times = evenTimes(clip.seconds, intervalsOf(clip, 30));
    const recorder = new Recorder(to.skeleton, times, [
      ...properties,
      ['translation', target.hips],
    ]);
    const [played, posed] = [new Posture(from.skeleton), new Posture(to.skeleton)];
    times.forEach((time, key) => {
      sampleClip(clip, time, played.pose, from.skeleton.joints.length);
      played.refresh();
      for (const [joint, [origin, offset]] of pairs) {
        posed.orient(joint, multiply(multiply(toTarget, played.rotation(origin)), offset));
      }
      const wanted = rotate(toTarget, source.pelvis(played));
      posed.shift(
        target.hips,
        subtract(scaled(wanted, target.legLength / source.legLength), target.pelvis(posed)),
      );
      recorder.record(key, posed.pose);
    });
    return recorder.finish(clip.name);
  };
  const kept = to.clips.filter(({ name }) => !from.clips.some((clip) => clip.name === name));
  return { ...to, clips: [...kept, ...from.clips.map(convert)] };
}
