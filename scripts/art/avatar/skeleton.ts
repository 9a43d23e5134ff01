import { fromUnitVectors, inverse, rotate } from '../../../src/core/math/quat.js';
import { add, subtract, type Vec3 } from '../../../src/core/math/vec3.js';
import { assembleSkeleton, depthFirst } from '../../../src/motion/model.js';
import type { Skeleton } from '../../../src/motion/skeleton/skeleton.js';
import {
  BONES as PIP,
  HEAD_CENTRE,
  placeOf,
  SIDES,
  SKELETON as PIPS,
} from '../character/skeleton.js';

export const MORPHS: readonly string[] = [
  ...['blinkLeft', 'blinkRight', 'aa', 'ih', 'ou', 'ee', 'oh'],
  ...['happy', 'sad', 'angry', 'surprised'],
];

/** A VRM rests in a T. This takes a point of one of Pip's hanging arms there, or with `back` from there. */
export function raised(point: Vec3, back = false): Vec3 {
  const [side, x] = SIDES[point[0] > 0 ? 0 : 1];
  const shoulder = placeOf(`${side}UpperArm`);
  const turn = fromUnitVectors(subtract(placeOf(`${side}Hand`), shoulder), [x, 0, 0]);
  return add(shoulder, rotate(back ? inverse(turn) : turn, subtract(point, shoulder)));
}

const fromHead = (points: Vec3[]): Vec3[] => points.map((point) => add(HEAD_CENTRE, point));

/** The joints of each lock of hair that swings, from its root. */
export const LOCKS: Readonly<Record<string, readonly Vec3[]>> = {
  ...Object.fromEntries(
    SIDES.flatMap(([side, x]) => [
      [
        `${side}Tail`,
        fromHead([
          [0.245 * x, 0.12, -0.08],
          [0.33 * x, 0.03, -0.11],
          [0.35 * x, -0.1, -0.13],
          [0.34 * x, -0.23, -0.14],
          [0.32 * x, -0.35, -0.14],
          [0.33 * x, -0.46, -0.13],
        ]),
      ],
      [
        `${side}Lock`,
        fromHead([
          [0.195 * x, 0.07, 0.105],
          [0.215 * x, -0.03, 0.11],
          [0.2 * x, -0.12, 0.11],
          [0.17 * x, -0.19, 0.115],
        ]),
      ],
    ]),
  ),
  curl: fromHead([
    [0, 0.215, 0.04],
    [0.005, 0.275, 0.05],
    [0.05, 0.31, 0.07],
  ]),
};

const bones = [
  ...PIP.map((name, joint) => ({
    name,
    parent: PIP[PIPS.parents[joint]],
    at: /Arm|Hand/.test(name) ? raised(placeOf(name)) : placeOf(name),
  })).filter(({ name }) => name !== 'sprout'),
  ...Object.entries(LOCKS).flatMap(([lock, points]) =>
    points.map((at, link) => ({
      name: lock + link,
      parent: link ? lock + (link - 1) : 'head',
      at,
    })),
  ),
];
const ordered = depthFirst(bones.slice(0, 1), ({ name }) =>
  bones.filter(({ parent }) => parent === name),
);

export const BONES: readonly string[] = ordered.map(({ node }) => node.name);
export const PLACES: readonly Vec3[] = ordered.map(({ node }) => node.at);

export const SKELETON: Skeleton = assembleSkeleton(
  [
    ...ordered.map(({ node: { name, at }, parent }) => ({
      name,
      parent,
      translation: parent < 0 ? at : subtract(at, PLACES[parent]),
    })),
    { name: 'Wren', parent: -1, passive: true },
  ],
  {},
);
