import { Random } from '../../src/core/math/random.js';
import type { Snapshot } from '../../src/core/sim/snapshot.js';
import { createCrowd, createGrid, type Grid, type Terrain } from '../../src/nav/index.js';
import { median, milliseconds, type Result } from '../measure.js';

const SIDE = 1000;
const AGENTS = 1000;
const ROOM = 20;
const WALL = SIDE / 2;
const ROUNDS = 4;
const QUIET_STEPS = 120;
const MENDING_STEPS = 300;

function createRooms(): Grid {
  const isWall = (along: number, across: number): boolean =>
    along % ROOM === 0 && (across % ROOM) >> 1 !== 5;
  const cells = (x: number, y: number): Terrain => ({
    solid: isWall(x, y) || isWall(y, x),
    cost: x === 5 && y === 5 ? 2 : 1,
  });
  return createGrid({ columns: SIDE, rows: SIDE, cells });
}

/** Everyone is on the way across the middle of the map. */
function setOut(grid: Grid): Snapshot {
  const crowd = createCrowd({ grid });
  const random = new Random('routes');
  const place = (firstRoom: number): [number, number] => [
    ROOM * (firstRoom + random.whole(0, 4)) + random.between(2, ROOM - 1),
    ROOM * random.whole(0, 45) + random.between(2, ROOM - 1),
  ];
  for (let count = 0; count < AGENTS; count++) crowd.add({ at: place(15), goal: place(30) });
  crowd.seek(2);
  return crowd.snapshot();
}

/** Milliseconds of each step before the wall, and after it. A new crowd remembers no searches. */
function timeSteps(grid: Grid, save: Snapshot): [quiet: number[], mending: number[]] {
  const crowd = createCrowd({ grid });
  crowd.restore(save);
  const time = (length: number): number[] =>
    Array.from({ length }, () => milliseconds(() => crowd.step()));
  const quiet = time(QUIET_STEPS);
  grid.fill(
    [
      [WALL, 0],
      [WALL + 1, SIDE - ROOM],
    ],
    { solid: true },
  );
  const mending = time(MENDING_STEPS);
  const mended = [...Array(AGENTS).keys()].filter((id) =>
    crowd.route(id).some(([, y]) => y > SIDE - ROOM),
  );
  if (mended.length < 40) throw new Error(`only ${mended.length} routes were mended`);
  return [quiet, mending];
}

/** Every round does the same work in each step, so a step's least time is free of the machine's pauses. */
export function compareRerouting(): Result {
  const grid = createRooms();
  const save = setOut(grid);
  const rounds = Array.from({ length: ROUNDS }, () => timeSteps(grid, save));
  const least = (part: 0 | 1): number[] =>
    rounds[0][part].map((_, step) => Math.min(...rounds.map((round) => round[part][step])));
  const measured = { worst: Math.max(...least(1)), 'median before': median(least(0)) };
  return {
    name: 'The worst step after a wall cuts 1,000 routes',
    measured,
    unit: 'ms a step',
    figure: measured.worst / measured['median before'],
    must: 10,
    aim: 3,
    lowerIsBetter: true,
  };
}
