import { add, subtract, type Vec3 } from '../../../src/core/math/vec3.js';
import { assembleSkeleton, type RawJoint } from '../../../src/motion/model.js';
import type { Skeleton } from '../../../src/motion/skeleton/skeleton.js';

export const SIDES = [
  ['left', 1],
  ['right', -1],
] as const;
export const MORPHS = ['blink', 'grin', 'frown'] as const;
export type MorphName = (typeof MORPHS)[number];

/** Metres. The character faces +z, and every joint rests along the model's axes. */
export const HEAD_CENTRE: Vec3 = [0, 1.24, 0.01];

type Entry = readonly [name: string, parent: string, at: Vec3];

function arm(side: string, x: number): Entry[] {
  const shoulder: Vec3 = [0.175 * x, 0.96, 0];
  return [
    [`${side}Shoulder`, 'chest', [0.05 * x, 0.96, 0]],
    [`${side}UpperArm`, `${side}Shoulder`, shoulder],
    [`${side}LowerArm`, `${side}UpperArm`, add(shoulder, [0.085 * x, -0.195, -0.012])],
    [`${side}Hand`, `${side}LowerArm`, add(shoulder, [0.15 * x, -0.385, 0.012])],
  ];
}

function leg(side: string, x: number): Entry[] {
  return [
    [`${side}UpperLeg`, 'hips', [0.088 * x, 0.58, 0]],
    [`${side}LowerLeg`, `${side}UpperLeg`, [0.088 * x, 0.33, 0.012]],
    [`${side}Foot`, `${side}LowerLeg`, [0.088 * x, 0.08, 0]],
    [`${side}Toes`, `${side}Foot`, [0.088 * x, 0.03, 0.09]],
  ];
}

const ENTRIES: readonly Entry[] = [
  ['root', '', [0, 0, 0]],
  ['hips', 'root', [0, 0.62, 0]],
  ['spine', 'hips', [0, 0.71, 0]],
  ['chest', 'spine', [0, 0.84, 0]],
  ['neck', 'chest', [0, 1.0, 0]],
  ['head', 'neck', [0, 1.07, 0]],
  // Deep in the head, so that turning slides each eye over the face.
  ...SIDES.map(([side, x]): Entry => [
    `${side}Eye`,
    'head',
    add(HEAD_CENTRE, [0.05 * x, -0.005, 0.115]),
  ]),
  ['sprout', 'head', add(HEAD_CENTRE, [0, 0.22, -0.01])],
  ...SIDES.flatMap(([side, x]) => arm(side, x)),
  ...SIDES.flatMap(([side, x]) => leg(side, x)),
];

export const BONES: readonly string[] = ENTRIES.map(([name]) => name);

export function placeOf(name: string): Vec3 {
  return ENTRIES[BONES.indexOf(name)]?.[2] ?? [0, 0, 0];
}

const bones = ENTRIES.map(([name, parent, at]): RawJoint => ({
  name,
  parent: BONES.indexOf(parent),
  translation: subtract(at, placeOf(parent)),
}));
const skin: RawJoint = {
  name: 'Pip',
  parent: -1,
  passive: true,
  morphs: MORPHS.map((name) => ({ name, weight: 0 })),
};

export const SKELETON: Skeleton = assembleSkeleton([...bones, skin], {});
