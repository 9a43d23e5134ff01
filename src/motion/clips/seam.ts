/** Where a clip that does not end as it starts goes round, it fades between its two ends. */
import { smoothstep } from '../../core/math/scalar.js';
import type { Rig } from '../rig.js';
import { ROTATION, STRIDE } from '../skeleton/pose.js';
import type { Clip } from './clip.js';

/** In seconds of the clip. */
export interface Seam {
  /** At `at`, the pose is that of `offset` later; at `clear`, it is the clip's own again. */
  readonly at: number;
  readonly clear: number;
  readonly offset: number;
  /** Whether its first time through is left as it is. */
  readonly isLater: boolean;
}

const FADE = 0.3;
/** Many captures open with a frame or two in a T. */
const OPENING = 0.05;
/** The cosine of half of 10°. Joints that end nearer than that to their start were made to loop. */
const ALIKE = 0.9962;

function endsAsItStarts(rig: Rig, clip: Clip): boolean {
  const [first, last] = [0, clip.seconds].map((time) => {
    const pose = rig.skeleton.rest.slice();
    rig.sampleInPlace(clip, time, pose);
    return pose;
  });
  for (let at = ROTATION; at < rig.joints * STRIDE; at += STRIDE) {
    let cosine = 0;
    for (let part = at; part < at + 4; part++) cosine += first[part] * last[part];
    if (Math.abs(cosine) < ALIKE) return false;
  }
  return true;
}

/** A walk fades into the part of itself that lies beyond its whole strides, and so stays in step. */
export function findSeam(rig: Rig, clip: Clip): Seam | undefined {
  const { seconds } = clip;
  const { strides, loops } = rig.locomotion(clip);
  if (!strides || loops) {
    if (endsAsItStarts(rig, clip)) return undefined;
    return { at: 0, clear: Math.min(FADE, seconds / 2), offset: seconds, isLater: true };
  }
  const [start, end] = [strides.timeAt(0), strides.timeAt(strides.count)];
  const [before, after] = [start - OPENING, seconds - end];
  const fade = Math.min(FADE, (end - start) / 2, Math.max(before, after, OPENING));
  return before > after && before >= fade
    ? { at: end, clear: end - fade, offset: start - end, isLater: false }
    : { at: start, clear: start + fade, offset: end - start, isLater: false };
}

/** How much of the clip's other end shows at a time, after so many cycles. */
export function shareOfSeam({ at, clear, isLater }: Seam, time: number, cycles: number): number {
  return isLater && cycles <= 1 ? 0 : smoothstep((time - clear) / (at - clear));
}
