/** A small villager who stands on the origin, drawn 100 units tall and facing right. */
import type { InstancesDrawable } from '../../../core/draw/drawing.js';
import { hashUnit } from '../../../core/math/hash.js';
import { eachFigure, fillEllipse, strokeCurve, type Brush } from '../brush.js';

const SKINS = ['#f6d2b0', '#e8b48a', '#c68a5e', '#8f5c3c'];
const HAIRS = ['#2e2226', '#5b3724', '#a8542c', '#d9b36a', '#b9b4b8'];
const TINTS = ['#3f7fbf', '#f2c14e', '#5fa878', '#b45aa0', '#ffffff', '#c8443c'];
const TROUSERS = '#3b3548';

function paintPerson(
  { context, palette }: Brush,
  color: string,
  index: number,
  phase: number,
): void {
  const pick = (choices: string[], key: number): string =>
    choices[Math.floor(hashUnit(key, index) * choices.length)];
  const [skin, hair] = [pick(SKINS, 1), pick(HAIRS, 2)];
  const coat = index ? palette.mix(color, pick(TINTS, 3), 0.55) : color;
  const stride = Math.sin(phase * 2 * Math.PI) * 13;
  fillEllipse(context, 'rgba(20,16,30,0.25)', [0, 0, 24, 8]);
  strokeCurve(context, TROUSERS, 11, [-6, -28, -6 - stride, -5]);
  strokeCurve(context, TROUSERS, 11, [6, -28, 6 + stride, -5]);
  context.translate(0, -Math.abs(stride) * 0.2);
  strokeCurve(context, palette.mix(coat, '#000', 0.25), 9, [13, -54, 17 - stride * 0.7, -33]);
  strokeCurve(context, coat, 32, [0, -48, 0, -38]);
  strokeCurve(context, palette.mix(coat, '#000', 0.15), 9, [-12, -54, -16 + stride * 0.7, -33]);
  fillEllipse(context, hair, [-1, -80, 21, 20]);
  fillEllipse(context, skin, [4, -75, 16, 14]);
  fillEllipse(context, hair, [2, -90, 17, 8, 0.15]);
  for (const x of [2, 13]) fillEllipse(context, '#2a2030', [x, -75, 2, 2.6]);
}

export function paintPeople(brush: Brush, { figures, color, size }: InstancesDrawable): void {
  eachFigure(brush, figures, { unit: size / 100, faces: true }, (index) => {
    paintPerson(brush, color, index, figures.phase[index]);
  });
}
