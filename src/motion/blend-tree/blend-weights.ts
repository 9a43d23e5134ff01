import { clamp } from '../../core/math/scalar.js';
import type { Weighing } from './mix-node.js';
import { valueOf } from './node.js';

function normalise(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return total > 0 ? weights.map((weight) => weight / total) : weights;
}

export function byWeight(amounts: readonly (number | string)[]): Weighing {
  return {
    weights: (_, params) =>
      normalise(amounts.map((amount) => Math.max(0, valueOf(amount, params)))),
  };
}

/**
 * Gradient bands: a part's weight falls evenly to nothing on the way to each other part, and the
 * least of these counts. On a line that is plain interpolation between neighbours.
 */
export function byPlace(places: readonly (readonly number[])[], by: readonly string[]): Weighing {
  // Each axis is measured by its own spread, so degrees do not swamp metres a second.
  const spreads = by.map((_, axis) => {
    const values = places.map((place) => place[axis]);
    return Math.max(...values) - Math.min(...values) || 1;
  });
  const weightAt = (point: readonly number[], own: readonly number[]): number =>
    places.reduce((least, other) => {
      let [along, squared] = [0, 0];
      spreads.forEach((spread, axis) => {
        const gap = (other[axis] - own[axis]) / spread;
        along += (gap * (point[axis] - own[axis])) / spread;
        squared += gap * gap;
      });
      return squared ? clamp(1 - along / squared, 0, least) : least;
    }, 1);
  return {
    weights(_, params): number[] {
      const point = by.map((name) => params.get(name));
      return normalise(places.map((own) => weightAt(point, own)));
    },
  };
}

/** Mixes the two gaits whose own speeds lie either side of the one asked for. */
export function bySpeed(by: string): Weighing {
  return {
    pace: (params) => Math.max(0, params.get(by)),
    weights(parts, params): number[] {
      const wanted = Math.max(0, params.get(by));
      const speeds = parts.map((part) => part.speed(params));
      const slower = Math.max(0, ...speeds.filter((speed) => speed <= wanted));
      const faster = Math.min(...speeds.filter((speed) => speed > wanted));
      const gone = (wanted - slower) / (faster - slower);
      // From standing, steps lengthen sooner than they quicken.
      const share = slower === 0 ? gone * (2 - gone) : gone;
      const [below, above] = [speeds.indexOf(slower), speeds.indexOf(faster)];
      return speeds.map((_, part) => (part === below ? 1 - share : part === above ? share : 0));
    },
  };
}
