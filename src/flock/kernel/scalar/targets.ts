import { clamp } from '../../../core/math/scalar.js';
import { Boid, Edge, Goal, GoalKind, Plan, Request } from '../layout.js';
import { across, type Body } from './body.js';
import { over, type Vector } from './vector.js';

const f = Math.fround;

/** The way from the boid to the point at `word`. */
function offsetTo({ heap, position }: Body, word: number, into: Vector): Vector {
  const { floats, ints } = heap;
  into.read(floats, word).subtract(position);
  if (ints[Plan.Edge] === (Edge.Wrap as number)) {
    into.set(across(floats, into.x, 0), across(floats, into.y, 1), across(floats, into.z, 2));
  }
  return into.stretch(floats, Plan.Aim);
}

/** The record of the nearest target within `range`, the earlier of two alike, or 0. */
export function findNearest(body: Body, grid: number, range: number): number {
  const { runs, spares } = body;
  let least = f(range * range);
  let chosen = 0;
  runs.find(grid, body.position);
  for (let run = 0; run < runs.end; run += 2) {
    for (let record = runs.bounds[run]; record < runs.bounds[run + 1]; record += Boid.Words) {
      const trial = offsetTo(body, record, spares[2]);
      const squared = trial.dot(trial);
      if (squared > least || (squared === least && record > chosen)) continue;
      least = squared;
      chosen = record;
    }
  }
  return chosen;
}

/** Seek, arrive, pursue, flee and evade. */
export function reactToTarget(body: Body, goal: number): void {
  const { floats, ints } = body.heap;
  const grid = ints[goal + Goal.Targets];
  const range = floats[goal + Goal.Range];
  const record = grid && findNearest(body, grid, range);
  if (!record && !ints[goal + Goal.HasPoint]) return;
  const offset = offsetTo(body, record || goal + Goal.At, body.spares[0]);
  const velocity = body.spares[1].read(floats, record ? record + Boid.Velocity : goal + Goal.Rate);

  const top = floats[Plan.MaxSpeed];
  const weight = floats[goal + Goal.Weight];
  const distance = offset.length();
  const lead = Math.min(over(distance, top), floats[goal + Goal.Lead]);
  const ahead = offset.addScaled(velocity.stretch(floats, Plan.Aim), lead).normalise();
  if (ints[goal + Goal.Kind] === (GoalKind.Escape as number)) {
    const alarm = clamp(2 * f(1 - over(distance, range)), 0, 1);
    body.steerToward(Request.Escape, offset.scale(-top), f(weight * alarm));
    return;
  }
  const speed = f(top * Math.min(1, f(ahead * floats[goal + Goal.Braking])));
  const pull = Math.min(1, f(distance * floats[goal + Goal.Fading]));
  offset.scale(speed).addScaled(velocity, floats[goal + Goal.Matching]);
  const { flow, position } = body;
  const detour = ints[goal + Goal.Data];
  if (detour && flow.leads(detour, position.x, position.y, position.z))
    offset.set(flow.x, flow.y, flow.z).scale(top);
  body.steerToward(Request.Goals, offset, f(weight * f(pull * pull)));
}
