/** The types of map object that draw themselves. Each is sketched in cells, about its middle. */
import { SHADOW, type Sketch } from './sketch.js';

/** `chance(n)` gives this cell's nth number from 0 up to 1; `joins` asks if a neighbour is alike. */
type Painter = (
  sketch: Sketch,
  chance: (draw: number) => number,
  joins: (across: number, down: number) => boolean,
) => void;

/** Types that colour the ground, bottom first: the colour, and that of the border if any. */
export const SURFACES: ReadonlyMap<string, readonly [fill: string, border?: string]> = new Map([
  ['road', ['#e6d3a3', '#b9c183']],
  ['crop', ['#a9794f', '#8fa562']],
  ['floor', ['#d9b382']],
  ['bridge', ['#b98a58']],
] as const);

const PETALS = ['#fff6e8', '#ffd45e', '#f58fa8', '#c9a6f2'];
const LEAVES = [
  ['#3f7d4e', '#529659', '#6fb069'],
  ['#36714f', '#468a5c', '#5fa56e'],
  ['#5a8a42', '#73a44c', '#93bd5e'],
];

const tree: Painter = (sketch, chance) => {
  const [dark, middle, light] = LEAVES[Math.floor(chance(0) * LEAVES.length)];
  const [x, size] = [(chance(1) - 0.5) * 0.2, 0.5 + 0.14 * chance(2)];
  sketch.oval(SHADOW, x + 0.1, 0.36, size, 0.2);
  sketch.line('#7a5538', 0.2, [x, 0.3, x, -0.1]);
  sketch.disc(dark, x, -0.36, size);
  sketch.disc(middle, x - 0.05, -0.44, size * 0.84);
  sketch.disc(light, x - 0.17, -0.58, size * 0.42);
};

const rock: Painter = (sketch) => {
  sketch.oval(SHADOW, 0.06, 0.26, 0.44, 0.16);
  sketch.polygon('#8f949c', [-0.3, 0.2, -0.22, -0.12, 0.1, -0.2, 0.3, 0.2], 0.1);
  sketch.polygon('#b2b6bb', [-0.2, 0, -0.16, -0.12, 0.06, -0.17], 0.07);
};

const flowers: Painter = (sketch, chance) => {
  for (let flower = 0; flower < 4; flower++) {
    const [x, y] = [chance(flower) * 0.8 - 0.4, (flower + chance(flower + 4)) * 0.2 - 0.35];
    sketch.line('#5c9650', 0.04, [x, y, x, y + 0.14]);
    sketch.disc(PETALS[Math.floor(chance(flower + 8) * PETALS.length)], x, y, 0.075);
    sketch.disc('#e89a3c', x, y, 0.025);
  }
};

const fence: Painter = (sketch, _, joins) => {
  for (const y of joins(1, 0) ? [-0.12, 0.08] : []) sketch.line('#c9a372', 0.07, [0, y, 1, y]);
  if (joins(0, 1)) sketch.line('#c9a372', 0.08, [0, 0, 0, 0.9]);
  sketch.line('#96693f', 0.14, [0, -0.24, 0, 0.22]);
};

const crop: Painter = (sketch, chance) => {
  for (const y of [-0.2, 0.3]) {
    sketch.line('#946642', 0.1, [-0.42, y + 0.06, 0.42, y + 0.06]);
    for (const x of [-0.25, 0.25]) {
      const tall = 0.14 + 0.1 * chance(4 * x + 8 * y + 9);
      sketch.line('#86c05c', 0.08, [x - 0.1, y - tall, x, y, x + 0.1, y - tall]);
    }
  }
};

const floor: Painter = (sketch) => {
  for (const y of [-0.25, 0.25]) sketch.line('#cba372', 0.025, [-0.5, y, 0.5, y]);
};

const bridge: Painter = (sketch, _, joins) => {
  for (const x of [-0.33, 0, 0.33]) sketch.line('#9c6f43', 0.035, [x, -0.48, x, 0.48]);
  for (const side of [-1, 1].filter((down) => !joins(0, down))) {
    sketch.line('#7a5538', 0.12, [-0.5, side * 0.48, 0.5, side * 0.48]);
  }
};

export const SCENERY: ReadonlyMap<string, Painter> = new Map(
  Object.entries({ tree, rock, flowers, fence, crop, floor, bridge }),
);
