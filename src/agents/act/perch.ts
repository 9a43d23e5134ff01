/**
 * Sitting, lying and being indoors. A seat may be inside a solid, where no body can walk, so the
 * body waits beside it, out of everyone's way, while the agent is shown easing across.
 */
import { clamp } from '../../core/math/scalar.js';
import type { AgentState, Perch } from '../state.js';

/** Seconds to get on or off. */
const SETTLING = 0.5;

/** From 0, on its feet, to 1, right on its perch. */
export function shareOf({ from, since, isOn }: Perch, time: number): number {
  const change = Math.max(0, time - since) / SETTLING;
  return clamp(isOn ? from + change : from - change, 0, 1);
}

/** Carries out what a thought asked for. It does not walk off until it is up. */
export function perchOrRise(state: AgentState, time: number): void {
  const { intent, perch } = state;
  const from = perch ? shareOf(perch, time) : 0;
  if (intent.seat && (!from || perch?.seat.id === intent.seat.id)) {
    state.perch = perch?.isOn
      ? { ...perch, seat: intent.seat }
      : { seat: intent.seat, from, since: time, isOn: true };
  } else if (perch) {
    if (perch.isOn) state.perch = { ...perch, from, since: time, isOn: false };
    if (from) intent.pace = 0;
    else state.perch = null;
  }
}

export function isIndoors({ perch }: AgentState): boolean {
  return perch !== null && perch.isOn && perch.seat.pose === 'indoors';
}
