import type { Figures } from '../core/draw/drawing.js';
import { RADIANS_PER_DEGREE } from '../core/math/scalar.js';
import type { Field } from './field.js';
import { AXES, type Signal } from './signal.js';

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
