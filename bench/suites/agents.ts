import { createAgents, type Agents } from 'astir/agents';
import { createGrid } from 'astir/nav';
import { race, type Suite } from '../measure.js';

/** Cells along the side of one district, which has a house, ten agents and five objects. */
const DISTRICT = 16;
/** Simulated seconds before timing, by which the agents are spread over all that they do. */
const SETTLING = 10;
/** Two thoughts for every agent. */
const STEPS_A_ROUND = 24;

/** A walled room of 7 × 5 with a door, in each district. */
function isWall(column: number, row: number): boolean {
  const [x, y] = [(column % DISTRICT) - 2, (row % DISTRICT) - 2];
  const onEdge = x === 0 || x === 6 || y === 0 || y === 4;
  return x >= 0 && x <= 6 && y >= 0 && y <= 4 && onEdge && !(x === 3 && y === 4);
}

function town(across: number, down: number): Agents {
  const inEach = (...places: [x: number, y: number][]): [number, number][] =>
    Array.from({ length: across * down }, (_, district) =>
      places.map(([x, y]): [number, number] => [
        x + DISTRICT * (district % across),
        y + DISTRICT * Math.floor(district / across),
      ]),
    ).flat();
  const world = createAgents({
    map: createGrid({
      columns: across * DISTRICT,
      rows: down * DISTRICT,
      cells: (column, row) => (isWall(column, row) ? { solid: true } : undefined),
    }),
    objects: {
      bed: {
        place: { points: inEach([3.5, 3.5], [5.5, 3.5], [7.5, 3.5]) },
        satisfies: { tiredness: 1 },
      },
      stall: {
        place: { points: inEach([12.5, 5.5], [8.5, 12.5]) },
        satisfies: { hunger: 1 },
        slots: 3,
      },
    },
    agents: {
      folk: {
        count: 10 * across * down,
        knows: ['bed'],
        needs: { hunger: [90, 150], tiredness: [120, 200], company: [60, 120] },
      },
    },
  });
  world.seek(SETTLING);
  return world;
}

export const run: Suite = () => {
  const [small, large] = [town(10, 10), town(40, 25)];
  const round = (world: Agents) => (): void => world.seek(world.time + STEPS_A_ROUND / 60);
  const times = race({ small: round(small), large: round(large) }, 21);
  return [
    {
      name: 'A full step of 10,000 agents over one of 1,000, at the same density',
      measured: {
        '1,000 agents': times.small / STEPS_A_ROUND,
        '10,000 agents': times.large / STEPS_A_ROUND,
      },
      unit: 'ms a step',
      figure: times.large / times.small,
      must: 14,
      aim: 10,
      lowerIsBetter: true,
    },
  ];
};
