import { smoothstep } from '../../../core/math/scalar.js';

/** How far the cat is into each of its movements. All are 0 at rest, and about 1 at the most. */
export interface CatPose {
  breath: number;
  /** How hard the tail lashes, and the turns through its stroke. */
  swish: number;
  swishPhase: number;
  yawn: number;
  stretch: number;
  startle: number;
  blink: number;
  twitch: number;
}

export function restingPose(): CatPose {
  return {
    breath: 0,
    swish: 0,
    swishPhase: 0,
    yawn: 0,
    stretch: 0,
    startle: 0,
    blink: 0,
    twitch: 0,
  };
}

/** Rises from 0 by `risen`, holds at 1 until `falling`, and is back at 0 by `end`, in seconds. */
function swell(seconds: number, risen: number, falling: number, end: number): number {
  return Math.min(smoothstep(seconds / risen), smoothstep((end - seconds) / (end - falling)));
}

/** Adds a clip, this many seconds in. A name that the cat does not know swishes its tail. */
export function addClip(pose: CatPose, clip: string, seconds: number): void {
  if (clip === 'yawn') pose.yawn = swell(seconds, 0.7, 1.25, 1.8);
  else if (clip === 'stretch') pose.stretch = swell(seconds, 0.6, 0.9, 1.5);
  else if (clip === 'startle') pose.startle = swell(seconds, 0.1, 0.35, 0.9);
  else if (clip === 'twitch') pose.twitch = swell(seconds, 0.08, 0.1, 0.24);
  else if (clip.includes('blink')) pose.blink = swell(seconds, 0.06, 0.11, 0.2);
  else if (clip.includes('sleep')) pose.blink = 1;
  else if (clip !== 'rest') {
    pose.swish = swell(seconds, 0.35, 0.65, 1.2);
    pose.swishPhase = seconds / 1.2;
  }
}
