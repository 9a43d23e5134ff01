import { Random } from '../../core/math/random.js';
import { createModel } from '../create-model.js';
import {
  aboutAxis,
  fromDegrees,
  IDENTITY,
  inverse,
  multiply,
  rotate,
  type Quaternion,
} from '../../core/math/quat.js';
import { add, scaled, subtract, UP, type Vec3 } from '../../core/math/vec3.js';

type Part = readonly [role: string, parent: string, place: Vec3];

/** A figure in a T, facing +z, in metres. */
const BODY: readonly Part[] = [
  ['hips', '', [0, 0.95, 0]],
  ['spine', 'hips', [0, 1.08, 0]],
  ['chest', 'spine', [0, 1.25, 0]],
  ['neck', 'chest', [0, 1.48, 0]],
  ['head', 'neck', [0, 1.58, 0]],
  ...(['left', 'right'] as const).flatMap((side): Part[] => {
    const x = side === 'left' ? 1 : -1;
    return [
      [`${side}Shoulder`, 'chest', [0.03 * x, 1.42, 0]],
      [`${side}UpperArm`, `${side}Shoulder`, [0.17 * x, 1.42, 0]],
      [`${side}LowerArm`, `${side}UpperArm`, [0.45 * x, 1.42, 0]],
      [`${side}Hand`, `${side}LowerArm`, [0.7 * x, 1.42, 0]],
      [`${side}UpperLeg`, 'hips', [0.09 * x, 0.9, 0]],
      [`${side}LowerLeg`, `${side}UpperLeg`, [0.09 * x, 0.48, 0]],
      [`${side}Foot`, `${side}LowerLeg`, [0.09 * x, 0.08, 0]],
      [`${side}Toes`, `${side}Foot`, [0.09 * x, 0, 0.14]],
    ];
  }),
];
export const WALKER_ROLES = BODY.map(([role]) => role);

/** Degrees from the T, at a phase of the stride. */
function swing(role: string, phase: number): Vec3 {
  const side = role.startsWith('left') ? 1 : -1;
  const wave = Math.sin(phase) * side;
  if (role === 'hips') return [0, 4 * wave, 2 * wave];
  if (role.endsWith('UpperLeg')) return [-25 * wave, 0, 0];
  if (role.endsWith('LowerLeg')) return [20 + 20 * Math.cos(phase) * -side, 0, 0];
  if (role.endsWith('UpperArm')) return [0, 20 * wave * side, -75 * side];
  return role.endsWith('LowerArm') ? [0, -30 * side, 0] : [0, 0, 0];
}

export interface WalkerOptions {
  /** Gives each joint axes of its own. */
  readonly seed?: number;
  /** Units to a metre. */
  readonly unit?: number;
  /** Degrees from +z that the figure is built facing. */
  readonly faces?: number;
  readonly named?: boolean;
  /** Whether it rests with no rotations, as a capture does, and so in no body's pose. */
  readonly jumbled?: boolean;
}

/** A humanoid with one clip, `walk`, that goes straight ahead at 1.2 m a second. */
export function walker({ seed, unit = 1, faces = 0, named = true, jumbled }: WalkerOptions = {}) {
  const random = new Random(seed ?? 0);
  const turn = aboutAxis(UP, (faces * Math.PI) / 180);
  const quarter = () => 90 * Math.floor(random.between(0, seed ? 4 : 1));
  const axes = new Map(
    BODY.map(([role]) => [role, fromDegrees([quarter(), quarter(), quarter()])]),
  );
  const places = new Map(BODY.map(([role, , place]) => [role, scaled(place, unit)]));
  const name = (role: string) => (named ? role : `bone${WALKER_ROLES.indexOf(role)}`);
  const into = (parent: string) => (parent ? inverse(axes.get(parent)!) : turn);
  const local = ([role, parent]: Part, by: Quaternion) =>
    multiply(into(parent), multiply(by, axes.get(role)!));
  const joints = BODY.map((part) => ({
    name: name(part[0]),
    parent: part[1] ? name(part[1]) : undefined,
    translation: rotate(
      into(part[1]),
      subtract(places.get(part[0])!, places.get(part[1]) ?? [0, 0, 0]),
    ),
    rotation: jumbled ? IDENTITY : local(part, IDENTITY),
  }));
  const times = Array.from({ length: 31 }, (_, key) => key / 30);
  const path = times.map((time) =>
    add(places.get('hips')!, rotate(turn, [0, 0, 1.2 * unit * time])),
  );
  const walk = BODY.map((part) => [
    name(part[0]),
    {
      times,
      rotation: times.map((time) => local(part, fromDegrees(swing(part[0], 2 * Math.PI * time)))),
      ...(part[1] ? {} : { translation: path }),
    },
  ]);
  return createModel({ joints, clips: { walk: Object.fromEntries(walk) } });
}
