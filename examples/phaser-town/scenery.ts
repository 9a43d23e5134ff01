/** Draws the plan. Whatever stands up has the y of its foot as its depth, as the townsfolk do. */
import type * as Phaser from 'phaser';
import { ROWS, TILE } from './plan.js';

/** From the middle of a tile. */
type Patch = readonly [color: number, x: number, y: number, width: number, height: number];

const GROUND: Readonly<Record<string, number>> = { ':': 0xcdb383, b: 0xcdb383, '~': 0x5b9bc0 };
const WINDOWS = [-18, 10];
const PROPS: Readonly<Record<string, readonly [foot: number, ...patches: Patch[]]>> = {
  h: [
    16,
    [0xefe2c4, -23, -6, 46, 30],
    [0xb5533c, -26, -24, 52, 22],
    [0x96402e, -26, -4, 52, 3],
    [0x5a3a2a, -6, 5, 12, 19],
    ...WINDOWS.map((x): Patch => [0x6f8fa8, x, 5, 8, 8]),
  ],
  s: [
    6,
    [0x7a5538, -23, -16, 2, 22],
    [0x7a5538, 21, -16, 2, 22],
    [0xc0925e, -24, -2, 48, 10],
    [0xe0503f, -18, -5, 14, 4],
    [0xf2b33d, 2, -5, 16, 4],
    ...[0, 1, 2, 3, 4, 5].map((at): Patch => [
      at % 2 ? 0xfff6e8 : 0xd9594c,
      8 * at - 24,
      -22,
      8,
      9,
    ]),
  ],
  b: [
    -4,
    [0x7a5538, -22, -15, 44, 5],
    [0xa9794a, -22, -8, 44, 5],
    [0x5a3a2a, -21, -3, 2, 3],
    [0x5a3a2a, 19, -3, 2, 3],
  ],
  f: [
    -16,
    [0x7d5a3c, -13, -10, 26, 22],
    ...[-9, -1, 7].map((x): Patch => [0x8fbf4d, x, -7, 3, 16]),
  ],
  t: [6, [0x6b4a30, -2, -2, 4, 9], [0x2f6b3c, -8, -13, 16, 13], [0x3f8549, -6, -16, 11, 10]],
};

/** Returns the windows' light, to be shown at night. */
export function addScenery({ add }: Phaser.Scene): Phaser.GameObjects.Graphics {
  const [ground, lights] = [-100, 1001].map((depth) => add.graphics().setDepth(depth));
  ROWS.forEach((marks, row) =>
    [...marks].forEach((mark, column) => {
      const [x, y] = [column, row].map((place) => TILE * (place + 0.5));
      ground.fillStyle(GROUND[mark] ?? ((row + column) % 2 ? 0x6fa657 : 0x6ba253));
      ground.fillRect(x - TILE / 2, y - TILE / 2, TILE, TILE);
      if (!(mark in PROPS)) return;
      const [foot, ...patches] = PROPS[mark];
      const prop = add.graphics({ x, y }).setDepth(y + foot);
      for (const [color, ...box] of patches) prop.fillStyle(color).fillRect(...box);
      for (const left of mark === 'h' ? WINDOWS : [])
        lights.fillStyle(0xffd977).fillRect(x + left, y + 5, 8, 8);
    }),
  );
  return lights;
}
