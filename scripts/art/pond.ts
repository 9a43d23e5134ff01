/** Draws `examples/assets/pond.svg` round the bounds and the obstacles of `examples/fish.yaml`. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { Random } from '../../src/core/math/random.js';
import { ROOT } from '../paths.js';
import { gradient, HEIGHT, many, path, tag, WIDTH } from './dusk/svg.js';

type Outline = readonly (readonly number[])[];
interface Pond {
  readonly bounds: { readonly polygon: Outline };
  readonly obstacles: readonly { readonly polygon: Outline }[];
}

const scene = parse(readFileSync(join(ROOT, 'examples/fish.yaml'), 'utf8')) as {
  actors: { fry: { flock: Pond } };
};
const { bounds, obstacles } = scene.actors.fry.flock;
const random = new Random('pond');
const pick = (colors: readonly string[]): string => colors[random.whole(0, colors.length - 1)];
const mixed = (a: readonly number[], b: readonly number[], share: number): number[] =>
  a.map((value, axis) => value + (b[axis] - value) * share);
const centreOf = (outline: Outline): readonly number[] =>
  outline.reduce((mean, at, index) => mixed(mean, at, 1 / (index + 1)));
const scaled = (outline: Outline, by: number, shift = 0): Outline =>
  outline.map((at) => mixed(centreOf(outline), at, by).map((value) => value + shift));

/** With each corner rounded off over `share` of its sides. */
function shape(outline: Outline, fill: string, share: number, opacity = 1): string {
  const corners = outline.map((at, index) => {
    const [from, to] = [-1, 1].map((step) =>
      mixed(at, outline.at((index + step) % outline.length) ?? at, share),
    );
    return (index ? 'L' : 'M') + path`${from[0]} ${from[1]}Q${at[0]} ${at[1]} ${to[0]} ${to[1]}`;
  });
  return tag('path', { d: `${corners.join('')}Z`, fill, opacity });
}

/** A ripple, a shadow, facets that are lit from the top left, and moss. */
function rock(outline: Outline): string {
  const top = scaled(outline, 0.56, -5);
  const [x, y] = centreOf(top);
  const facets = outline.map((at, index) => {
    const next = (index + 1) % outline.length;
    const [dx, dy] = [outline[next][0] - at[0], outline[next][1] - at[1]];
    const light = (dx - dy) / Math.hypot(dx, dy) / Math.SQRT2;
    return shape(
      [at, outline[next], top[next], top[index]],
      light > 0 ? '#d5dccf' : '#12252e',
      0.05,
      0.4 * Math.abs(light),
    );
  });
  const size = Math.hypot(top[0][0] - x, top[0][1] - y);
  const moss = (): string =>
    tag('circle', {
      cx: x + size * random.between(-0.5, 0.2),
      cy: y + size * random.between(-0.2, 0.5),
      r: size * random.between(0.08, 0.2),
      fill: pick(['#6f9462', '#84a56b']),
      opacity: 0.8,
    });
  return [
    shape(scaled(outline, 1.3), '#7fd0d4', 0.5, 0.1),
    shape(scaled(outline, 1.08, 7), '#041d2a', 0.4, 0.45),
    shape(outline, '#667a7c', 0.14),
    ...facets,
    shape(top, '#91a39d', 0.2),
    many(9, moss),
  ].join('');
}

/** A place near the shore. Above 1, `out` is on the bank. */
function ashore(out: number): number[] {
  const ring = scaled(bounds.polygon, out);
  const side = random.whole(0, ring.length - 1);
  return mixed(ring[side], ring[(side + 1) % ring.length], random.next());
}

function pebble(out: number, colors: readonly string[], opacity: number): string {
  const [[x, y], rx] = [ashore(out), random.between(2.5, 9)];
  const transform = path`translate(${x} ${y}) rotate(${random.between(0, 180)})`;
  return tag('ellipse', { rx, ry: rx * 0.7, transform, fill: pick(colors), opacity });
}

function tuft(out: number, colors: readonly string[], opacity: number): string {
  const [x, y] = ashore(out);
  const blade = (): string => {
    const [dx, dy] = [random.between(-24, 24), random.between(-24, 24)];
    return path`M${x} ${y}q${dx / 2 - dy / 4} ${dy / 2 + dx / 4} ${dx} ${dy}`;
  };
  return tag('path', {
    d: many(9, blade),
    fill: 'none',
    stroke: pick(colors),
    'stroke-width': 2,
    'stroke-linecap': 'round',
    opacity,
  });
}

const content = [
  tag(
    'defs',
    {},
    gradient('water', 'radial', [
      [0, '#082f44'],
      [0.7, '#0d4257'],
      [1, '#1b6470'],
    ]),
  ),
  tag('rect', { width: WIDTH, height: HEIGHT, fill: '#2c4a35' }),
  shape(scaled(bounds.polygon, 1.075), '#77744f', 0.5),
  shape(scaled(bounds.polygon, 1.04), '#2f7a7a', 0.5),
  shape(scaled(bounds.polygon, 1.015), 'url(#water)', 0.5),
  many(150, () => pebble(random.between(0.6, 1), ['#2a7480', '#0a3446'], 0.3)),
  many(26, () => tuft(random.between(0.75, 0.98), ['#1f7562', '#2b8468'], 0.45)),
  many(130, () => pebble(random.between(1.035, 1.08), ['#8f9484', '#6a7268', '#a9a78c'], 1)),
  many(70, () => tuft(random.between(1.08, 1.22), ['#4d7a45', '#6a9450', '#3c633d'], 1)),
  ...obstacles.map(({ polygon }) => rock(polygon)),
];
const frame = {
  xmlns: 'http://www.w3.org/2000/svg',
  width: WIDTH * 2,
  height: HEIGHT * 2,
  viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
};
writeFileSync(join(ROOT, 'examples/assets/pond.svg'), `${tag('svg', frame, content.join(''))}\n`);
