/** Works out how a humanoid stands in a T from its bones' offsets and from how it moves. */
import {
  aboutAxis,
  fromUnitVectors,
  inverse,
  normalised,
  quaternionAt,
  rotate,
  store,
  type Quaternion,
} from '../../core/math/quat.js';
import { atan2 } from '../../core/math/scalar.js';
import {
  projectOnPlane,
  add,
  cross,
  dot,
  length,
  scaled,
  snapped,
  subtract,
  unit,
  ZERO,
  type Vec3,
} from '../../core/math/vec3.js';
import { fingerRoles, FINGERS } from './fingers.js';
import { ROTATION, STRIDE } from './pose.js';
import type { ModelSpacePose } from './model-pose.js';
import { SIDES } from './roles.js';
import { pathDown, type Skeleton } from './skeleton.js';

const LEFT: Vec3 = [1, 0, 0];
/**
 * The motion gives a joint's twist only roughly, but riggers lay a joint's axes along the body's.
 * These cosines say how near to such an axis a measured direction must be to be taken for it.
 */
const NEAR = 0.94;
const ROUGHLY = 0.82;

/** A direction in a joint's own space, and where it points in the T. */
type Aim = readonly [own: Vec3, wanted: Vec3];

function meanRotation(frames: readonly ModelSpacePose[], joint: number): Quaternion {
  const sum = [0, 0, 0, 0];
  for (const { pose } of frames) {
    const turn = quaternionAt(pose, joint * STRIDE + ROTATION);
    const sign = turn.reduce((total, part, at) => total + part * sum[at], 0) < 0 ? -1 : 1;
    turn.forEach((part, at) => (sum[at] += part * sign));
  }
  return normalised(quaternionAt(sum, 0));
}

/** The mean, in a joint's own space, of a vector that each frame gives in the model's. */
function meanWithin(
  frames: readonly ModelSpacePose[],
  joint: number,
  vectorOf: (frame: ModelSpacePose) => Vec3,
): Vec3 {
  return frames.reduce(
    (sum, frame) =>
      add(sum, rotate(inverse(frame.rotation(joint)), vectorOf(frame)), 1 / frames.length),
    ZERO,
  );
}

const way = (frame: ModelSpacePose, from: number, to: number): Vec3 =>
  unit(subtract(frame.position(to), frame.position(from)));

class Poser {
  readonly #posture: ModelSpacePose;
  readonly #frames: readonly ModelSpacePose[];

  constructor(posture: ModelSpacePose, frames: readonly ModelSpacePose[]) {
    this.#posture = posture;
    this.#frames = frames;
  }

  /** The direction from one joint to another, in the space of the first or of a third. */
  line(from: number, to: number, within: number = from): Vec3 {
    return unit(meanWithin(this.#frames, within, (frame) => way(frame, from, to)));
  }

  /** The joint's own direction that now points a given way, or the axis near to that. */
  own(joint: number, direction: Vec3): Vec3 {
    return snapped(rotate(inverse(this.#posture.rotation(joint)), direction), ROUGHLY);
  }

  /** Swings a joint to meet one aim, then twists it about that to come near a second. */
  aim(joint: number, [own, wanted]: Aim, sideways: Vec3, ownSideways?: Vec3): void {
    const posture = this.#posture;
    const along = length(own) > 0 ? own : this.own(joint, wanted);
    posture.turn(joint, fromUnitVectors(rotate(posture.rotation(joint), along), wanted));
    const side = ownSideways ?? this.own(joint, sideways);
    const now = projectOnPlane(rotate(posture.rotation(joint), side), wanted);
    const twist = atan2(dot(cross(now, sideways), wanted), dot(now, sideways));
    posture.turn(joint, aboutAxis(wanted, twist));
  }

  /** Lays a limb straight, so that its middle joint would bend toward `bend`. */
  limb([upper, middle, end]: readonly number[], along: Vec3, bend: Vec3): void {
    const hinge = meanWithin(this.#frames, upper, (frame) =>
      cross(way(frame, upper, middle), way(frame, middle, end)),
    );
    const axis = cross(along, bend);
    const known = length(hinge) > 0.15 ? snapped(unit(hinge), NEAR) : undefined;
    this.aim(upper, [this.line(upper, middle), along], axis, known);
    this.aim(middle, [this.line(middle, end), along], axis);
  }
}

/**
 * Puts a humanoid in a T, with its left along +x. `frames` are poses from its clips, in which `up`
 * points away from the floor. Joints with no direction of their own take their mean rotation.
 */
export function standInT(
  { roles, parents }: Skeleton,
  posture: ModelSpacePose,
  frames: readonly ModelSpacePose[],
  up: Vec3,
): void {
  const joint = (role: string): number => roles.get(role) ?? -1;
  const hips = joint('hips');
  const forward = cross(LEFT, up);
  for (let at = hips; at === hips || parents[at] >= hips; at++)
    store(meanRotation(frames, at), posture.pose, at * STRIDE + ROTATION);
  posture.refresh();
  const poser = new Poser(posture, frames);

  const top = Math.max(joint('head'), joint('neck'), joint('chest'), hips);
  const trunk = pathDown(parents, hips, top);
  const [leftThigh, rightThigh] = SIDES.map((side) => joint(`${side}UpperLeg`));
  // The spine bends above the hips and the legs swing below them; the hips lie between the two.
  const rise = SIDES.reduce(
    (sum, side) => add(sum, poser.line(joint(`${side}Foot`), joint(`${side}UpperLeg`), hips), 0.1),
    add(poser.line(hips, top), poser.line(hips, joint('spine') < 0 ? top : joint('spine')), 2),
  );
  const sideways = poser.line(rightThigh, leftThigh, hips);
  poser.aim(hips, [snapped(unit(projectOnPlane(rise, sideways)), NEAR), up], LEFT, sideways);
  trunk.forEach((bone, at) => {
    const next = trunk.at(at + 1);
    if (at) poser.aim(bone, [next === undefined ? ZERO : poser.line(bone, next), up], LEFT);
  });

  for (const side of SIDES) {
    const part = (name: string): number => joint(side + name);
    poser.limb(['UpperLeg', 'LowerLeg', 'Foot'].map(part), scaled(up, -1), scaled(forward, -1));
    // A foot is flat when its ankle is lowest, unless the body is off its feet.
    const foot = part('Foot');
    const planted = frames
      .filter((frame) => dot(way(frame, foot, part('LowerLeg')), up) > 0.7)
      .sort((a, b) => dot(subtract(a.position(foot), b.position(foot)), up))
      .slice(0, Math.ceil(frames.length / 4));
    const sole = unit(meanWithin(planted, foot, () => up));
    const toes = part('Toes') < 0 ? undefined : poser.line(foot, part('Toes'));
    if (planted.length) poser.aim(foot, [sole, up], forward, toes);

    const arm = ['UpperArm', 'LowerArm', 'Hand'].map(part);
    if (arm.includes(-1)) continue;
    const outward = scaled(LEFT, side === 'left' ? 1 : -1);
    poser.limb(arm, outward, forward);
    const [index, middle, little] = ['Index', 'Middle', 'Little'].map((finger) =>
      part(`${finger}Proximal`),
    );
    const palm = middle < 0 ? ZERO : snapped(poser.line(arm[2], middle), NEAR);
    const knuckles =
      index < 0 || little < 0 ? undefined : snapped(poser.line(little, index, arm[2]), NEAR);
    poser.aim(arm[2], [palm, outward], forward, knuckles);
    for (const bone of FINGERS.slice(1).flatMap((name) => fingerRoles(side, name).map(joint))) {
      if (bone < 0) continue;
      const along = parents[bone + 1] === bone ? poser.line(bone, bone + 1) : ZERO;
      poser.aim(bone, [along, outward], forward);
    }
  }
}
