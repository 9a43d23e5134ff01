/** Agents as channels and as figures to draw. */
import type { Figures } from '../../core/draw/drawing.js';
import { atan2, fract, RADIANS_PER_DEGREE } from '../../core/math/scalar.js';
import type { Channel } from '../../core/sim/system.js';
import { strongFeelings } from '../emotion/expression.js';
import { MOOD_AXES } from '../emotion/names.js';
import type { AgentContext } from '../agent-context.js';
import type { Locomotion } from '../world/locomotion.js';

/** Below this share of its usual speed, an agent counts as standing. */
const AMBLE = 0.15;

export function isWalking({ state, species }: AgentContext, bodies: Locomotion): boolean {
  // A walk lasts until the thought that ends it, so that no moment of idling comes before an action.
  if (state.intent.walking && state.speed > 0) return true;
  return bodies.speedOf(state.body) > AMBLE * species.faculties.speed[0];
}

/** The clip that an agent shows: its action's, `walk`, or nothing while it idles. */
export function clipOf(mind: AgentContext, bodies: Locomotion): string {
  return mind.state.intent.clip || (isWalking(mind, bodies) ? 'walk' : '');
}

export interface Viewing {
  readonly bodies: Locomotion;
  readonly dimensions: 2 | 3;
  readonly needs: readonly string[];
  mindAt(index: number): AgentContext | undefined;
  fractionAt(time: number): number;
}

/** An index that has no agent reads as 0, or as no text. */
export function agentChannels(viewing: Viewing): Channel[] {
  const { bodies } = viewing;
  const channel = <Value extends number | string>(
    name: string,
    absent: Value,
    read: (mind: AgentContext, time: number) => Value,
  ): Channel => ({
    name,
    // Walks and the rise and fall of needs are meant to recur.
    ...(absent === 0 && { coherent: true }),
    read(index, time) {
      const mind = viewing.mindAt(index);
      return mind ? read(mind, time) : absent;
    },
  });
  const amount = (name: string, read: (mind: AgentContext, time: number) => number): Channel =>
    channel<number>(name, 0, read);
  const word = (name: string, read: (mind: AgentContext) => string): Channel =>
    channel<string>(name, '', read);
  const facing = ({ state: { body } }: AgentContext): number =>
    atan2(bodies.facing(body, 1), bodies.facing(body, 0)) / RADIANS_PER_DEGREE;
  return [
    word('action', (mind) => mind.action),
    word('playing', (mind) => clipOf(mind, bodies)),
    ...['x', 'y', 'z']
      .slice(0, viewing.dimensions)
      .map((name, axis) =>
        amount(name, (mind, time) => bodies.positionOf(mind, viewing.fractionAt(time))[axis]),
      ),
    { ...amount('facing', facing), unit: 'degrees' },
    amount('speed', ({ state }) => bodies.speedOf(state.body)),
    ...viewing.needs.map((need) =>
      amount(`need.${need}`, (mind) => (mind.species.needs.has(need) ? mind.needs[need] : 0)),
    ),
    word('feeling', (mind) => strongFeelings(mind.feels)[0] ?? ''),
    word('face', (mind) => mind.expression.face),
    ...MOOD_AXES.map((axis) => amount(axis, (mind) => mind.feels[axis])),
    amount('posture', (mind) => mind.expression.posture),
  ];
}

/** Puts one agent into the figure at `index`. */
export function pose(
  figures: Figures,
  index: number,
  mind: AgentContext,
  bodies: Locomotion,
  fraction: number,
): void {
  const { body } = mind.state;
  const at = bodies.positionOf(mind, fraction);
  // A flat world lies on the ground of a 3D view.
  const second = 3 * index + Math.max(figures.dimensions, at.length) - 1;
  figures.position[3 * index] = at[0];
  figures.position[3 * index + 1] = at.length === 3 ? at[1] : 0;
  figures.position[second] = at[at.length - 1];
  figures.heading[3 * index] = bodies.facing(body, 0);
  figures.heading[second] = bodies.facing(body, 1);
  figures.phase[index] = isWalking(mind, bodies) ? fract(bodies.strides(body, fraction)) : 0;
}
