import type { Channel } from '../../../core/sim/system.js';
import type { Animator } from '../../../motion/animator.js';
import {
  jointInWorld,
  placementChannels,
  playingOn,
  strideChannel,
} from '../../../motion/explain.js';
import type { Setup } from '../../../motion/setup.js';
import { ACTION } from './layers.js';

const TRACED = ['head', 'leftHand', 'rightHand', 'leftFoot', 'rightFoot'];

/** `has` says what the actor's other systems already report. */
export function motionChannels(
  { rig, options }: Setup,
  animators: readonly Animator[],
  fractionAt: (time: number) => number,
  has: { readonly clip: boolean; readonly place: boolean },
): Channel[] {
  const clip: Channel = {
    name: 'clip',
    read: (index) => playingOn(animators[index], ACTION) || playingOn(animators[index], ''),
  };
  const breath: Channel = {
    name: 'breath',
    read: (index, time) => animators[index].alive?.breathAt(time) ?? 0,
  };
  // Limbs follow their clips and each other, as they are meant to.
  const joints = TRACED.flatMap((role) => {
    const joint = rig.skeleton.roles.get(role);
    return joint === undefined
      ? []
      : ['x', 'y', 'z'].map((name, axis): Channel => ({
          name: `${role}.${name}`,
          coherent: true,
          read: (index) => jointInWorld(animators[index], joint)[axis],
        }));
  });
  return [
    ...(has.clip ? [] : [clip]),
    ...(has.place ? [] : placementChannels(animators, fractionAt)),
    strideChannel(animators),
    ...(options.alive ? [breath] : []),
    ...joints,
  ];
}
