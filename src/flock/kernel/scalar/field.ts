/** A boid's feeler through the distance field of a fixed cluster, at even steps. */
import { mix } from '../../../core/math/hash.js';
import type { Heap } from '../heap.js';
import { Cluster, GRAZING, Plan, Request, Sample, Solid } from '../layout.js';
import type { Body } from './body.js';
import type { Vector } from './vector.js';

const f = Math.fround;

function cellsAlong(floats: Float32Array, data: number, axis: number, value: number): number {
  return f(f(value - floats[data + Cluster.Origin + axis]) * floats[data + Cluster.Frequency]);
}

/** Leaves in `point` the way from its sample. Returns that sample's distance: off the field, Infinity. */
function sample({ floats, ints }: Heap, data: number, point: Vector, normal: Vector): number {
  const u = cellsAlong(floats, data, 0, point.x);
  const v = cellsAlong(floats, data, 1, point.y);
  const w = cellsAlong(floats, data, 2, point.z * floats[Plan.SolidDepth]);
  const column = Math.floor(f(u + 0.5));
  const row = Math.floor(f(v + 0.5));
  const layer = Math.floor(f(w + 0.5));
  const size = data + Cluster.Size;
  const isPast = column >= ints[size] || row >= ints[size + 1] || layer >= ints[size + 2];
  if (isPast || Math.min(column, row, layer) < 0) return Infinity;
  const index = (layer * ints[size + 1] + row) * ints[size] + column;
  const word = data + ints[data + Cluster.Samples] + index * Sample.Words;
  point.set(u - column, v - row, w - layer).scale(floats[data + Cluster.Spacing]);
  normal.read(floats, word + Sample.Normal);
  return floats[word + Sample.Distance];
}

/** Writes the swerve as the boid's request, and returns its urgency. */
export function feelField(body: Body, cluster: number): number {
  const { heap, heading: course, spares } = body;
  const { floats, ints } = heap;
  const steps = ints[cluster + Solid.Columns];
  const clearance = floats[Plan.Clearance];
  const reach = f(f(body.speed * floats[Plan.AvoidSeconds]) + clearance);
  const normal = spares[1];
  const kept = spares[2];
  let urgency = 0;
  let swerve = 0;
  for (let step = 0; step < steps; step++) {
    const part = f(step / steps);
    const away = spares[0].copy(body.position).addScaled(course, f(reach * part));
    const sampled = sample(heap, ints[cluster + Solid.Data], away, normal);
    if (sampled === Infinity) continue;
    const signed = f(sampled + normal.dot(away));
    const side = signed < 0 && sampled >= 0 ? -1 : 1;
    const depth = f(clearance - signed * side);
    if (!(depth > 0)) continue;
    const closing = -normal.scale(side).dot(course);
    const turn = closing > 0 ? f(f(1 - part) * Math.min(2, f(0.25 + f(3 * closing)))) : 0;
    const need = step ? turn : f(turn + f(depth / clearance));
    if (need > urgency) {
      kept.copy(normal);
      urgency = need;
      swerve = turn;
    }
    if (closing > GRAZING) break;
  }
  if (!urgency) return 0;
  const aside = body.requests[Request.Avoidance].noise(mix(body.id)).scale(1 / 1024);
  aside.addScaled(kept, 1).addScaled(course, -kept.dot(course));
  aside.stretch(floats, Plan.Aim).normalise();
  aside.scale(swerve).addScaled(kept, f(urgency - f(swerve * 0.75)));
  return urgency;
}
