import * as v from 'valibot';
import { number, type Schema } from '../../core/options/schema.js';
import { fromDegrees, normalised, quat, type Quaternion } from '../../core/math/quat.js';
import { vec3, type Vec3 } from '../../core/math/vec3.js';

/** Degrees about the fixed x, y and z axes, in that order; or a quaternion. */
export type Rotation = Vec3 | Quaternion;

function numbers<T>(expected: string, least: number, most: number): Schema<T> {
  const list = v.array(number(), expected);
  return v.pipe(
    list,
    v.minLength(least, expected),
    v.maxLength(most, expected),
    // A list from the checker holds boxed numbers. One such would make the engine box every vector.
    v.transform((parts) => Object.assign(parts.length === 3 ? vec3() : quat(), parts)),
  ) as unknown as Schema<T>;
}

export function vector(): Schema<Vec3> {
  return numbers('three numbers [x, y, z]', 3, 3);
}

export function direction(): Schema<Vec3> {
  return v.pipe(
    vector(),
    v.check((parts) => parts.some((part) => Math.abs(part) > 1e-9), 'a direction that is not zero'),
  );
}

export function rotation(): Schema<Rotation> {
  return numbers('degrees [x, y, z] or a quaternion [x, y, z, w]', 3, 4);
}

export function toQuaternion(given: Rotation): Quaternion {
  return given.length === 3 ? fromDegrees(given) : normalised(given);
}
