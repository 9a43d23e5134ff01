/** The doors and links of a 3D level, as something to look at. */
import type { Shape } from '../../core/draw/drawing.js';
import { add, cross, subtract, unit, UP, X_AXIS, type Vec3 } from '../../core/math/vec3.js';
import { between } from '../../nav/mesh/geometry.js';
import type { NavMesh } from '../../nav/mesh/mesh.js';
import type { LinkOptions } from '../../nav/mesh/options.js';

const DOOR_COLORS = { open: '#a9713f', shut: '#a9713f', locked: '#7c3b34' };
const RAIL = '#6b4a2f';

/** Only a link that is climbed has anything to show. */
function ladderOf({ from, to, arc }: LinkOptions, radius: number): Shape[] {
  const rise = Math.abs(to[1] - from[1]);
  if (arc !== undefined || rise < 3 * radius) return [];
  const [foot, top] = from[1] < to[1] ? [from, to] : [to, from];
  const side = unit(cross(subtract(top, foot), UP), X_AXIS);
  // It leans a little ahead of whoever climbs it.
  const [base, head] = [0.25, 0.5].map((part) => between(foot, top, part));
  const at = (part: number, across: number): Vec3 =>
    add(
      between([base[0], foot[1], base[2]], [head[0], top[1], head[2]], part),
      side,
      across * radius,
    );
  const bar = (a: Vec3, b: Vec3): Shape => ({
    type: 'capsule',
    from: a,
    to: b,
    radius: radius / 10,
    fill: RAIL,
  });
  const rungs = Math.min(100, Math.round(rise / radius));
  return [
    ...[-0.8, 0.8].map((across) => bar(at(0, across), at(1, across))),
    ...Array.from({ length: rungs }, (_, rung) =>
      bar(at((rung + 0.5) / rungs, -0.8), at((rung + 0.5) / rungs, 0.8)),
    ),
  ];
}

export function fittingShapes({ ground: { doors, links }, radius }: NavMesh): Shape[] {
  const leaves = doors.all.map(({ from, to, height }, door): Shape => {
    const state = doors.states[door];
    const edge = state === 'open' ? add(from, cross(subtract(to, from), UP)) : to;
    const points = [from, edge, add(edge, UP, height), add(from, UP, height)];
    return { type: 'polygon', points, fill: DOOR_COLORS[state] };
  });
  return [...leaves, ...Object.values(links).flatMap((link) => ladderOf(link, radius))];
}
