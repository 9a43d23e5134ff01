import { aboutAxis, rotate, type Quaternion } from '../../core/math/quat.js';
import { add, scaled, subtract, UP, type Vector } from '../../core/math/vec3.js';

/** Where a model stands in the world. */
export interface Placement {
  position: Vector;
  /** Radians that the model is turned about +y, from +z toward +x. */
  yaw: number;
  scale: number;
}

export function rotationOf({ yaw }: Placement): Quaternion {
  return aboutAxis(UP, yaw);
}

export function toWorld(placement: Placement, point: Vector): Vector {
  return add(placement.position, rotate(rotationOf(placement), point), placement.scale);
}

export function toModel({ position, yaw, scale }: Placement, point: Vector): Vector {
  return scaled(rotate(aboutAxis(UP, -yaw), subtract(point, position)), 1 / scale);
}
