/** A small person who stands on the origin, and whose stance and face show a feeling. */
import type { Expression } from '../../agents/emotion/expression.js';
import type { Figures, InstancesDrawable } from '../../core/draw/drawing.js';
import { hashUnit } from '../../core/math/hash.js';
import { fract, sin, TAU } from '../../core/math/scalar.js';
import { eachFigure, type Brush } from './canvas/brush.js';
import { CanvasPen } from './canvas/pen.js';
import type { Stance } from './person-poses.js';
import { SHADOW, type Pen } from './sketch.js';

const SKINS = ['#f8d9bb', '#efbf98', '#cf9668', '#9c6743'];
const HAIRS = ['#33262a', '#5f3b26', '#b25a2e', '#e3bd6d', '#c9c4c6'];
const COATS = ['#d9574f', '#4a7fc9', '#eaa93a', '#3f9c8c', '#9a66bd', '#e67fa3', '#f1e6cf'];
const INK = '#33262a';
/** In the units that it is drawn in, which are an agent's cells. */
export const PERSON_HEIGHT = 1.1;
const CALM: Expression = { pace: 1, posture: 0, smile: 0.4, eyes: 1, face: 'calm' };
/** How far a coat goes from the look's colour towards its own. */
const TINT = 0.55;
/** Details finer than this many pixels are left out, but never legs or anything larger. */
const MIN_PIXELS = 1.5;
const MAX_DETAIL = 0.105;

interface Costume {
  readonly skin: string;
  readonly hair: string;
  readonly coat: string;
  /** From 0 up to 1: picks a hat or a style of hair, and keeps each out of step with the rest. */
  readonly quirk: number;
}

export function costumeOf(id: number): Costume {
  const pick = (choices: string[], key: number): string =>
    choices[Math.floor(hashUnit(key, id) * choices.length)];
  const coat = COATS[id % COATS.length];
  return { skin: pick(SKINS, 1), hair: pick(HAIRS, 2), coat, quirk: hashUnit(3, id) };
}

function drawFace(pen: Pen, x: number, y: number, look: Expression, open: number): void {
  const { smile, face } = look;
  for (const side of [-1, 1]) {
    const eye = x + side * 0.085;
    if (open < 0.65) pen.line(INK, 0.03, [eye - 0.03, y + 0.01, eye + 0.03, y + 0.01]);
    else pen.disc(INK, eye, y, 0.03 * open);
    const slant = face === 'angry' ? -1 : Number(face === 'sad' || face === 'afraid');
    const brow = [eye - side * 0.035, y - 0.07 - slant * 0.02, eye + side * 0.035, y - 0.07];
    if (slant) pen.line(INK, 0.02, brow);
    if (face === 'happy') pen.disc('rgba(232, 96, 96, 0.4)', eye + side * 0.05, y + 0.07, 0.04);
  }
  const [corner, middle] = [y + 0.11 - 0.025 * smile, y + 0.11 + 0.03 * smile];
  const lips = [x - 0.055, corner, x - 0.02, middle, x + 0.02, middle, x + 0.055, corner];
  pen.line('#7a3434', 0.026, lips);
}

function drawHead(pen: Pen, costume: Costume, stance: Stance, look: Expression): void {
  const { skin, hair, quirk } = costume;
  const { headX: x, headY: y, facingX, facingY } = stance;
  if (quirk < 0.3) pen.disc(hair, x - facingX * 0.14, y - 0.24, 0.1);
  pen.disc(hair, x, y - 0.02, 0.26);
  // From behind there is only hair to see.
  if (facingY > -0.6) {
    pen.disc(skin, x + facingX * 0.05, y + 0.03, 0.215);
    pen.oval(hair, x + facingX * 0.02, y - 0.16, 0.21, 0.09);
    drawFace(pen, x + facingX * 0.085, y + 0.025, look, stance.eyes);
  }
  if (quirk < 0.78 || stance.lying) return;
  pen.oval('#dcb55e', x, y - 0.16, 0.36, 0.09);
  pen.oval('#ecca78', x, y - 0.24, 0.19, 0.12);
}

function drawBody(pen: Pen, { skin, coat }: Costume, stance: Stance): void {
  const { stride, rise, headX, headY, hands, facingX, facingY } = stance;
  pen.oval(SHADOW, 0, 0.02, 0.27, 0.1);
  for (const side of [-1, 1]) {
    const swing = side * stride;
    const foot = [side * 0.08 + swing * facingX * 0.13, -0.04 + swing * facingY * 0.06];
    pen.line('#4a4258', 0.11, [side * 0.08, -0.2 - rise, ...foot]);
  }
  const neck = [headX * 0.6, headY + 0.3];
  pen.polygon(
    coat,
    [-0.11, -0.25 - rise, neck[0] - 0.06, neck[1], neck[0] + 0.06, neck[1], 0.11, -0.25 - rise],
    0.09,
  );
  [-1, 1].forEach((side, at) => {
    pen.line(coat, 0.09, [neck[0] + side * 0.14, neck[1], ...hands[at]]);
    pen.disc(skin, ...hands[at], 0.052);
  });
}

export function drawPerson(pen: Pen, costume: Costume, stance: Stance, look: Expression): void {
  if (!stance.lying) drawBody(pen, costume, stance);
  drawHead(pen, costume, stance, look);
}

/** Seconds on a person's own clock. */
export const clockOf = ({ quirk }: Costume, time: number): number => time + 20 * quirk;

/** Standing or walking, as a figure's heading and phase say. */
export function stanceOf(
  { heading, phase }: Figures,
  index: number,
  { quirk }: Costume,
  look: Expression,
  clock: number,
): Stance {
  const [facingX, facingY] = [heading[3 * index], heading[3 * index + 1]];
  const stride = sin(TAU * phase[index]);
  const slump = Math.max(0, -look.posture);
  // A light emotions puts a spring in the step.
  const spring = Math.abs(stride) * (0.04 + 0.05 * look.posture) + 0.008 * sin(2 * clock);
  const hand = (side: number): [number, number] => [
    side * 0.22 - side * stride * facingX * 0.1,
    -0.27 - spring + 0.07 * slump - side * stride * facingY * 0.04,
  ];
  return {
    ...{ facingX, facingY, stride, rise: spring, lying: false },
    headX: facingX * 0.14 * slump,
    headY: -0.78 - spring - 0.03 * look.posture + 0.1 * slump,
    hands: [hand(-1), hand(1)],
    eyes: fract(clock / (3 + quirk)) < 0.04 ? 0 : look.eyes,
  };
}

/** The look `person`: calm people, with coats in shades of one colour. */
export function paintPeople(brush: Brush, { figures, color, size }: InstancesDrawable): void {
  const pen = new CanvasPen(brush.context);
  const unit = size / PERSON_HEIGHT;
  eachFigure(brush, figures, { unit }, (index) => {
    const own = costumeOf(index);
    const costume = { ...own, coat: index ? brush.palette.mix(color, own.coat, TINT) : color };
    const stance = stanceOf(figures, index, costume, CALM, clockOf(costume, brush.time));
    const pixels = brush.viewport.scale * figures.scale[index] * unit;
    pen.finest = Math.min(MIN_PIXELS / pixels, MAX_DETAIL);
    drawPerson(pen, costume, stance, CALM);
  });
}
