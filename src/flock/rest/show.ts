/** What resting looks like, in figures and in words. */
import type { Figures } from '../../core/draw/drawing.js';
import { smoothstep } from '../../core/math/scalar.js';
import { vec3 } from '../../core/math/vec3.js';
import { RESTING_PHASE } from '../poise.js';
import type { Settings } from '../settings.js';
import { facing } from './flight.js';
import { CAUSES, Stage, type Cause, type Stay } from './stay.js';

/** The tangent of the angle by which a bird rears up to brake. */
const FLARE = 0.9;
const STAGES = ['moving', 'homing', 'landing', 'resting', 'leaving'] as const;

export interface RestExplanation {
  readonly stage: (typeof STAGES)[number];
  /** The name of the perch that it has claimed. */
  readonly perch?: string | undefined;
  /** Until it looks to rest, if it is moving, or until it grows restless, if it is resting. */
  readonly seconds: number;
  /** Why it is leaving. */
  readonly cause?: Cause | undefined;
}

/** Puts the headings of boids that land and rest over those that their velocities give. */
export function arrangeStays(
  { heading, phase }: Figures,
  resting: Float32Array,
  stays: readonly Stay[],
  { dimensions, ground }: Settings,
): void {
  const level = vec3();
  for (let index = 0; index < stays.length; index++) {
    const { hold, settled, yaw, spot } = stays[index];
    if (!hold) continue;
    const [share, folded] = [smoothstep(hold), smoothstep(settled)];
    const at = 3 * index;
    facing(yaw, dimensions, level);
    if (spot && dimensions === 3 && !ground) level[1] = FLARE * (1 - folded);
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      heading[at + axis] += (level[axis] - heading[at + axis]) * share;
      squared += heading[at + axis] * heading[at + axis];
    }
    for (let axis = 0; axis < 3; axis++) heading[at + axis] /= Math.sqrt(squared) || 1;
    resting[index] = folded;
    if (settled === 1) phase[index] = RESTING_PHASE;
  }
}

export function explainStay(stay: Stay, age: number): [text: string, RestExplanation] {
  const [stage, perch] = [STAGES[stay.stage], stay.spot?.name];
  const seconds = Math.max(0, stay.until - age);
  const cause = stay.stage === Stage.Leaving ? CAUSES[stay.cause] : undefined;
  const wait = `${seconds.toFixed(1)} s`;
  const texts = {
    moving: `It will look to rest in ${wait}.`,
    homing: `It has claimed a place on ${perch}, and is making for it.`,
    landing: perch ? `It is landing on ${perch}.` : 'It is slowing to rest.',
    resting: `It is resting${perch ? ` on ${perch}` : ''}, and will grow restless in ${wait}.`,
    leaving: `It is setting off, as it was ${cause}.`,
  };
  return [texts[stage], { stage, perch, seconds, cause }];
}
