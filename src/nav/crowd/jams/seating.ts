/** Gives each body in a crush a node of its own, such that none has to pass another to get there. */
import type { Point } from '../../../core/options/schema.js';
import { distanceBetween } from '../../navigator.js';
import type { Roadmap } from './roadmap.js';
import { Spread } from './spread.js';

/** In pitches: bodies this near to each other may exchange their nodes. */
const EXCHANGE_RANGE = 2.5;
const MAX_PASSES = 12;

export interface Body {
  readonly id: number;
  readonly at: Point;
  /** The node that it is nearest to. */
  readonly node: number;
}

/** The nodes that a body walks through to another. It need not go to its own first. */
export function wayTo({ neighbours }: Roadmap, { node }: Body, end: number): number[] {
  const spread = new Spread(neighbours, node);
  return end === node ? [node] : spread.pathTo(spread.find((each) => each === end)).slice(1);
}

/** Nothing if there are too few nodes. Ways whose squares have the least sum do not cross. */
export function seat(roadmap: Roadmap, bodies: readonly Body[]): number[] | undefined {
  const { points, neighbours, pitch } = roadmap;
  if (bodies.length > points.length) return undefined;
  const seats = bodies.map(({ node }) => node);
  const sitters = new Map<number, number>();
  bodies.forEach(({ node }, newcomer) => {
    const spread = new Spread(neighbours, node);
    let mover = newcomer;
    for (const each of spread.pathTo(spread.find((other) => !sitters.has(other)))) {
      const sitter = sitters.get(each);
      sitters.set((seats[mover] = each), mover);
      mover = sitter ?? mover;
    }
  });
  const costs = bodies.map(() => new Map<number, number>());
  const costOf = (index: number, node: number): number => {
    const known = costs[index].get(node);
    if (known !== undefined) return known;
    const way = wayTo(roadmap, bodies[index], node);
    const length = distanceBetween(bodies[index].at, points[way[0]]) + (way.length - 1) * pitch;
    costs[index].set(node, length * length);
    return length * length;
  };
  for (let pass = 0, isBest = false; pass < MAX_PASSES && !isBest; pass++) {
    isBest = true;
    bodies.forEach(({ at, node }, a) => {
      for (let b = 0; b < bodies.length && seats[a] !== node; b++) {
        if (distanceBetween(at, bodies[b].at) > EXCHANGE_RANGE * pitch) continue;
        if (costOf(a, seats[b]) + costOf(b, seats[a]) >= costOf(a, seats[a]) + costOf(b, seats[b]))
          continue;
        [seats[a], seats[b]] = [seats[b], seats[a]];
        isBest = false;
      }
    });
  }
  return seats;
}
