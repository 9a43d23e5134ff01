import { AstirError } from '../../core/error.js';
import { clamp, smoothstep } from '../../core/math/scalar.js';
import { MAX_NUMBER } from '../../core/options/schema.js';
import { rotationOf, toWorld } from '../geometry/placement.js';
import {
  fromUnitVectors,
  fromRotationVector,
  inverse,
  rotate,
  toRotationVector,
} from '../../core/math/quat.js';
import { add, length, scaled, UP, type Vec3 } from '../../core/math/vec3.js';
import type { Body, Modifier } from '../modifier.js';
import { ease, type Spring } from '../playback/easing.js';
import type { Rig } from '../rig.js';
import type { Refit } from '../save/refit.js';
import { limbLength, type Limb } from '../skeleton/anatomy.js';
import { LimbMover } from './limb.js';

/** The height of the ground at a place, in world units. */
export type Ground = (x: number, z: number) => number;

/** Radians. A foot does not lie flat on anything steeper, such as the riser of a step. */
const MAX_SLOPE = 0.7;
/** As a share of a leg's length each second: the fastest that a foot follows a sudden step. */
const MAX_RISE = 4;
const HIPS_SETTLING = 0.15;

/** The limbs that a body stands on: its legs, and its arms too if they hang to the ground. */
export function standingLimbs({ anatomy }: Rig): Limb[] {
  const { limbs, rest } = anatomy;
  const legs = limbs.filter(({ kind }) => kind === 'leg');
  const knee = Math.max(...legs.map(({ middle }) => rest.position(middle)[1]));
  return limbs
    .filter(({ kind, end }) => kind === 'leg' || rest.position(end)[1] < knee)
    .filter((limb) => limbLength(rest, limb) > 0);
}

export interface FootIkState {
  /** The world height under each foot. Empty before the first step. */
  floors: number[];
  /** The world height that the hips stand on. */
  hips: Spring;
}

/** Stands a body on uneven ground: each foot keeps the height above it that the clip gave it. */
export class FootIk implements Modifier<FootIkState> {
  readonly name = 'feet';
  readonly isActive = true;
  #state: FootIkState = { floors: [], hips: [0, 0] };
  readonly #body: Body;
  readonly #ground: Ground;
  readonly #limbs: readonly LimbMover[];

  constructor(body: Body, ground: Ground) {
    const { rig } = body;
    this.#body = body;
    this.#ground = ground;
    this.#limbs = standingLimbs(rig).map((limb) => new LimbMover(rig.anatomy, limb));
    if (this.#limbs.length && rig.skeleton.roles.has('hips')) return;
    throw new AstirError(
      'invalid-option',
      'found no legs to stand on. Name their joints with withRoles',
      { path: ['ground'] },
    );
  }

  capture(): FootIkState {
    return this.#state;
  }

  /** Fresh floors are those of where it started, so they are found again unless they were saved. */
  resume(state: FootIkState | undefined, refit: Refit): void {
    const fits = state && refit.isSameSkeleton && state.floors.length === this.#limbs.length;
    this.#state = fits ? state : { floors: [], hips: [0, 0] };
  }

  apply(seconds: number): void {
    const { rig, posture, placement } = this.#body;
    const { anatomy, skeleton } = rig;
    const state = this.#state;
    const { scale } = placement;
    const base = this.#heightAt(placement.position, placement.position[1]);
    placement.position = [placement.position[0], base, placement.position[2]];
    const leg = limbLength(anatomy.rest, this.#limbs[0].limb) * scale;
    const feet = this.#limbs.map((mover) => mover.hold(posture));
    // A body that has been put on another level does not climb to it.
    const isElsewhere = state.floors.some((floor) => Math.abs(floor - base) > leg);
    const atOnce = !state.floors.length || seconds === Infinity || isElsewhere;
    state.floors = feet.map((foot, at) => {
      const floor = clamp(
        this.#heightAt(toWorld(placement, foot), base),
        base - leg / 2,
        base + leg / 2,
      );
      const most = MAX_RISE * leg * seconds;
      return atOnce ? floor : clamp(floor, state.floors[at] - most, state.floors[at] + most);
    });
    // The hips stand on the lowest floor, so that no leg has to stretch.
    const lowest = Math.min(...state.floors);
    const eased = ease(state.hips, lowest, atOnce ? 0 : HIPS_SETTLING, seconds);
    state.hips = eased[0] > lowest ? [lowest, 0] : eased;
    posture.shift(skeleton.roles.get('hips') ?? 0, scaled(UP, (state.hips[0] - base) / scale));
    this.#limbs.forEach((mover, at) => {
      const { limb } = mover;
      const lifted = ((feet[at][1] - anatomy.rest.position(limb.end)[1]) * scale) / leg;
      const tilt = this.#tiltAt(toWorld(placement, feet[at]), leg * 0.08);
      feet[at][1] += (state.floors[at] - base) / scale;
      mover.solve(posture);
      const grip =
        (1 - smoothstep(lifted / 0.15)) * (1 - smoothstep((length(tilt) - MAX_SLOPE) / 0.2));
      posture.turn(
        limb.end,
        fromRotationVector(scaled(rotate(inverse(rotationOf(placement)), tilt), grip)),
      );
    });
  }

  /** Where the ground has no height, as off the edge of a map, `fallback` stands in. */
  #heightAt([x, , z]: Vec3, fallback: number): number {
    const height = this.#ground(x, z);
    return typeof height === 'number' && Math.abs(height) <= MAX_NUMBER ? height : fallback;
  }

  #tiltAt(point: Vec3, reach: number): Vec3 {
    const here = this.#heightAt(point, 0);
    const fall = (way: Vec3): number =>
      this.#heightAt(add(point, way, -reach), here) - this.#heightAt(add(point, way, reach), here);
    return toRotationVector(fromUnitVectors(UP, [fall([1, 0, 0]), 2 * reach, fall([0, 0, 1])]));
  }
}
