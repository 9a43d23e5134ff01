import type { Figures } from '../../../core/draw/drawing.js';
import { hypot } from '../../../core/math/scalar.js';
import type { Animator } from '../../../motion/animator.js';
import { wrapAngle, yawOf } from '../../../core/math/quat.js';
import { subtract, vectorAt, type Vec3 } from '../../../core/math/vec3.js';
import { ease } from '../../../motion/playback/easing.js';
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
  const { placement, params, setup } = animator;
  const position = moved ? vectorAt(moved.position, index * 3) : placement.position;
  const { position: last } = placement;
  const measured = hypot(position[0] - last[0], position[2] - last[2]) / seconds / placement.scale;
  const walked = measured < MAX_WALKING_SPEED * setup.rig.anatomy.size ? measured : 0;
  const speed = course.speed === null ? walked : course.speed / placement.scale;
  placement.position = position;
  params.set(WALKING_SPEED, speed, false);

  const isStanding = walked < 0.02 * setup.rig.anatomy.size;
  const heading = moved && vectorAt(moved.heading, index * 3);
  const direction = course.face && isStanding ? subtract(course.face, position) : heading;
  const yaw = direction && yawToward(animator, direction);
  if (yaw === undefined) course.turning = 0;
  else {
    const goal = placement.yaw + wrapAngle(yaw - placement.yaw);
    [placement.yaw, course.turning] = ease(
      [placement.yaw, course.turning],
      goal,
      TURN_SETTLING,
      seconds,
    );
  }
}
