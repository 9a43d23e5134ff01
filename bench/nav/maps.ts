/** Maps of the three kinds in the Moving AI benchmarks. Each cell is 1 for a wall. */
import type { Random } from '../../src/core/math/random.js';

export const SIDE = 512;

function paint(
  walls: Uint8Array,
  x: number,
  y: number,
  width: number,
  height: number,
  value: number,
): void {
  for (let row = y; row < Math.min(SIDE, y + height); row++) {
    walls.fill(value, row * SIDE + x, row * SIDE + Math.min(SIDE, x + width));
  }
}

function ruled(pitch: number): Uint8Array {
  return Uint8Array.from({ length: SIDE * SIDE }, (_, at) =>
    Number((at % SIDE) % pitch === 0 || Math.floor(at / SIDE) % pitch === 0),
  );
}

/** Square rooms, with a door of one cell in most walls. */
function rooms(random: Random): Uint8Array {
  const walls = ruled(16);
  for (let y = 0; y < SIDE; y += 16) {
    for (let x = 0; x < SIDE; x += 16) {
      if (random.chance(0.8)) paint(walls, x + random.whole(1, 15), y, 1, 1, 0);
      if (random.chance(0.8)) paint(walls, x, y + random.whole(1, 15), 1, 1, 0);
    }
  }
  return walls;
}

/** Corridors eight cells wide, carved depth first. */
function maze(random: Random): Uint8Array {
  const walls = ruled(9);
  const seen = new Set(['1,1']);
  for (const trail = [[1, 1]]; trail.length;) {
    const [x, y] = trail[trail.length - 1];
    const ways = [
      [x + 9, y],
      [x - 9, y],
      [x, y + 9],
      [x, y - 9],
    ].filter((next) => next.every((at) => at > 0 && at < SIDE) && !seen.has(next.join()));
    if (!ways.length) {
      trail.pop();
      continue;
    }
    const [a, b] = ways[random.whole(0, ways.length - 1)];
    paint(walls, Math.min(x, a), Math.min(y, b), 8 + Math.abs(x - a), 8 + Math.abs(y - b), 0);
    seen.add(`${a},${b}`);
    trail.push([a, b]);
  }
  return walls;
}

/** Buildings at any angle, on open ground. */
function city(random: Random): Uint8Array {
  const walls = new Uint8Array(SIDE * SIDE);
  for (let building = 0; building < 110; building++) {
    const [x, y] = [random.whole(0, SIDE), random.whole(0, SIDE)];
    const [long, wide, angle] = [
      random.between(8, 25),
      random.between(6, 16),
      random.between(0, Math.PI),
    ];
    for (let row = Math.max(0, y - 30); row < Math.min(SIDE, y + 30); row++) {
      for (let column = Math.max(0, x - 30); column < Math.min(SIDE, x + 30); column++) {
        const along = (column - x) * Math.cos(angle) + (row - y) * Math.sin(angle);
        const across = (row - y) * Math.cos(angle) - (column - x) * Math.sin(angle);
        if (Math.abs(along) < long && Math.abs(across) < wide) walls[row * SIDE + column] = 1;
      }
    }
  }
  return walls;
}

export const MAPS: Readonly<Record<string, (random: Random) => Uint8Array>> = { rooms, maze, city };
