/** Pip: a small gardener in a jumper and scarf, with a seedling growing from a woolly hat. */
import { fromDegrees, rotate } from '../../../src/core/math/quat.js';
import { add, subtract, unit, UP, type Vec3 } from '../../../src/core/math/vec3.js';
import { HEAD_CENTRE, placeOf, SIDES } from './skeleton.js';
import { byHeight, ellipsoid, ring, spline, tube, type Surface } from './surface.js';

const [SKIN, CHEEK, INK, WHITE] = [0xf6c9a0, 0xf2907c, 0x2b2238, 0xffffff];
const [JUMPER, CUFF, SCARF, TROUSERS, BOOT, SOLE] = [
  0x2fa49b, 0xf7ecd4, 0xee6548, 0x37456f, 0x8a5436, 0xf0e2c4,
];
const [HAT, BRIM, LEAF, HAIR] = [0xf4b63f, 0xe59c28, 0x69b34c, 0x6b3f2a];
export const HEAD: Vec3 = [0.235, 0.21, 0.215];

/** A point on the face, from how far it is across and up from the head's centre. */
export function onFace(x: number, y: number, proud = 0): Vec3 {
  const z = HEAD[2] * Math.sqrt(Math.max(0, 1 - (x / HEAD[0]) ** 2 - (y / HEAD[1]) ** 2));
  return add(HEAD_CENTRE, [x, y, z + proud]);
}

/** A low dome that lies on the face. `squash` flattens it to a line that sags by `sag`. */
function patch(
  x: number,
  y: number,
  size: Vec3,
  proud: number,
  squash = 1,
  sag = 0,
): Surface['point'] {
  const shape = ellipsoid([0, 0, 0], size);
  return (u, v) => {
    const [dx, dy, dz] = shape(u, v);
    return onFace(
      x + dx * (squash < 1 ? 1.2 : 1),
      y + dy * squash - sag * (1 - (dx / size[0]) ** 2),
      dz + proud,
    );
  };
}

export function stroke(
  x: number,
  y: number,
  half: number,
  sag: number,
  slant: number,
  radius: number,
): Surface['point'] {
  const points = [-1, -0.5, 0, 0.5, 1].map((t) =>
    onFace(x + t * half, y - sag * (1 - t * t) + slant * t, 0.001),
  );
  return tube(points, [radius * 0.8, radius, radius * 0.8]);
}

function face(side: string, x: number): Surface[] {
  const [eye, eyeSize]: [string, Vec3] = [`${side}Eye`, [0.024, 0.035, 0.012]];
  const shine: Vec3 = [0.008, 0.009, 0.004];
  const brow = (y: number, slant: number): Surface['point'] =>
    stroke(0.088 * x, y, 0.022, -0.005, slant * x, 0.0055);
  return [
    {
      point: patch(0.083 * x, -0.012, eyeSize, 0.001),
      colour: INK,
      bind: eye,
      segments: [12, 8],
      morphs: {
        blink: patch(0.083 * x, -0.016, eyeSize, 0.001, 0.14, 0.012),
        frown: patch(0.083 * x, -0.02, eyeSize, 0.001, 0.75),
      },
    },
    {
      point: patch(0.083 * x + 0.008, 0.001, shine, 0.012),
      colour: WHITE,
      bind: eye,
      segments: [8, 4],
      morphs: {
        blink: patch(0.083 * x + 0.008, -0.02, shine, -0.02),
        frown: patch(0.083 * x + 0.008, -0.01, shine, 0.012),
      },
    },
    {
      point: brow(0.048, -0.002),
      colour: HAIR,
      bind: 'head',
      segments: [5, 8],
      morphs: { frown: brow(0.04, -0.011), grin: brow(0.056, -0.002) },
    },
    {
      point: patch(0.14 * x, -0.066, [0.031, 0.02, 0.004], 0),
      colour: CHEEK,
      bind: 'head',
      segments: [12, 6],
    },
    {
      point: ellipsoid(add(HEAD_CENTRE, [0.23 * x, -0.03, -0.005]), [0.03, 0.042, 0.026]),
      colour: SKIN,
      bind: 'head',
      segments: [10, 6],
    },
  ];
}

function hat(): Surface[] {
  const tilt = fromDegrees([-24, 0, 0]);
  const worn =
    (shape: Surface['point']): Surface['point'] =>
    (u, v) =>
      add(HEAD_CENTRE, rotate(tilt, shape(u, v)));
  const dome = ellipsoid([0, 0.045, 0], [0.238, 0.205, 0.222]);
  const hair = ellipsoid([0, 0, 0], [0.24, 0.222, 0.216]);
  const base = placeOf('sprout');
  const leaf = (x: number): Surface => ({
    point: (u, v) =>
      add(
        add(base, [0.008, 0.1, 0]),
        rotate(fromDegrees([25, 0, -58 * x]), ellipsoid([0, 0.052, 0], [0.03, 0.056, 0.009])(u, v)),
      ),
    colour: LEAF,
    bind: 'sprout',
    segments: [8, 6],
  });
  return [
    { point: worn((u, v) => dome(u, 0.5 + v / 2)), colour: HAT, bind: 'head', segments: [24, 8] },
    {
      point: worn(ring([0, 0.058, 0], UP, 0.222, 0.033, 0.93)),
      colour: BRIM,
      bind: 'head',
      segments: [24, 8],
    },
    {
      point: (u, v) => add(HEAD_CENTRE, rotate(fromDegrees([-72, 0, 0]), hair(u, 0.53 + 0.47 * v))),
      colour: HAIR,
      bind: 'head',
      segments: [24, 8],
    },
    {
      point: tube([base, add(base, [-0.004, 0.05, 0]), add(base, [0.008, 0.1, 0])], [0.009, 0.007]),
      colour: LEAF,
      bind: 'sprout',
      segments: [6, 8],
    },
    leaf(1),
    leaf(-1),
  ];
}

function head(): Surface[] {
  const mouth = (half: number, sag: number, y = -0.078): Surface['point'] =>
    stroke(0, y, half, sag, 0, 0.006);
  return [
    { point: ellipsoid(HEAD_CENTRE, HEAD), colour: SKIN, bind: 'head', segments: [28, 18] },
    {
      point: ellipsoid(onFace(0, -0.043), [0.02, 0.015, 0.016]),
      colour: 0xf0ad88,
      bind: 'head',
      segments: [10, 6],
    },
    {
      point: mouth(0.03, 0.016),
      colour: INK,
      bind: 'head',
      segments: [5, 12],
      morphs: { grin: mouth(0.048, 0.03, -0.07), frown: mouth(0.024, -0.009, -0.098) },
    },
    ...SIDES.flatMap(([side, x]) => face(side, x)),
    ...hat(),
  ];
}

export function trunk(): Surface[] {
  const bind = byHeight(
    'hips',
    [
      [0.7, 'spine'],
      [0.83, 'chest'],
    ],
    0.16,
  );
  const jumper: Surface['point'] = (u, v) => {
    const radius = spline([0.18, 0.196, 0.192, 0.18, 0.168, 0.14, 0.05], v);
    const y = spline([0.6, 0.68, 0.77, 0.86, 0.94, 1.0, 1.03], v);
    return [radius * Math.sin(u * 2 * Math.PI), y, 0.82 * radius * Math.cos(u * 2 * Math.PI)];
  };
  return [
    { point: jumper, colour: JUMPER, bind, segments: [22, 14] },
    {
      point: ring([0, 0.605, 0], UP, 0.174, 0.021, 0.82),
      colour: CUFF,
      bind: 'hips',
      segments: [22, 6],
    },
    {
      point: ellipsoid([0, 0.585, 0], [0.168, 0.095, 0.125]),
      colour: TROUSERS,
      bind: 'hips',
      segments: [16, 8],
    },
    {
      point: ring([0, 1.025, 0.004], [0, 1, 0.12], 0.098, 0.044),
      colour: SCARF,
      bind: 'neck',
      segments: [18, 8],
    },
    {
      point: tube(
        [
          [0.06, 1.0, 0.11],
          [0.075, 0.93, 0.138],
          [0.08, 0.85, 0.145],
        ],
        [0.026, 0.032],
      ),
      colour: SCARF,
      bind: 'chest',
      segments: [8, 12],
    },
  ];
}

export function arm(side: string, x: number): Surface[] {
  const [upper, lower, hand] = ['UpperArm', 'LowerArm', 'Hand'].map((part) => side + part);
  const [shoulder, elbow, wrist] = [upper, lower, hand].map(placeOf);
  const along = unit(subtract(wrist, elbow));
  const palm = add(wrist, along, 0.045);
  return [
    {
      point: tube([shoulder, elbow, add(wrist, along, -0.035)], [0.06, 0.052, 0.045]),
      colour: JUMPER,
      bind: byHeight(lower, [[elbow[1], upper]], 0.09),
      segments: [12, 20],
    },
    {
      point: ring(add(wrist, along, -0.012), along, 0.034, 0.016),
      colour: CUFF,
      bind: lower,
      segments: [12, 6],
    },
    { point: ellipsoid(palm, [0.04, 0.056, 0.05]), colour: SKIN, bind: hand, segments: [12, 8] },
    {
      point: tube(
        [add(palm, [-0.005 * x, 0.014, 0.03]), add(palm, [-0.014 * x, -0.002, 0.056])],
        [0.019, 0.016],
      ),
      colour: SKIN,
      bind: hand,
      segments: [8, 8],
    },
  ];
}

export function leg(side: string): Surface[] {
  const [upper, lower, foot] = ['UpperLeg', 'LowerLeg', 'Foot'].map((part) => side + part);
  const [hip, knee, ankle] = [upper, lower, foot].map(placeOf);
  const shoe = ellipsoid([ankle[0], 0.035, 0.04], [0.068, 0.08, 0.118]);
  const floored =
    (shape: Surface['point'], floor: number): Surface['point'] =>
    (u, v) => {
      const [x, y, z] = shape(u, v);
      return [x, Math.max(floor, y), z];
    };
  return [
    {
      point: tube([hip, knee, add(ankle, UP, 0.1)], [0.078, 0.063, 0.054]),
      colour: TROUSERS,
      bind: byHeight(lower, [[knee[1], upper]], 0.11),
      segments: [12, 20],
    },
    {
      point: tube([add(ankle, UP, 0.08), ankle], [0.058, 0.056]),
      colour: BOOT,
      bind: byHeight(foot, [[0.11, lower]], 0.08),
      segments: [12, 8],
    },
    {
      point: ring(add(ankle, UP, 0.105), UP, 0.053, 0.016),
      colour: CUFF,
      bind: lower,
      segments: [12, 6],
    },
    { point: floored(shoe, 0.012), colour: BOOT, bind: foot, segments: [14, 10] },
    {
      point: floored(ellipsoid([ankle[0], 0.012, 0.04], [0.073, 0.022, 0.124]), 0),
      colour: SOLE,
      bind: foot,
      segments: [14, 6],
    },
  ];
}

export const SURFACES: readonly Surface[] = [
  ...head(),
  ...trunk(),
  ...SIDES.flatMap(([side, x]) => [...arm(side, x), ...leg(side)]),
];
