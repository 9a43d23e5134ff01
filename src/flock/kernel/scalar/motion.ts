import { mix } from '../../../core/math/hash.js';
import { clamp } from '../../../core/math/scalar.js';
import { ALONE, DEAD_ASTERN, Edge, Plan, Request, TRACE, Turn } from '../layout.js';
import type { Body } from './body.js';
import { over, type Vector } from './vector.js';

const f = Math.fround;

export function cruise({ heap, requests, heading, speed }: Body): void {
  const lag = f(heap.floats[Plan.CruiseSpeed] - speed);
  requests[Request.Cruise].copy(heading).scale(f(lag * heap.floats[Plan.CruiseGain]));
}

/**
 * Grants the requests their turns at the budget, and returns the sum of what they got. Each
 * request is left holding what it did not get.
 */
export function allocate({ heap, requests, spares }: Body): Vector {
  const { floats, ints } = heap;
  const total = spares[0].clear();
  let left = floats[Plan.Budget];
  for (let number = 0; number < ints[Plan.Turns]; number++) {
    const turn = Plan.TurnList + number * Turn.Words;
    const request = requests[ints[turn + Turn.Request]].stretch(floats, Plan.Free);
    const asked = request.length();
    const threshold = floats[turn + Turn.Threshold];
    if (!(asked >= threshold)) continue;
    const granted = Math.min(asked, f(left * floats[turn + Turn.Share]));
    const part = over(granted, asked);
    total.addScaled(request, part);
    request.scale(f(1 - part));
    left = threshold > 0 ? 0 : f(left - granted);
  }
  return floats[Plan.Budget] === 1 ? total : total.scale(Math.min(1, over(1, total.length())));
}

/** A boid at its least speed cannot slow, so a pull from dead astern would never turn it. */
function breakDeadlock({ heap, heading, speed, id, spares }: Body, steering: Vector): void {
  const along = steering.dot(heading);
  const astern = along < f(steering.length() * -DEAD_ASTERN);
  if (!astern || f(speed * DEAD_ASTERN) > heap.floats[Plan.MinSpeed]) return;
  steering.addScaled(spares[1].noise(mix(id)).stretch(heap.floats, Plan.Free), f(along / 8));
}

/** The pull that it takes to keep the boid moving. Call it before the requests are granted. */
function stictionOf({ heap, requests }: Body): number {
  const push = requests[Request.Separation];
  return f(heap.floats[Plan.Stiction] * (push.dot(push) > 0 ? 1 : ALONE));
}

/** Static friction: without it, a crowd that has arrived would shuffle for ever. */
function rests(
  { heap: { floats }, heading, speed }: Body,
  steering: Vector,
  stiction: number,
): boolean {
  if (!(speed < floats[Plan.StopSpeed] && steering.length() < stiction)) return false;
  return speed * 2 < floats[Plan.MinSpeed] || steering.dot(heading) <= 0;
}

function lean(body: Body, steering: Vector): void {
  const { floats } = body.heap;
  const { x, y, z } = body.heading;
  const aboutY = f(f(z * steering.x) - f(x * steering.z));
  const aboutZ = f(f(x * steering.y) - f(y * steering.x));
  const wanted = f(f(aboutY * floats[Plan.BankAboutY]) + f(aboutZ * floats[Plan.BankAboutZ]));
  body.bank = f(body.bank + f(f(wanted - body.bank) * floats[Plan.BankEasing]));
}

function wrapped(floats: Float32Array, value: number, axis: number): number {
  const low = floats[Plan.Low + axis];
  const laps = Math.floor(f(f(value - low) * floats[Plan.Frequency + axis]));
  return clamp(f(value - f(laps * floats[Plan.Period + axis])), low, floats[Plan.High + axis]);
}

/** Where a boid ends on one axis if it bounces off the edge. One that starts outside flies in. */
function held(floats: Float32Array, from: number, to: number, axis: number): number {
  const low = floats[Plan.Low + axis];
  const high = floats[Plan.High + axis];
  return from >= low && from <= high ? clamp(to, low, high) : to;
}

export function move(body: Body): void {
  const { heap, position, velocity } = body;
  const { floats, ints } = heap;
  const stiction = stictionOf(body);
  const steering = allocate(body);
  const resting = rests(body, steering, stiction);
  breakDeadlock(body, steering);
  lean(body, steering);
  const speed = velocity.addScaled(steering, floats[Plan.Kick]).length();
  velocity.scale(over(clamp(speed, floats[Plan.MinSpeed], floats[Plan.MaxSpeed]), speed));
  if (resting) velocity.copy(body.heading).scale(f(floats[Plan.MinSpeed] * TRACE));
  const { x, y, z } = body.spares[1].copy(position).addScaled(velocity, floats[Plan.Seconds]);
  const edge: Edge = ints[Plan.Edge];
  if (edge === Edge.None) position.set(x, y, z);
  else if (edge === Edge.Wrap) {
    position.set(wrapped(floats, x, 0), wrapped(floats, y, 1), wrapped(floats, z, 2));
  } else {
    position.set(
      held(floats, position.x, x, 0),
      held(floats, position.y, y, 1),
      held(floats, position.z, z, 2),
    );
    if (position.x !== x) velocity.x = -velocity.x;
    if (position.y !== y) velocity.y = -velocity.y;
    if (position.z !== z) velocity.z = -velocity.z;
  }
}
