import { lerp, smoothstep } from '../../core/math/scalar.js';

export const CURVES = ['linear', 'quadratic', 'cubic', 'smooth'] as const;

/** How a need's level becomes urgency: a name, or `[level, urgency]` points joined by lines. */
export type Curve = (typeof CURVES)[number] | readonly (readonly number[])[];

export function respond(curve: Curve, level: number): number {
  if (curve === 'quadratic') return level * level;
  if (curve === 'linear') return level;
  if (curve === 'cubic') return level * level * level;
  if (curve === 'smooth') return smoothstep(level);
  const next = curve.findIndex(([at]) => at > level);
  if (next <= 0) return curve[next < 0 ? curve.length - 1 : 0][1];
  const [[x0, y0], [x1, y1]] = [curve[next - 1], curve[next]];
  return lerp(y0, y1, (level - x0) / (x1 - x0));
}
