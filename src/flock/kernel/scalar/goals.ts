import { mix } from '../../../core/math/hash.js';
import { clamp } from '../../../core/math/scalar.js';
import { Goal, GoalKind, Plan, Request, Segment } from '../layout.js';
import type { Body } from './body.js';
import { reactToTarget } from './targets.js';
import { signed } from './vector.js';

const f = Math.fround;

/** Heads for a point ahead of the nearest one on the path. Of two segments, the later wins. */
function followPath(body: Body, goal: number): void {
  const { floats, ints } = body.heap;
  const aim = body.spares[0].clear();
  const offset = body.spares[1];
  const direction = body.spares[2];
  const width = floats[goal + Goal.Range];
  let least = Infinity;
  let segment = ints[goal + Goal.Data];
  for (let left = ints[goal + Goal.Size]; left > 0; left--, segment += Segment.Words) {
    offset
      .read(floats, segment + Segment.From)
      .subtract(body.position)
      .stretch(floats, Plan.Aim);
    direction.read(floats, segment + Segment.Direction);
    const length = floats[segment + Segment.Length];
    const along = clamp(-offset.dot(direction), 0, length);
    const spent = along >= length ? width : 0;
    const cost = f(offset.addScaled(direction, along).length() + spent);
    if (cost > least) continue;
    least = cost;
    aim.copy(offset.addScaled(direction, width - spent));
  }
  aim.normalise();
  body.steerToward(Request.Goals, aim.scale(floats[Plan.MaxSpeed]), floats[goal + Goal.Weight]);
}

function followFlow(body: Body, goal: number): void {
  const { floats } = body.heap;
  const { position, flow: field } = body;
  field.sample(goal, position.x, position.y, position.z);
  const flow = body.spares[0].set(field.x, field.y, field.z);
  const weight = f(Math.min(1, flow.normalise()) * floats[goal + Goal.Weight]);
  body.steerToward(Request.Goals, flow.scale(floats[Plan.MaxSpeed]), weight);
}

/** Close to the sine of an angle in turns. */
function wave(turns: number): number {
  const part = f(f(turns - Math.floor(turns)) - 0.5);
  return f(part * f(Math.abs(part) * 16 - 8));
}

function swirl({ heap, position, spares, requests }: Body, goal: number): void {
  const { floats } = heap;
  const phase = spares[0].copy(position).stretch(floats, goal + Goal.Rate);
  const { x, y, z } = phase.subtract(spares[1].read(floats, goal + Goal.At));
  const push = spares[1].set(
    wave(z) + wave(f(y + 0.25)),
    wave(x) + wave(f(z + 0.25)),
    wave(y) + wave(f(x + 0.25)),
  );
  requests[Request.Goals].addScaled(push, floats[goal + Goal.Weight]);
}

function wander({ heap, id, spares, requests }: Body, goal: number): void {
  const { floats, ints } = heap;
  const own = mix((id + ints[goal + Goal.Size]) | 0);
  const time = f(floats[goal + Goal.At] + signed(own, 0));
  const whole = Math.floor(time);
  const key = (own + ints[goal + Goal.Size + 1] + whole) | 0;
  const from = spares[0].noise(mix(key));
  from.addScaled(spares[1].noise(mix((key + 1) | 0)).subtract(from), f(time - whole));
  requests[Request.Goals].addScaled(from, floats[goal + Goal.Weight]);
}

const STEERS: Readonly<Record<number, (body: Body, goal: number) => void>> = {
  [GoalKind.Approach]: reactToTarget,
  [GoalKind.Escape]: reactToTarget,
  [GoalKind.Path]: followPath,
  [GoalKind.Flow]: followFlow,
  [GoalKind.Swirl]: swirl,
  [GoalKind.Wander]: wander,
};

export function pursueGoals(body: Body): void {
  const { floats, ints } = body.heap;
  body.requests[Request.Escape].clear();
  body.requests[Request.Goals].clear();
  if (ints[Plan.Extra])
    body.requests[Request.Goals].read(floats, ints[Plan.Extra] + body.index * 3);
  for (let number = 0; number < ints[Plan.GoalCount]; number++) {
    const goal = ints[Plan.Goals] + number * Goal.Words;
    STEERS[ints[goal + Goal.Kind]](body, goal);
  }
}
