/** Draws the townsfolk's sheets, and makes Phaser animations of them. A side view faces right. */
import type * as Phaser from 'phaser';

const [WIDTH, HEIGHT] = [16, 22];
const SIDES = ['down', 'up', 'right'] as const;
/** Frames a second, and then each frame: how far the feet are apart, and the hand is raised. */
const CLIPS = {
  idle: [1.5, [0, 0], [0, 1]],
  walk: [8, [0, 0], [2, 1], [0, 0], [-2, 1]],
  work: [3, [1, 5], [1, 1]],
  eat: [3, [0, 2], [0, 5]],
  wave: [6, [0, 8], [0, 10]],
  sit: [1, [0, 0]],
} as const;
const OUTFITS = [
  ['#d9594c', '#4a3428', '#f0c49a'],
  ['#4c86d9', '#e0b84c', '#f0c49a'],
  ['#e8b33d', '#2a2226', '#b67d52'],
  ['#9a62c9', '#a8502e', '#f0c49a'],
  ['#3fae9c', '#2a2226', '#8a5a3a'],
  ['#f4f1e8', '#c23b3b', '#e2ad80'],
];

/** The last is the player's. */
export const SHEETS: readonly string[] = OUTFITS.map((_, index) => `folk${index}`);

type Fill = (color: string, x: number, y: number, width: number, height: number) => void;

function paint(
  fill: Fill,
  outfit: string[],
  clip: string,
  side: string,
  frame: readonly number[],
): void {
  const [[coat, hair, skin], [apart, raised]] = [outfit, frame];
  const isSide = side === 'right';
  const top = clip === 'sit' ? 4 : clip === 'walk' && apart ? 1 : 2;
  fill('#00000033', 4, 20, 8, 2);
  for (const foot of [-1, 1]) {
    const [x, lift] = isSide ? [7 + foot * apart, 0] : [7 + 2 * foot, Math.max(0, foot * apart)];
    fill(foot < 0 ? '#33304a' : '#474466', x, 16, 2, 5 - lift);
  }
  fill(coat, isSide ? 6 : 5, top + 8, isSide ? 5 : 6, clip === 'sit' ? 6 : 7);
  fill(hair, 4, top, 8, 8);
  if (side === 'down') fill(skin, 5, top + 3, 6, 5);
  if (isSide) fill(skin, 7, top + 3, 5, 5);
  for (const x of side === 'up' ? [] : isSide ? [10] : [6, 9]) fill('#2a2226', x, top + 4, 1, 2);
  const hand = isSide ? (raised > 1 ? 11 : 7 - apart) : 11;
  if (!isSide) fill(skin, 3, top + 12, 2, 2);
  fill(skin, hand + Number(raised > 7), top + 12 - raised, 2, 2);
  if (clip === 'eat') fill('#e0503f', hand - 1, top + 10 - raised, 2, 2);
  if (clip === 'work') fill('#7a5538', hand + 2, top + 9 - raised, 1, 10);
}

export function addFolk({ textures, anims }: Phaser.Scene): void {
  SHEETS.forEach((key, index) => {
    const sheet = textures.createCanvas(key, 4 * WIDTH, 18 * HEIGHT);
    if (!sheet) return;
    let row = 0;
    for (const [clip, [frameRate, ...poses]] of Object.entries(CLIPS)) {
      for (const side of SIDES) {
        const top = HEIGHT * row++;
        const frames = poses.map((pose, column) => {
          const fill: Fill = (color, x, y, width, height) => {
            sheet.context.fillStyle = color;
            sheet.context.fillRect(WIDTH * column + x, top + y, width, height);
          };
          paint(fill, OUTFITS[index], clip, side, pose);
          const frame = `${clip}_${side}_${column}`;
          sheet.add(frame, 0, WIDTH * column, top, WIDTH, HEIGHT);
          return { key, frame };
        });
        anims.create({ key: `${key}_${clip}_${side}`, frames, frameRate, repeat: -1 });
      }
    }
    sheet.refresh();
  });
}
