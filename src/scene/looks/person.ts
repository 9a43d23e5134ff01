/** The built-in look of agents in 2D: small people whose stance and face show how they feel. */
import type { Expression } from '../../agents/emotion/expression.js';
import type { AgentContext } from '../../agents/agent-context.js';
import { clipOf } from '../../agents/show/figures.js';
import type { Locomotion } from '../../agents/world/locomotion.js';
import type { Drawable, Figures } from '../../core/draw/drawing.js';
import { hashUnit } from '../../core/math/hash.js';
import { fract, sin, TAU } from '../../core/math/scalar.js';
import { SHADOW, Sketch } from './sketch.js';
import { ACTS, type Stance } from './person-poses.js';

const SKINS = ['#f8d9bb', '#efbf98', '#cf9668', '#9c6743'];
const HAIRS = ['#33262a', '#5f3b26', '#b25a2e', '#e3bd6d', '#c9c4c6'];
const COATS = ['#d9574f', '#4a7fc9', '#eaa93a', '#3f9c8c', '#9a66bd', '#e67fa3', '#f1e6cf'];
const INK = '#33262a';
/** A puppet is sketched in cells, and has this radius. */
const RADIUS = 0.28;

interface Costume {
  readonly skin: string;
  readonly hair: string;
  readonly coat: string;
  /** From 0 up to 1: picks a hat or a style of hair, and keeps each out of step with the rest. */
  readonly quirk: number;
}

function costumeOf(id: number): Costume {
  const pick = (choices: string[], key: number): string =>
    choices[Math.floor(hashUnit(key, id) * choices.length)];
  const coat = COATS[id % COATS.length];
  return { skin: pick(SKINS, 1), hair: pick(HAIRS, 2), coat, quirk: hashUnit(3, id) };
}

function drawFace(sketch: Sketch, x: number, y: number, look: Expression, open: number): void {
  const { smile, face } = look;
  for (const side of [-1, 1]) {
    const eye = x + side * 0.085;
    if (open < 0.65) sketch.line(INK, 0.03, [eye - 0.03, y + 0.01, eye + 0.03, y + 0.01]);
    else sketch.disc(INK, eye, y, 0.03 * open);
    const slant = face === 'angry' ? -1 : Number(face === 'sad' || face === 'afraid');
    const brow = [eye - side * 0.035, y - 0.07 - slant * 0.02, eye + side * 0.035, y - 0.07];
    if (slant) sketch.line(INK, 0.02, brow);
    if (face === 'happy') sketch.disc('rgba(232, 96, 96, 0.4)', eye + side * 0.05, y + 0.07, 0.04);
  }
  const [corner, middle] = [y + 0.11 - 0.025 * smile, y + 0.11 + 0.03 * smile];
  const lips = [x - 0.055, corner, x - 0.02, middle, x + 0.02, middle, x + 0.055, corner];
  sketch.line('#7a3434', 0.026, lips);
}

function drawHead(sketch: Sketch, costume: Costume, stance: Stance, look: Expression): void {
  const { skin, hair, quirk } = costume;
  const { headX: x, headY: y, facingX, facingY } = stance;
  if (quirk < 0.3) sketch.disc(hair, x - facingX * 0.14, y - 0.24, 0.1);
  sketch.disc(hair, x, y - 0.02, 0.26);
  // From behind there is only hair to see.
  if (facingY > -0.6) {
    sketch.disc(skin, x + facingX * 0.05, y + 0.03, 0.215);
    sketch.oval(hair, x + facingX * 0.02, y - 0.16, 0.21, 0.09);
    drawFace(sketch, x + facingX * 0.085, y + 0.025, look, stance.eyes);
  }
  if (quirk < 0.78 || stance.lying) return;
  sketch.oval('#dcb55e', x, y - 0.16, 0.36, 0.09);
  sketch.oval('#ecca78', x, y - 0.24, 0.19, 0.12);
}

function drawBody(sketch: Sketch, { skin, coat }: Costume, stance: Stance): void {
  const { stride, rise, headX, headY, hands, facingX, facingY } = stance;
  sketch.oval(SHADOW, 0, 0.02, 0.27, 0.1);
  for (const side of [-1, 1]) {
    const swing = side * stride;
    const foot = [side * 0.08 + swing * facingX * 0.13, -0.04 + swing * facingY * 0.06];
    sketch.line('#4a4258', 0.11, [side * 0.08, -0.2 - rise, ...foot]);
  }
  const neck = [headX * 0.6, headY + 0.3];
  sketch.polygon(
    coat,
    [-0.11, -0.25 - rise, neck[0] - 0.06, neck[1], neck[0] + 0.06, neck[1], 0.11, -0.25 - rise],
    0.09,
  );
  [-1, 1].forEach((side, at) => {
    sketch.line(coat, 0.09, [neck[0] + side * 0.14, neck[1], ...hands[at]]);
    sketch.disc(skin, ...hands[at], 0.052);
  });
}

function drawPuppet(
  sketch: Sketch,
  mind: AgentContext,
  clip: string,
  figure: number[],
  time: number,
): void {
  const [facingX, facingY, phase] = figure;
  const costume = costumeOf(mind.id);
  const look = mind.expression;
  const clock = time + 20 * costume.quirk;
  const stride = sin(TAU * phase);
  const slump = Math.max(0, -look.posture);
  // A light heart puts a spring in the step.
  const spring = Math.abs(stride) * (0.04 + 0.05 * look.posture) + 0.008 * sin(2 * clock);
  const hand = (side: number): [number, number] => [
    side * 0.22 - side * stride * facingX * 0.1,
    -0.27 - spring + 0.07 * slump - side * stride * facingY * 0.04,
  ];
  const stance: Stance = {
    ...{ facingX, facingY, stride, rise: spring, lying: false },
    headX: facingX * 0.14 * slump,
    headY: -0.78 - spring - 0.03 * look.posture + 0.1 * slump,
    hands: [hand(-1), hand(1)],
    eyes: fract(clock / (3 + costume.quirk)) < 0.04 ? 0 : look.eyes,
  };
  if (mind.state.intent.reach)
    stance.hands[Number(facingX > 0)] = [facingX * 0.45, facingY * 0.2 - 0.45];
  const act = ACTS.get(clip) ?? (clip && clip !== 'walk' ? ACTS.get('use') : undefined);
  const extras = act?.(stance, clock, mind);
  if (!stance.lying) drawBody(sketch, costume, stance);
  drawHead(sketch, costume, stance, look);
  extras?.(sketch);
}

export function drawPeople(
  figures: Figures,
  minds: readonly AgentContext[],
  bodies: Locomotion,
  time: number,
): Drawable[] {
  const { position, heading, phase, scale } = figures;
  const sketch = new Sketch();
  const backToFront = [...minds.keys()].sort((a, b) => position[3 * a + 1] - position[3 * b + 1]);
  const unit = (minds[0]?.species.radius ?? 0) / RADIUS;
  for (const index of backToFront) {
    const mind = minds[index];
    const figure = [heading[3 * index], heading[3 * index + 1], phase[index]];
    const clip = clipOf(mind, bodies);
    // A sleeper is shown in its bed, even while a passer-by nudges it.
    const bed = clip === 'sleep' ? mind.state.booking?.spot : undefined;
    const [x, y] = bed ?? position.subarray(3 * index);
    drawPuppet(sketch.at(x, y, unit * scale[index]), mind, clip, figure, time);
  }
  // Shapes cannot be picked, so an unseen person stands in each puppet's place.
  const unseen = { ...figures, opacity: new Float32Array(figures.count) };
  return [
    { kind: 'shapes', shapes: sketch.shapes },
    { kind: 'instances', figures: unseen, shape: 'person', color: '#000', size: 1.1 * unit },
  ];
}
