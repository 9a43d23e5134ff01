import { aboutAxis, rotate, type Quaternion } from '../../core/math/quat.js';
import { cos, sin } from '../../core/math/scalar.js';
import { add, UP, vec3, type Vec3, type Vec3Out } from '../../core/math/vec3.js';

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

export function toModel(placement: Placement, point: Vec3, out: Vec3Out = vec3()): Vec3 {
  const { position, yaw, scale } = placement;
  const x = (point[0] - position[0]) / scale;
  const z = (point[2] - position[2]) / scale;
  const cosine = cos(yaw);
  const sine = sin(yaw);
  out[0] = x * cosine - z * sine;
  out[1] = (point[1] - position[1]) / scale;
  out[2] = x * sine + z * cosine;
  return out;
}
