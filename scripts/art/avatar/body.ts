/** Wren: Pip's sister, with a face that can talk and hair that swings. */
import { fromDegrees, rotate } from '../../../src/core/math/quat.js';
import { add, subtract, type Vec3 } from '../../../src/core/math/vec3.js';
import { arm, HEAD, leg, onFace, stroke, trunk } from '../character/body.js';
import { HEAD_CENTRE, SIDES } from '../character/skeleton.js';
import { byHeight, ellipsoid, ring, tube, type Surface } from '../character/surface.js';
import { LOCKS, raised } from './skeleton.js';

const [SKIN, CHEEK, INK, WHITE, IRIS] = [0xf6c9a0, 0xf2907c, 0x2b2238, 0xffffff, 0x2f6f62];
const [HAIR, RIBBON, MOUTH, TONGUE] = [0xb4502c, 0xf4b63f, 0x6e2434, 0xe8707a];
/** For Pip's jumper and scarf. */
const DYES = new Map([
  [0x2fa49b, 0x5b62b8],
  [0xee6548, RIBBON],
]);

type Shape = Surface['point'];

/** A flat oval on the face, by its middle and half its width and height. Its middle sags by `sag`. */
function oval(x: number, y: number, wide: number, tall: number, proud: number, sag = 0): Shape {
  const shape = ellipsoid([0, 0, 0], [wide, tall, 0.002]);
  return (u, v) => {
    const [dx, dy, dz] = shape(u, v);
    return onFace(x + dx, y + dy - sag * (1 - (dx / wide) ** 2), dz + proud);
  };
}

function eye(side: string, x: number): Surface[] {
  const blink = side === 'left' ? 'blinkLeft' : 'blinkRight';
  const [across, level] = [0.086 * x, -0.012];
  const part = (colour: number, bind: string, [dx, dy, wide, tall, proud]: number[]): Surface => ({
    point: oval(across + dx, level + dy, wide, tall, proud),
    colour,
    bind,
    segments: [16, 10],
    morphs: {
      [blink]: oval(across + dx, level - 0.024, wide, 0.001, -0.004),
      surprised: oval(
        across + dx,
        level + dy + 0.003,
        wide,
        tall * (bind === 'head' ? 1.15 : 1),
        proud,
      ),
    },
  });
  const lash = (y: number, sag: number): Shape => stroke(across, y, 0.039, sag, 0, 0.0062);
  const brow = (y: number, slant: number): Shape =>
    stroke(across, y, 0.026, -0.005, slant * x, 0.005);
  return [
    part(WHITE, 'head', [0, 0, 0.04, 0.037, 0.001]),
    part(IRIS, `${side}Eye`, [-0.003 * x, 0, 0.025, 0.03, 0.005]),
    part(INK, `${side}Eye`, [-0.003 * x, 0, 0.014, 0.018, 0.007]),
    part(WHITE, `${side}Eye`, [0.009 - 0.003 * x, 0.012, 0.007, 0.008, 0.009]),
    {
      point: lash(0.001, -0.025),
      colour: INK,
      bind: 'head',
      segments: [6, 16],
      morphs: { [blink]: lash(-0.026, 0.011), surprised: lash(0.005, -0.029) },
    },
    {
      point: brow(0.052, -0.002),
      colour: 0x7c3018,
      bind: 'head',
      segments: [5, 8],
      morphs: {
        happy: brow(0.059, -0.003),
        sad: brow(0.054, -0.014),
        angry: brow(0.04, 0.012),
        surprised: brow(0.071, -0.003),
      },
    },
    {
      point: oval(0.145 * x, -0.072, 0.028, 0.017, 0.001),
      colour: CHEEK,
      bind: 'head',
      segments: [12, 6],
    },
  ];
}

function mouth(): Surface[] {
  /** Half its width and height, and its sag. */
  const shapes = {
    aa: [0.034, 0.03, 0.006],
    ih: [0.042, 0.011, 0.007],
    ou: [0.015, 0.015, 0.001],
    ee: [0.04, 0.018, 0.007],
    oh: [0.023, 0.026, 0.001],
    happy: [0.044, 0.007, 0.02],
    sad: [0.024, 0.004, -0.01],
    angry: [0.028, 0.004, -0.007],
    surprised: [0.02, 0.016, 0],
  };
  const part = (colour: number, shape: (size: number[]) => Shape): Surface => ({
    point: shape([0.028, 0.004, 0.008]),
    colour,
    bind: 'head',
    segments: [16, 10],
    morphs: Object.fromEntries(Object.entries(shapes).map(([name, size]) => [name, shape(size)])),
  });
  return [
    part(MOUTH, ([wide, tall, sag]) => oval(0, -0.085 - 0.7 * tall, wide, tall, 0.002, sag)),
    part(TONGUE, ([wide, tall, sag]) =>
      oval(
        0,
        -0.085 - 1.2 * tall - 0.7 * sag,
        wide * 0.55,
        0.4 * (tall - 0.0039),
        0.0035,
        0.3 * sag,
      ),
    ),
  ];
}

function lock(name: string, radii: number[]): Surface {
  const points = LOCKS[name];
  const links = points.slice(0, -1).map(([, y], link) => [y, name + link] as const);
  const hangs = points[1][1] < points[0][1];
  // Each joint takes over from the one above at its own height.
  const steps = links
    .slice(1)
    .map(([y], link) => [y, name + link] as const)
    .reverse();
  return {
    point: tube(points, radii),
    colour: HAIR,
    bind: hangs ? byHeight(name + (links.length - 1), steps, 0.1) : byHeight('head', links, 0.04),
    segments: [12, 36],
  };
}

function hair(): Surface[] {
  const cap = ellipsoid([0, 0, 0], [0.25, 0.232, 0.236]);
  const fringe = [-0.15, -0.085, -0.02, 0.05, 0.115, 0.165].map((x): Surface => ({
    point: tube(
      [
        onFace(x * 0.35, 0.19, 0.005),
        onFace(x * 0.8, 0.145, 0.012),
        onFace(x * 1.1, 0.098 - 0.12 * Math.abs(x), 0.006),
      ],
      [0.03, 0.036, 0.008],
    ),
    colour: HAIR,
    bind: 'head',
    segments: [10, 16],
  }));
  return [
    {
      point: (u, v) => add(HEAD_CENTRE, rotate(fromDegrees([-55, 0, 0]), cap(u, 0.42 + 0.58 * v))),
      colour: HAIR,
      bind: 'head',
      segments: [32, 14],
    },
    ...fringe,
    lock('curl', [0.012, 0.011, 0.003]),
    ...SIDES.flatMap(([side]): Surface[] => {
      const [root, next] = LOCKS[`${side}Tail`];
      return [
        lock(`${side}Tail`, [0.035, 0.068, 0.075, 0.062, 0.04, 0.008]),
        lock(`${side}Lock`, [0.028, 0.028, 0.02, 0.005]),
        {
          point: ring(add(root, subtract(next, root), 0.12), subtract(next, root), 0.042, 0.017),
          colour: RIBBON,
          bind: 'head',
          segments: [14, 8],
        },
      ];
    }),
  ];
}

function inT({ point, bind, ...rest }: Surface): Surface {
  return {
    ...rest,
    point: (u, v) => raised(point(u, v)),
    bind: typeof bind === 'string' ? bind : (at: Vec3) => bind(raised(at, true)),
  };
}

export const SURFACES: readonly Surface[] = [
  { point: ellipsoid(HEAD_CENTRE, HEAD), colour: SKIN, bind: 'head', segments: [40, 28] } as const,
  {
    point: ellipsoid(onFace(0, -0.05), [0.013, 0.01, 0.012]),
    colour: 0xf0ad88,
    bind: 'head',
    segments: [10, 6],
  } as const,
  ...SIDES.flatMap(([side, x]) => [...eye(side, x), ...arm(side, x).map(inT), ...leg(side)]),
  ...mouth(),
  ...hair(),
  ...trunk(),
].map((surface) => ({ ...surface, colour: DYES.get(surface.colour) ?? surface.colour }));
