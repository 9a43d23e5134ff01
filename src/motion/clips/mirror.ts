import {
  fromUnitVectors,
  inverse,
  multiply,
  quaternionAt,
  rotate,
  store,
  type Quaternion,
} from '../../core/math/quat.js';
import { add, distance, dot, subtract, unit, vectorAt, type Vec3 } from '../../core/math/vec3.js';
import type { Anatomy } from '../skeleton/anatomy.js';
import { pairSides } from '../skeleton/names.js';
import { STRIDE } from '../skeleton/pose.js';
import { ModelSpacePose } from '../skeleton/model-pose.js';
import type { Skeleton } from '../skeleton/skeleton.js';
import { controlOf, GAZE_CONTROLS } from '../vrm/controls.js';
import { WIDTHS, type Clip, type Track } from './clip.js';

/** Each joint's twin on the other side, or itself. */
export function pairJoints({ joints, roles }: Skeleton): number[] {
  const twins = pairSides(joints);
  for (const [role, joint] of roles) {
    const other = role.startsWith('left') ? roles.get(`right${role.slice(4)}`) : undefined;
    if (other !== undefined) [twins[joint], twins[other]] = [other, joint];
  }
  return twins;
}

/** Directions that differ by less than this, about a degree, are a rigger's slip. */
const ALIKE = 0.02;

/** The rest pose, with each bone of one side laid as the reflection of its twin. */
function evenedOut(
  skeleton: Skeleton,
  twins: readonly number[],
  reflect: (v: Vec3) => Vec3,
): ModelSpacePose {
  const { parents } = skeleton;
  const posture = new ModelSpacePose(skeleton);
  const bone = (end: number): Vec3 =>
    unit(subtract(posture.position(end), posture.position(parents[end])));
  twins.forEach((twin, joint) => {
    const child = joint + 1;
    if (twin >= joint || parents[child] !== joint || parents[twins[child]] !== twin) return;
    const [now, wanted] = [bone(child), reflect(bone(twins[child]))];
    if (distance(now, wanted) > ALIKE) posture.turn(joint, fromUnitVectors(now, wanted));
  });
  return posture;
}

/**
 * Swaps left and right. Each key is taken to model space, reflected there and brought back by the
 * twin's own axes, so it does not matter how the bones' axes lie.
 */
export function mirrorClip(skeleton: Skeleton, { left }: Anatomy, clip: Clip): Clip {
  const twins = pairJoints(skeleton);
  const morphTwins = pairSides(skeleton.morphs.map(({ name, joint }) => `${joint} ${name}`));
  const reflect = (v: Vec3): Vec3 => add(v, left, -2 * dot(v, left));
  const rest = evenedOut(skeleton, twins, reflect);
  const reflectTurn = (q: Quaternion): Quaternion => [...reflect([-q[0], -q[1], -q[2]]), q[3]];

  const mirrorTrack = (track: Track): Track => {
    const { property, target: joint } = track;
    if (property === 'morph' && joint === controlOf(skeleton, GAZE_CONTROLS[0]))
      return { ...track, values: track.values.map((yaw) => -yaw) };
    if (property === 'morph') return { ...track, target: morphTwins[joint] };
    const twin = twins[joint];
    const toModel = rest.rotation(skeleton.parents[joint]);
    const fromModel = inverse(rest.rotation(skeleton.parents[twin]));
    const values = track.values.slice();
    for (let at = 0; property !== 'scale' && at < values.length; at += WIDTHS[property]) {
      if (property === 'rotation') {
        const turn = multiply(
          multiply(toModel, quaternionAt(values, at)),
          inverse(rest.rotation(joint)),
        );
        store(multiply(multiply(fromModel, reflectTurn(turn)), rest.rotation(twin)), values, at);
        continue;
      }
      const isTangent = track.interpolation === 'cubic' && (at / 3) % 3 !== 1;
      const [from, to] = [joint, twin].map((one) =>
        isTangent ? ([0, 0, 0] as const) : vectorAt(skeleton.rest, one * STRIDE),
      );
      const shift = reflect(rotate(toModel, subtract(vectorAt(values, at), from)));
      store(add(to, rotate(fromModel, shift)), values, at);
    }
    return { ...track, target: twin, values };
  };
  return { ...clip, tracks: clip.tracks.map(mirrorTrack) };
}
