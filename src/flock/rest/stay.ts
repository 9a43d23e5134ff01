import type { Vec3, Vec3Out } from '../../core/math/vec3.js';
import type { Spot } from './spots.js';

/** The kernel steers a boid in the first two. */
export enum Stage {
  Moving,
  /** It has claimed a spot, and flies there with the flock. */
  Homing,
  Landing,
  Resting,
  Leaving,
}

/** Why a boid left its rest. */
export const CAUSES = ['restless', 'startled', 'alarmed'] as const;
export type Cause = (typeof CAUSES)[number];

/** Where one boid is in its round of moving and resting. Times are ages of the flock. */
export class Stay {
  stage: Stage = Stage.Moving;
  /** When the stage runs out. */
  until = 0;
  /** When a fright will take effect, or −1. */
  alarmAt = -1;
  /** Of that fright, or of the last departure, as a place in `CAUSES`. */
  cause = 0;
  /** The level angle that it faces at rest, the one that it is turning to, and when it next turns. */
  yaw = 0;
  wantedYaw = 0;
  turnAt = 0;
  /** From 0 to 1: how far it faces by `yaw` rather than by its velocity, and has folded its wings. */
  hold = 0;
  settled = 0;
  /** The way from the danger, and then the way that it leaves. */
  readonly away: Vec3Out = [0, 0, 0];
  spot: Spot | undefined;
}

const SAVED = [
  'stage',
  'until',
  'alarmAt',
  'cause',
  'yaw',
  'wantedYaw',
  'turnAt',
  'hold',
  'settled',
] as const;
/** Those, `away`, whether it has a spot, and where that is. */
export const STAY_NUMBERS: number = SAVED.length + 7;

export function packStays(stays: readonly Stay[]): Float64Array {
  const packed = new Float64Array(stays.length * STAY_NUMBERS);
  stays.forEach((stay, index) => {
    const spot = stay.spot ? [1, ...stay.spot.at] : [];
    packed.set([...SAVED.map((key) => stay[key]), ...stay.away, ...spot], index * STAY_NUMBERS);
  });
  return packed;
}

/** A spot is known only by its place, until it is matched with one of today's. */
export function unpackStays(packed: Float64Array): Stay[] {
  return Array.from({ length: packed.length / STAY_NUMBERS }, (_, index) => {
    const row = [...packed.subarray(index * STAY_NUMBERS, (index + 1) * STAY_NUMBERS)];
    const [x, y, z, hasSpot, ...at] = row.slice(SAVED.length);
    return Object.assign(
      new Stay(),
      Object.fromEntries(SAVED.map((key, place) => [key, row[place]])),
      {
        away: [x, y, z],
        spot: hasSpot ? { at: at as unknown as Vec3, name: '', isTaken: true } : undefined,
      },
    );
  });
}
