import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SHARED } from '../../scripts/paths.js';
import { Random } from '../../src/core/math/random.js';
import { distance, type Vec3 } from '../../src/core/math/vec3.js';
import { createCrowd } from '../../src/nav/index.js';
import { createNavMesh } from '../../src/nav/mesh/index.js';
import { placesOn, readObj, RECAST_SIZES, slab, wall } from '../../src/nav/testing/levels.js';
import { loadRecast, recastMeshOf, toVector } from '../../src/nav/testing/recast.js';
import type { Result } from '../measure.js';
import { AGENTS, RADIUS, raceCrowds, RECAST_AGENT, SPEED } from './crowds.js';

/** Recast's own level, where the checkout has it beside it. */
const DUNGEON = join(SHARED, 'data/levels/dungeon.obj');

/** Two storeys of pillared rooms, joined by narrow passages and by a ramp at one end. */
function cellars(): { positions: number[]; indices: number[] } {
  const positions = [
    ...slab(0, -7, 12, -3, 0),
    ...slab(0, -3, 9, 0, 0),
    ...slab(12, -7, 36, -3, 0, 5),
  ];
  positions.push(...slab(36, -7, 45, 0, 5));
  for (let room = 0; room < 24; room++) {
    const [x, y, z] = [12 * (room % 4), room < 12 ? 0 : 5, 12 * ((room >> 2) % 3)];
    positions.push(...slab(x, z, x + 9, z + 9, y));
    positions.push(...wall(x + 4, z + 4, x + 5, z + 5, y), ...wall(x + 5, z + 4, x + 4, z + 5, y));
    if (x < 36) positions.push(...slab(x + 9, z + 3, x + 12, z + 6.5, y));
    if (z < 24 && (room + (room >> 2)) % 2)
      positions.push(...slab(x + 3, z + 9, x + 6.5, z + 12, y));
  }
  return { positions, indices: Array.from({ length: positions.length / 3 }, (_, at) => at) };
}

export async function compareLevelCrowds(): Promise<Result> {
  const hasDungeon = existsSync(DUNGEON);
  const level = hasDungeon ? readObj(DUNGEON) : cellars();
  const mesh = await createNavMesh({ ...level, ...RECAST_SIZES });
  const draw = placesOn(mesh, new Random('journeys'));
  const ours = createCrowd({ mesh, radius: RADIUS, speed: SPEED });
  const { Crowd } = await loadRecast();
  const theirs = new Crowd(await recastMeshOf(level), {
    maxAgents: AGENTS,
    maxAgentRadius: RADIUS,
  });
  const starts: Vec3[] = [];
  while (starts.length < AGENTS) {
    const [at, goal] = [draw(), draw()];
    if (starts.some((other) => distance(at, other) < 2 * RADIUS)) continue;
    starts.push(at);
    ours.add({ at, goal });
    theirs.addAgent(toVector(at), RECAST_AGENT).requestMoveTarget(toVector(goal));
  }
  const name = `A crowd of 1,000 ${hasDungeon ? 'on dungeon.obj' : 'in cellars on two floors'}`;
  return { name, ...raceCrowds(ours, theirs), must: 3, aim: 8 };
}
