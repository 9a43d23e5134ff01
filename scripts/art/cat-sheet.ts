/** Paints the built-in cat into `examples/assets/cat.png`, with JSON as Aseprite exports it. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { smoothstep } from '../../src/core/math/scalar.js';
import { fillEllipse } from '../../src/scene/looks/canvas/brush.js';
import { paintEar, paintEyes, paintFace } from '../../src/scene/looks/canvas/cat-head.js';
import { addClip, restingPose, type CatPose } from '../../src/scene/looks/canvas/cat-pose.js';
import { coatOf, moveToHead, paintCat } from '../../src/scene/looks/canvas/cat.js';
import { contextOf, Palette } from '../../src/scene/looks/canvas/palette.js';
import { ROOT } from '../paths.js';

type Context = CanvasRenderingContext2D;

interface Tag {
  readonly name: string;
  readonly direction?: 'pingpong';
  readonly repeat?: string;
  readonly paint?: (context: Context, pose: CatPose) => void;
  readonly frames: readonly { readonly pose: Partial<CatPose>; readonly duration: number }[];
}

const PIXELS_PER_UNIT = 2;
const CELL = { w: 440, h: 320 };
const SHEET_WIDTH = 2048;
const makeCanvas = createCanvas as unknown as (width: number, height: number) => HTMLCanvasElement;
const coat = coatOf(new Palette(makeCanvas), '#dd8240');

/** Eases into a pose and holds it for `hold` ms; played as a ping-pong, it also eases out. */
function thereAndBack(name: keyof CatPose, count: number, duration: number, hold: number): Tag {
  const frames = Array.from({ length: count }, (_, index) => ({
    pose: { [name]: smoothstep((index + 1) / count) },
    duration: index === count - 1 ? hold : duration,
  }));
  return { name, direction: 'pingpong', repeat: '2', frames };
}

function sampled(name: string, times: readonly number[], duration: number): Tag {
  const frames = times.map((seconds) => {
    const pose = restingPose();
    addClip(pose, name, seconds);
    return { pose, duration };
  });
  return { name, frames };
}

/** Just the eyes, on a patch of face that hides the open ones beneath. */
function paintLids(context: Context, pose: CatPose): void {
  moveToHead(context, pose);
  for (const x of [-9.5, 13.5]) fillEllipse(context, '#000', [x, -1.8, 7.4]);
  context.globalCompositeOperation = 'source-atop';
  paintFace(context, coat, pose);
  paintEyes(context, pose);
}

function paintFlickedEar(context: Context, pose: CatPose): void {
  moveToHead(context, pose);
  context.beginPath();
  context.rect(-60, -60, 120, 120);
  context.ellipse(0, 2, 29, 25, 0, 0, 2 * Math.PI);
  context.clip('evenodd');
  paintEar(context, coat, 1, pose.twitch * 0.3);
}

const steps = (count: number, each: number): number[] =>
  Array.from({ length: count }, (_, index) => (index + 0.5) * each);

const TAGS: readonly Tag[] = [
  {
    name: 'rest',
    direction: 'pingpong',
    frames: [0, 0.15, 0.45, 0.8, 1.1, 1.25].map((breath) => ({ pose: { breath }, duration: 260 })),
  },
  sampled('swish', steps(30, 0.04), 50),
  thereAndBack('yawn', 14, 45, 650),
  thereAndBack('stretch', 18, 45, 1000),
  sampled('startle', [0.04, 0.1, 0.4, 0.48, 0.56, 0.64, 0.72, 0.8], 80),
  { ...sampled('blink', [0.03, 0.07, 0.1, 0.15], 50), paint: paintLids },
  { ...sampled('twitch', [0.04, 0.09, 0.17], 60), paint: paintFlickedEar },
];

function paintCell(tag: Tag, pose: Partial<CatPose>): HTMLCanvasElement {
  const cell = makeCanvas(CELL.w, CELL.h);
  const context = contextOf(cell);
  context.setTransform(PIXELS_PER_UNIT, 0, 0, PIXELS_PER_UNIT, CELL.w / 2, CELL.h - 8);
  const full = { ...restingPose(), ...pose };
  if (tag.paint) tag.paint(context, full);
  else paintCat(context, coat, full);
  return cell;
}

/** The box round the pixels that are not clear, with a margin of one for smoothing. */
function trim(cell: HTMLCanvasElement): { x: number; y: number; w: number; h: number } {
  const { data } = contextOf(cell).getImageData(0, 0, CELL.w, CELL.h);
  let [left, top, right, bottom] = [CELL.w, CELL.h, 0, 0];
  for (let pixel = 0; pixel < CELL.w * CELL.h; pixel++) {
    if (!data[pixel * 4 + 3]) continue;
    const [x, y] = [pixel % CELL.w, Math.floor(pixel / CELL.w)];
    [left, top] = [Math.min(left, x - 1), Math.min(top, y - 1)];
    [right, bottom] = [Math.max(right, x + 2), Math.max(bottom, y + 2)];
  }
  return { x: left, y: top, w: right - left, h: Math.min(bottom, CELL.h) - top };
}

const shelf = { x: 0, y: 0, height: 0 };
const packed = TAGS.flatMap((tag) =>
  tag.frames.map(({ pose, duration }) => {
    const cell = paintCell(tag, pose);
    const kept = trim(cell);
    if (shelf.x + kept.w > SHEET_WIDTH)
      Object.assign(shelf, { x: 0, y: shelf.y + shelf.height, height: 0 });
    const frame = { ...kept, x: shelf.x, y: shelf.y };
    shelf.x += kept.w;
    shelf.height = Math.max(shelf.height, kept.h);
    return { cell, frame, kept, duration };
  }),
);

const size = { w: SHEET_WIDTH, h: shelf.y + shelf.height };
const sheet = createCanvas(size.w, size.h);
const sheetContext = sheet.getContext('2d') as unknown as Context;
for (const { cell, frame, kept } of packed)
  sheetContext.drawImage(cell, frame.x - kept.x, frame.y - kept.y);

let next = 0;
const json = {
  frames: packed.map(({ frame, kept, duration }, index) => ({
    ...{ filename: `cat ${index}.aseprite`, frame, rotated: false, trimmed: true },
    ...{ spriteSourceSize: kept, sourceSize: CELL, duration },
  })),
  meta: {
    ...{ app: 'astir', image: 'cat.png', format: 'RGBA8888', size, scale: '1' },
    frameTags: TAGS.map(({ name, direction = 'forward', repeat, frames }) => ({
      ...{ name, from: next, to: (next += frames.length) - 1, direction, repeat },
    })),
  },
};
writeFileSync(join(ROOT, 'examples/assets/cat.png'), sheet.toBuffer('image/png'));
writeFileSync(join(ROOT, 'examples/assets/cat.json'), `${JSON.stringify(json)}\n`);
