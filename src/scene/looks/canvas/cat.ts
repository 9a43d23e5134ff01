/** A tabby that sits on the origin, facing right. It is drawn 128 units tall. */
import type { InstancesDrawable } from '../../../core/draw/drawing.js';
import { lerp } from '../../../core/math/scalar.js';
import { eachFigure, fillEllipse, strokeCurve, type Brush } from './brush.js';
import type { Palette } from './palette.js';
import { paintEyes, paintFace, type Coat } from './cat-head.js';
import { addClip, restingPose, type CatPose } from './cat-pose.js';

type Context = CanvasRenderingContext2D;
type Disc = [x: number, y: number, radius: number];

export const CAT_HEIGHT = 128;
const TAIL_JOINTS = 30;

export function coatOf(palette: Palette, fur: string): Coat {
  return {
    fur,
    lit: palette.mix(fur, '#ffdf9e', 0.3),
    shade: palette.mix(fur, '#6a2c4a', 0.42),
    stripe: palette.mix(fur, '#8a3020', 0.5),
    cream: palette.mix(fur, '#fff3df', 0.85),
  };
}

/** Blends the sitting and the stretching place of a part. */
function between(pose: CatPose, sitting: Disc, stretching: Disc): Disc {
  return sitting.map((value, axis) => lerp(value, stretching[axis], pose.stretch)) as Disc;
}

function hipOf(pose: CatPose): Disc {
  return between(pose, [-14, -28 - pose.breath * 0.5, 28 + pose.breath * 0.5], [-32, -57, 21]);
}

function shoulderOf(pose: CatPose): Disc {
  const lift = pose.yawn * 3 + pose.startle * 6;
  return between(pose, [12, -56 - lift, 20 + pose.breath * 0.8 + pose.yawn], [24, -22, 18]);
}

function paintTail(context: Context, coat: Coat, pose: CatPose): void {
  let [x, y] = between(pose, [-36, -9, 0], [-46, -66, 0]);
  const raised = Math.max(pose.stretch, pose.startle * 0.8);
  const joints: number[][] = [];
  for (let joint = 0; joint < TAIL_JOINTS; joint++) {
    const along = joint / TAIL_JOINTS;
    // Radians from +x toward +y. The stroke travels from the root to the tip.
    const wave = Math.sin(pose.swishPhase * 3 * Math.PI - along * 3.2) * pose.swish;
    const resting = 3.05 + along * 4.1 - along * along * 2.1 + along ** 6 * -1.3;
    const angle =
      lerp(resting, 4.2 + along * 0.5 + along ** 3 * 1.5, raised) +
      wave * (0.12 + along * 1.05) +
      pose.breath * along * along * 0.14;
    const from = [x, y];
    x += Math.cos(angle) * 2.4;
    y = Math.min(-5.5, y + Math.sin(angle) * 2.4);
    joints.push([...from, x, y]);
  }
  joints.forEach((segment, joint) => {
    const ringed = joint > 5 && joint % 6 < 2;
    const color = joint >= TAIL_JOINTS - 3 ? coat.cream : ringed ? coat.stripe : coat.fur;
    strokeCurve(context, color, 11 + pose.startle * 4 - joint * 0.04, segment);
  });
}

function paintForeleg(
  context: Context,
  color: string,
  coat: Coat,
  pose: CatPose,
  shift: number,
): void {
  const [x, y] = shoulderOf(pose);
  const [pawX] = between(pose, [15, 0, 0], [72, 0, 0]);
  const [elbowX, elbowY] = between(pose, [14, -26, 0], [32, -4, 0]);
  strokeCurve(context, color, 12.5, [
    x + shift * 0.7,
    y + 6,
    elbowX + shift,
    elbowY,
    pawX + shift,
    -6.5,
  ]);
  fillEllipse(context, coat.cream, [pawX + shift + 2, -4.6, 8, 4.8]);
  for (const toe of [2, 5.5]) {
    strokeCurve(context, coat.stripe, 0.6, [
      pawX + shift + toe,
      -3.6,
      pawX + shift + toe + 0.4,
      -0.8,
    ]);
  }
}

function paintHindleg(
  context: Context,
  color: string | CanvasGradient,
  coat: Coat,
  pose: CatPose,
  shift: number,
): void {
  const [x, y] = hipOf(pose);
  const [pawX] = between(pose, [-6, 0, 0], [-36, 0, 0]);
  const [heelX, heelY] = between(pose, [-22, -7, 0], [-43, -22, 0]);
  strokeCurve(context, color, lerp(13, 21, pose.stretch), [
    x + shift - 1,
    y + 2,
    (x + heelX) / 2 + shift + 2,
    (y + heelY) / 2 + 5,
  ]);
  strokeCurve(context, color, 12, [
    x + shift + 4,
    y + 8,
    heelX + shift,
    heelY,
    pawX + shift - 2,
    -6,
  ]);
  fillEllipse(context, coat.cream, [pawX + shift + 1, -4.4, 8.5, 4.6]);
}

/** Lit from above. */
function furOf(context: Context, coat: Coat): CanvasGradient {
  const fur = context.createLinearGradient(10, -85, -12, 4);
  fur.addColorStop(0, coat.lit);
  fur.addColorStop(0.5, coat.fur);
  fur.addColorStop(1, coat.shade);
  return fur;
}

function paintTrunk(context: Context, coat: Coat, pose: CatPose): void {
  const [hipX, hipY, hip] = hipOf(pose);
  const [shoulderX, shoulderY, shoulder] = shoulderOf(pose);
  const length = Math.hypot(shoulderX - hipX, shoulderY - hipY);
  const spine = Math.atan2(shoulderY - hipY, shoulderX - hipX);
  const sag = lerp(-1, 8, pose.stretch) - pose.startle * 5;
  const alongSpine = (paint: () => void): void => {
    context.save();
    context.translate(hipX, hipY);
    context.rotate(spine);
    paint();
    context.restore();
  };
  context.save();
  context.beginPath();
  alongSpine(() => {
    context.arc(0, 0, hip, Math.PI / 2, Math.PI * 1.54);
    context.quadraticCurveTo(length / 2, sag - (hip + shoulder) / 2, length, -shoulder);
    context.arc(length, 0, shoulder, -Math.PI / 2, Math.PI / 2);
    context.quadraticCurveTo(length / 2, (hip + shoulder) / 2 + 3, 0, hip);
  });
  context.fillStyle = furOf(context, coat);
  context.fill();
  context.clip();
  alongSpine(() => {
    for (const along of [-0.3, 0, 0.3, 0.6]) {
      const x = along * length;
      strokeCurve(context, coat.stripe, 4.2, [
        x - 2,
        -34,
        x + 3,
        -22,
        x + 1,
        -12 + Math.abs(along - 0.1) * -6,
      ]);
    }
  });
  context.restore();
}

/** Moves the origin to the middle of the head. */
export function moveToHead(context: Context, pose: CatPose): void {
  const [x, y] = between(pose, [17, -89 - pose.yawn * 6 - pose.startle * 9, 0], [52, -41, 0]);
  context.translate(x - pose.yawn * 2 - pose.startle * 3, y);
  context.rotate(0.05 - pose.yawn * 0.24 - pose.stretch * 0.2);
}

export function paintCat(context: Context, coat: Coat, pose: CatPose): void {
  context.save();
  fillEllipse(context, 'rgba(22,10,32,0.3)', [
    lerp(-6, 18, pose.stretch),
    -0.5,
    lerp(48, 72, pose.stretch),
    4,
  ]);
  paintTail(context, coat, pose);
  paintHindleg(context, coat.shade, coat, pose, 10 * pose.stretch);
  paintForeleg(context, coat.shade, coat, pose, 11);
  paintTrunk(context, coat, pose);
  paintHindleg(context, furOf(context, coat), coat, pose, 0);
  const [hipX, hipY] = hipOf(pose);
  const haunch = [
    hipX - 1,
    hipY - 6,
    hipX + 16,
    hipY - 5,
    hipX + 20,
    hipY + 10,
    hipX + 12,
    hipY + 18,
  ];
  if (pose.stretch < 0.3) strokeCurve(context, coat.stripe, 1.2 - pose.stretch * 3.5, haunch);
  paintForeleg(context, coat.fur, coat, pose, -1);
  const [x, y] = shoulderOf(pose);
  fillEllipse(context, coat.cream, [x + 8, y + 1, 11, lerp(17, 9, pose.stretch), 0.1]);
  moveToHead(context, pose);
  paintFace(context, coat, pose);
  paintEyes(context, pose);
  context.restore();
}

export function paintCats(brush: Brush, { figures, color, size }: InstancesDrawable): void {
  const coat = coatOf(brush.palette, color);
  eachFigure(brush, figures, { unit: size / CAT_HEIGHT, faces: true }, (index) => {
    const pose = restingPose();
    pose.breath = Math.sin(brush.time * 1.9 + index * 2.4);
    for (const { names, times } of figures.clips)
      addClip(pose, names[index] ?? 'rest', times[index]);
    paintCat(brush.context, coat, pose);
  });
}
