import { aboutAxis, rotate, type Quaternion } from '../../core/math/quat.js';
import { add, scaled, subtract, UP, type Vec3 } from '../../core/math/vec3.js';

/** Where a model stands in the world. */
export interface Placement {
  position: Vec3;
  /** Radians that the model is turned about +y, from +z toward +x. */
  yaw: number;
  scale: number;
}

export function rotationOf({ yaw }: Placement): Quaternion {
  return aboutAxis(UP, yaw);
}

export function toWorld(placement: Placement, point: Vec3): Vec3 {
  return add(placement.position, rotate(rotationOf(placement), point), placement.scale);
}

export function toModel({ position, yaw, scale }: Placement, point: Vec3): Vec3 {
  return scaled(rotate(aboutAxis(UP, -yaw), subtract(point, position)), 1 / scale);
}
