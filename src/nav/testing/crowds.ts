import { Random } from '../../core/math/random.js';
import { createCrowd, type Crowd } from '../crowd/crowd.js';
import type { CrowdOptions } from '../crowd/options.js';
import { createGrid } from '../grid/grid.js';
import type { Point2 } from '../navigator.js';
import { clearanceAt, randomGrid } from './grids.js';

export interface Trial {
  crowd: Crowd;
  goals: Point2[];
  radius: number;
}

/** Agents evenly spaced on a circle, each bound for the opposite point. */
export function circleSwap(count: number, options: Omit<CrowdOptions, 'mesh'> = {}): Trial {
  const { radius = 0.3 } = options;
  const crowd = createCrowd(options);
  const size = radius * Math.max(10, (count * 3) / (2 * Math.PI));
  const goals = Array.from({ length: count }, (_, id): Point2 => {
    const angle = (2 * Math.PI * id) / count;
    const [x, y] = [size * Math.cos(angle), size * Math.sin(angle)];
    crowd.add({ at: [x, y], goal: [-x, -y] });
    return [-x, -y];
  });
  return { crowd, goals, radius };
}

/** Two groups that swap rooms through one gap, `width` cells wide and `depth` long. */
export function doorway(
  each: number,
  width: number,
  depth = 1,
  options: Omit<CrowdOptions, 'mesh'> = {},
): Trial {
  const { radius = 0.3 } = options;
  const columns = 28 + depth;
  const cells = (x: number, y: number) => ({
    solid: x >= 14 && x < 14 + depth && (y < 7 || y >= 7 + width),
  });
  const crowd = createCrowd({ ...options, grid: createGrid({ columns, rows: 15, cells }) });
  const goals = Array.from({ length: 2 * each }, (_, id): Point2 => {
    const [across, y] = [2.5 + Math.floor(id / 20), 2.5 + ((id >> 1) % 10)];
    const x = id % 2 ? across : columns - across;
    crowd.add({ at: [x, y], goal: [columns - x, y] });
    return [columns - x, y];
  });
  return { crowd, goals, radius };
}

/** Up to 30 agents of mixed sizes and speeds on a map of any shape, or 30 alike on a dense square one. */
export function clutter(seed: number, isMixed: boolean, stepsPerSecond = 20) {
  const chance = new Random(seed);
  const cells = () => ({ solid: chance.chance(0.28) });
  const { grid, random } = isMixed
    ? randomGrid(seed, false, 0.3)
    : { grid: createGrid({ columns: 24, rows: 24, cells }), random: chance };
  const crowd = createCrowd({ grid, stepsPerSecond });
  const places = Array.from({ length: grid.columns * grid.rows }, (_, at) =>
    grid.centreOf(at % grid.columns, Math.floor(at / grid.columns)),
  ).filter((place) => grid.isOpen(place) && random.chance(0.2));
  const radii = places.slice(0, 30).map(() => (isMixed ? random.between(0.2, 0.42) : 0.3));
  const goals = radii.map((radius, id) => {
    const goal = places[places.length - 1 - id];
    crowd.add({ at: places[id], goal, radius, speed: isMixed ? random.between(0.8, 2.5) : 1.4 });
    return goal;
  });
  return { crowd, grid, radii, goals, starts: places.slice(0, 30) };
}

/** Runs until all have arrived and settled, or `seconds` are up, checking every step. */
export function watch({ crowd, goals, radius }: Trial, seconds: number) {
  const ids = [...goals.keys()];
  const miss = (id: number) =>
    Math.hypot(crowd.positions[2 * id] - goals[id][0], crowd.positions[2 * id + 1] - goals[id][1]);
  const done = (id: number) => crowd.status(id) === 'arrived' && miss(id) < radius / 10;
  let [closest, clearance] = [Infinity, Infinity];
  while (crowd.time < seconds && !ids.every(done)) {
    crowd.step();
    const at = crowd.positions;
    for (let a = 0; a < 2 * ids.length; a += 2) {
      for (let b = 0; b < a; b += 2) {
        const square =
          (at[a] - at[b]) * (at[a] - at[b]) + (at[a + 1] - at[b + 1]) * (at[a + 1] - at[b + 1]);
        if (!(square >= closest)) closest = square;
      }
      if (crowd.grid) clearance = Math.min(clearance, clearanceAt(crowd.grid, at[a], at[a + 1]));
    }
  }
  return {
    arrived: ids.filter(done).length,
    /** As a share of a diameter. */
    overlap: Math.max(0, 1 - Math.sqrt(closest) / (2 * radius)),
    /** World units. */
    inWall: Math.max(0, radius - clearance),
    seconds: crowd.time,
  };
}
