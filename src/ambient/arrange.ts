import type { Figures } from '../core/draw/drawing.js';
import { RADIANS_PER_DEGREE } from '../core/math/scalar.js';
import { anchorOf } from './bend.js';
import type { Field } from './field.js';
import { AXES, type Signal } from './signal.js';

/** What has a foot curves. What has a hook turns as a whole, in the x-y plane. */
function arrangeBend(field: Field, signal: Signal, figures: Figures, time: number): void {
  const isZ = Number(signal.aspect === 'bendZ');
  const hangs = anchorOf(field.state.settings) === 'hook';
  if (hangs && isZ) return;
  // A hanging tip goes toward +x by a turn away from +y in 2D, where y is down.
  const turn = figures.dimensions === 3 ? 1 : -1;
  for (let index = 0; index < figures.count; index++) {
    const radians = field.read(signal, index % field.count, time) * RADIANS_PER_DEGREE;
    if (hangs) figures.rotation[index] += turn * radians;
    else figures.bend[2 * index + isZ] += radians;
  }
}

/** Lays each signal over the figures as other systems left them. */
export function arrangeFigures(
  field: Field,
  signals: readonly Signal[],
  figures: Figures,
  time: number,
): void {
  const { count } = field;
  for (const signal of count ? signals : []) {
    const { aspect } = signal;
    if (!aspect) continue;
    if (aspect === 'bend' || aspect === 'bendZ') {
      arrangeBend(field, signal, figures, time);
      continue;
    }
    const axis = (AXES as readonly string[]).indexOf(aspect);
    const values = axis < 0 ? figures[aspect as 'scale'] : figures.position;
    for (let index = 0; index < figures.count; index++) {
      // A flock that has grown since borrows the motion of its first members.
      const value = field.read(signal, index % count, time);
      if (axis >= 0) values[3 * index + axis] += value;
      else if (aspect === 'rotation') values[index] += value * RADIANS_PER_DEGREE;
      else values[index] *= value;
    }
  }
}
