import type { Vec3 } from '../core/math/vec3.js';
import type { Actor } from './actor.js';
import type { Stage } from './description.js';

/** For a 2D scene that gives no stage and no places. */
export const DEFAULT_STAGE: Stage = { width: 960, height: 540 };

/** The box that a host should show: the stage, or else whatever the actors take up. */
export function boundsOf(
  actors: readonly Actor[],
  stage: Stage | undefined,
  dimensions: 2 | 3,
): readonly [low: Vec3, high: Vec3] {
  const low: [number, number, number] = [Infinity, Infinity, Infinity];
  const high: typeof low = [-Infinity, -Infinity, -Infinity];
  const include = (points: ArrayLike<number>, margin = 0): void => {
    for (let index = 0; index < points.length; index++) {
      const axis = index % 3;
      low[axis] = Math.min(low[axis], points[index] - margin);
      high[axis] = Math.max(high[axis], points[index] + margin);
    }
  };
  const framed = dimensions === 2 && stage ? [] : actors;
  for (const actor of framed) {
    const extents = [...actor.systems.values()].flatMap((system) => system.extent?.() ?? []);
    for (const corner of extents) include(corner);
    if (actor.placed || (dimensions === 3 && !extents.length)) {
      include(actor.homes, (actor.look?.size ?? actor.artwork?.reach ?? 1) * 1.25);
    } else if (!extents.length && (actor.look ?? actor.artwork)) {
      include([0, 0, 0, DEFAULT_STAGE.width, DEFAULT_STAGE.height, 0]);
    }
  }
  if (low[0] > high[0]) {
    const { width, height } = stage ?? DEFAULT_STAGE;
    include(dimensions === 2 ? [0, 0, 0, width, height, 0] : [-1, 0, -1, 1, 2, 1]);
  }
  if (dimensions === 2 || low[2] > high[2]) low[2] = high[2] = 0;
  return [low, high];
}
