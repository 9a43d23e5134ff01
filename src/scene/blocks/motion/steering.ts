import type { Figures } from '../../../core/draw/drawing.js';
import { atan2, hypot } from '../../../core/math/scalar.js';
import type { Animator } from '../../../motion/animator.js';
import { wrapAngle, yawOf } from '../../../core/math/quat.js';
import { vectorAt, type Vec3 } from '../../../core/math/vec3.js';
import { easeInPlace } from '../../../motion/playback/easing.js';
import { WALKING_SPEED } from './layers.js';

/** What one copy has been told about getting around. */
export interface Course {
  /** World units a second, or null to measure it. */
  speed: number | null;
  /** A point to turn toward while standing. */
  face: Vec3 | null;
  /** Radians a second. */
  turning: number;
}

/** Seconds to come round to a new direction. */
const TURN_SETTLING = 0.4;
/** In body sizes a second. Anything faster was put there, and did not walk. */
const MAX_WALKING_SPEED = 50;

/** Working space, so that a step allocates nothing. */
const turn = { goal: -0, value: -0, velocity: -0 };

/** The yaw that points a model's own front along a direction, if that has any on the ground. */
export function yawToward({ setup }: Animator, direction: Vec3): number | undefined {
  const level = hypot(direction[0], direction[2]) > 1e-6;
  return level ? yawOf(direction) - setup.rig.anatomy.front : undefined;
}

/** Takes a copy to where the actor's other systems have put it, and sets the speed that it walks at. */
export function steer(
  animator: Animator,
  course: Course,
  moved: Figures | undefined,
  index: number,
  seconds: number,
): void {
  const { placement, params, setup, feet } = animator;
  const { position, scale } = placement;
  const { size, front } = setup.rig.anatomy;
  const at = index * 3;
  let walked = 0;
  if (moved) {
    const gone = hypot(moved.position[at] - position[0], moved.position[at + 2] - position[2]);
    if (gone / seconds / scale < MAX_WALKING_SPEED * size) walked = gone / seconds / scale;
    vectorAt(moved.position, at, position);
  }
  params.set(WALKING_SPEED, course.speed === null ? walked : course.speed / scale, false);
  if (feet && (course.speed || course.face)) feet.isWanted = true;

  const face = walked < 0.02 * size ? course.face : null;
  const x = face ? face[0] - position[0] : (moved?.heading[at] ?? 0);
  const z = face ? face[2] - position[2] : (moved?.heading[at + 2] ?? 0);
  if (hypot(x, z) <= 1e-6) return void (course.turning = 0);
  turn.goal = placement.yaw + wrapAngle(atan2(x, z) - front - placement.yaw);
  turn.value = placement.yaw;
  turn.velocity = course.turning;
  easeInPlace(turn, TURN_SETTLING, seconds);
  placement.yaw = turn.value;
  course.turning = turn.velocity;
}
