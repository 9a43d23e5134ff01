/** The cat's head, seen from the front, about its own middle. It is 58 units across. */
import { fillEllipse, strokeCurve } from './brush.js';
import type { CatPose } from './cat-pose.js';

export interface Coat {
  readonly fur: string;
  readonly lit: string;
  readonly shade: string;
  readonly stripe: string;
  readonly cream: string;
}

type Context = CanvasRenderingContext2D;

const INK = '#3a1f2b';
const PINK = '#ee8f8c';

/** `side` is −1 or 1; `lean` is radians outward. */
export function paintEar(context: Context, coat: Coat, side: number, lean: number): void {
  context.save();
  context.scale(side, 1);
  context.translate(15, -14);
  context.rotate(lean);
  for (const [color, size] of [
    [coat.lit, 1],
    [PINK, 0.58],
  ] as const) {
    context.fillStyle = color;
    context.beginPath();
    context.moveTo(-12 * size, -3);
    context.quadraticCurveTo(-3 * size, -19 * size - 2, 8 * size, -23 * size - 1);
    context.quadraticCurveTo(10.5 * size, -23.5 * size - 1, 11 * size, -20 * size);
    context.quadraticCurveTo(14 * size, -7 * size, 11 * size, 5 * size);
    context.fill();
  }
  context.restore();
}

function paintEye(context: Context, x: number, closed: number, startle: number): void {
  if (closed > 0.8) return strokeCurve(context, INK, 1.7, [x - 5, -1, x, 3.6, x + 5, -1]);
  const open = (5.5 + startle * 1.2) * (1 - closed * 0.85);
  const y = -1.5 + closed * 2.5;
  context.save();
  fillEllipse(context, INK, [x, y - 0.3, 5.6 + startle, open + 0.5]);
  fillEllipse(context, '#c9d96a', [x, y + 0.2, 4.8 + startle, open - 0.5]);
  context.clip();
  fillEllipse(context, '#241525', [x + 0.3, -1.7, 3.5 - startle * 1.3, 4.6]);
  fillEllipse(context, '#fffaf0', [x + 1.8, -3.6, 1.4]);
  context.restore();
}

export function paintEyes(context: Context, pose: CatPose): void {
  const closed = Math.min(1, Math.max(pose.blink, pose.yawn * 2.2, pose.stretch * 1.5));
  for (const x of [-9.5, 13.5]) paintEye(context, x, closed, pose.startle);
}

function paintMouth(context: Context, coat: Coat, yawn: number): void {
  const drop = yawn * 10;
  fillEllipse(context, coat.cream, [2, 13 + drop * 0.7, 9 + yawn * 2, 7.5 + drop * 0.62]);
  if (yawn > 0.05) {
    context.save();
    fillEllipse(context, '#6a2236', [2, 11 + drop * 0.8, 3 + yawn * 5, drop]);
    context.clip();
    fillEllipse(context, PINK, [2, 13 + drop * 1.45, 5.2, 6]);
    for (const x of [-2.8, 6.8]) fillEllipse(context, '#fff', [x, 12.5, 1, 3.6]);
    context.restore();
  }
  for (const side of [-1, 1]) {
    fillEllipse(context, coat.cream, [2 + side * 5.4, 9.3 - yawn, 6.6, 4.8 - yawn * 0.6]);
    strokeCurve(context, INK, 0.95, [2, 8, 2 + side * 1.6, 13.4 - yawn, 2 + side * 6, 10.8 - yawn]);
    for (const tilt of [-3.5, 1.5, 6]) {
      const whisker = [12, 9.5 + tilt * 0.2, 25, 7 + tilt * 0.6, 38, 9 + tilt * (1 + yawn)];
      const mirrored = whisker.map((value, place) => (place % 2 ? value : 2 + side * value));
      strokeCurve(context, 'rgba(255,244,226,0.75)', 0.5, mirrored);
    }
  }
  fillEllipse(context, '#d9686e', [2, 5.4 - yawn, 3, 1.7]);
  fillEllipse(context, '#d9686e', [2, 6.5 - yawn, 1.6, 1.7]);
}

/** Everything but the eyes. */
export function paintFace(context: Context, coat: Coat, pose: CatPose): void {
  const lean = pose.yawn * 0.5 + pose.stretch * 0.25 - pose.startle * 0.15;
  paintEar(context, coat, -1, lean);
  paintEar(context, coat, 1, lean + pose.twitch * 0.3);
  const fur = context.createLinearGradient(4, -24, -4, 26);
  fur.addColorStop(0, coat.lit);
  fur.addColorStop(0.7, coat.fur);
  context.save();
  context.fillStyle = fur;
  context.beginPath();
  context.moveTo(0, -23);
  context.bezierCurveTo(17, -23, 27, -14, 29.5, 4);
  context.bezierCurveTo(30, 17, 14, 22, 0, 22);
  context.bezierCurveTo(-14, 22, -30, 17, -29.5, 4);
  context.bezierCurveTo(-27, -14, -17, -23, 0, -23);
  context.fill();
  context.clip();
  for (const x of [-5, 2, 9])
    strokeCurve(context, coat.stripe, 2.6, [x, -24, 2 + (x - 2) * 0.75, x === 2 ? -12 : -15]);
  for (const side of [-1, 1]) {
    for (const y of [0, 6])
      strokeCurve(context, coat.stripe, 2.3, [side * 31, y, side * 23 + 1, y + 1]);
  }
  context.restore();
  paintMouth(context, coat, pose.yawn);
}
