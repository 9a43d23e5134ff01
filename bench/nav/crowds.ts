import { Random } from '../../src/core/math/random.js';
import type { Point } from '../../src/core/options/schema.js';
import { createCrowd, createGrid, type Crowd, type Point2 } from '../../src/nav/index.js';
import { race, type Result } from '../measure.js';
import { loadRecast, type RecastCrowd } from '../../src/nav/testing/recast.js';

export const AGENTS = 1000;
export const RADIUS = 0.3;
export const SPEED = 1.4;
export const RECAST_AGENT = {
  radius: RADIUS,
  maxSpeed: SPEED,
  maxAcceleration: 5 * SPEED,
  collisionQueryRange: 2.5,
};
/** A square of this many metres, with a pillar of 2 × 2 m in every 10 × 10. */
const SIDE = 60;
const STEPS_A_ROUND = 60;

const isPillar = (x: number, y: number): boolean => (x % 10) >> 1 === 2 && (y % 10) >> 1 === 2;

/** Each starts on a cell of its own, and crosses to the opposite one. */
function journeys(): [from: Point2, to: Point2][] {
  const random = new Random('journeys');
  const cells = new Map<number, [Point2, Point2]>();
  while (cells.size < AGENTS) {
    const [x, y] = [random.whole(1, SIDE - 2), random.whole(1, SIDE - 2)];
    const across = (at: number): number => ((at + SIDE / 2) % SIDE) + 0.5;
    if (!isPillar(x, y))
      cells.set(y * SIDE + x, [
        [x + 0.5, y + 0.5],
        [across(x), across(y)],
      ]);
  }
  return [...cells.values()];
}

async function recastCrowd(): Promise<RecastCrowd> {
  const { Crowd, generateSoloNavMesh } = await loadRecast();
  const positions: number[] = [];
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    const [x, z] = [cell % SIDE, Math.floor(cell / SIDE)];
    if (isPillar(x, z)) continue;
    positions.push(x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x, 0, z, x + 1, 0, z + 1, x + 1, 0, z);
  }
  const indices = Array.from({ length: positions.length / 3 }, (_, at) => at);
  const { navMesh } = generateSoloNavMesh(positions, indices, {
    cs: 0.15,
    ch: 0.2,
    walkableRadius: 1,
    maxEdgeLen: 80,
  });
  if (!navMesh) throw new Error('recast-navigation made no mesh');
  const crowd = new Crowd(navMesh, { maxAgents: AGENTS, maxAgentRadius: RADIUS });
  for (const [from, to] of journeys()) {
    crowd
      .addAgent({ x: from[0], y: 0, z: from[1] }, RECAST_AGENT)
      .requestMoveTarget({ x: to[0], y: 0, z: to[1] });
  }
  return crowd;
}

export async function compareCrowds(): Promise<Result> {
  const grid = createGrid({
    columns: SIDE,
    rows: SIDE,
    cells: (x, y) => ({ solid: isPillar(x, y) }),
  });
  const ours = createCrowd({ grid, radius: RADIUS, speed: SPEED });
  for (const [at, goal] of journeys()) ours.add({ at, goal });
  return {
    name: 'A crowd of 1,000 among pillars',
    ...raceCrowds(ours, await recastCrowd()),
    must: 2,
    aim: 5,
  };
}

export function raceCrowds(ours: Crowd<Point>, theirs: RecastCrowd): Omit<Result, 'name'> {
  const round = (step: () => void) => (): void => {
    for (let count = 0; count < STEPS_A_ROUND; count++) step();
  };
  const times = race(
    { ours: round(() => ours.step()), theirs: round(() => theirs.update(1 / 60)) },
    15,
    2,
  );
  const speeds = theirs
    .getAgents()
    .map((agent) => Math.hypot(agent.velocity().x, agent.velocity().z));
  const walking = [...speeds.keys()].filter(
    (id) => speeds[id] > 0.1 && ours.status(id) === 'moving',
  );
  if (walking.length < 0.8 * AGENTS)
    throw new Error(`only ${walking.length} agents are on their way`);
  return {
    measured: {
      Astir: times.ours / STEPS_A_ROUND,
      'recast-navigation': times.theirs / STEPS_A_ROUND,
    },
    unit: 'ms a step',
    figure: times.theirs / times.ours,
  };
}
