import { parseName, type Side } from './names.js';
import { commonAncestor, isWithin, pathDown } from './skeleton.js';

export const SIDES: readonly Side[] = ['left', 'right'];
export const FINGERS: readonly string[] = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];

/** How the common rigs end the name of each paired part, and the part that it must hang from. */
const PAIRED: readonly (readonly [role: string, ending: RegExp, below?: string])[] = [
  ['Shoulder', /(clavicle|collar|shoulder)$/],
  ['UpperArm', /(shldr|arm)$/],
  ['LowerArm', /(forearm|lowerarm|lowarm|elbow)$/, 'UpperArm'],
  ['Hand', /(hand|wrist)$/, 'LowerArm'],
  ['UpperLeg', /(thigh|leg)$/],
  ['LowerLeg', /(shin|calf|knee|(?<!up|upper)leg)$/, 'UpperLeg'],
  ['Foot', /(foot|ankle)$/, 'LowerLeg'],
  ['Toes', /(toes?|toebase|ball)$/, 'Foot'],
  ['Eye', /eye$/],
];
const FINGER_ENDINGS = [/thumb$/, /index$/, /mid(dle)?$/, /ring$/, /(pinky|little)$/];

/** The three bones of a finger, from the hand outward. */
export function fingerRoles(side: Side, finger: string): string[] {
  const bones =
    finger === 'Thumb'
      ? ['Metacarpal', 'Proximal', 'Distal']
      : ['Proximal', 'Intermediate', 'Distal'];
  return bones.map((bone) => side + finger + bone);
}

export const ROLES: readonly string[] = [
  ...['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'],
  ...SIDES.flatMap((side) => PAIRED.map(([part]) => side + part)),
  ...SIDES.flatMap((side) => FINGERS.flatMap((finger) => fingerRoles(side, finger))),
];

type Search = (side: Side | undefined, ending: RegExp, below?: number) => number | undefined;

function searchIn(
  names: readonly string[],
  parents: Int32Array,
  isBone: (joint: number) => boolean,
): Search {
  const parsed = names.map(parseName).map(({ side, words }) => ({
    side,
    letters: words.join('').replace(/\d/g, ''),
  }));
  return (side, ending, below) => {
    const found = parsed.findIndex(
      (name, joint) =>
        name.side === side &&
        ending.test(name.letters) &&
        isBone(joint) &&
        (below === undefined || (joint !== below && isWithin(parents, joint, below))),
    );
    return found < 0 ? undefined : found;
  };
}

function findLimbs(search: Search, side: Side, roles: Map<string, number>): void {
  const find = (role: string, ending: RegExp, parent?: string): void => {
    const joint =
      parent && !roles.has(parent) ? undefined : search(side, ending, roles.get(parent ?? ''));
    if (joint !== undefined) roles.set(role, joint);
  };
  for (const [role, ending, below] of PAIRED) {
    find(side + role, ending, below && side + below);
    // Older captures name each joint for where it is: the shoulder turns the upper arm.
    if (role === 'UpperArm' && !roles.has(side + role) && search(side, /elbow$/) !== undefined) {
      find(side + role, /shoulder$/);
      if (roles.get(side + role) === roles.get(`${side}Shoulder`)) roles.delete(`${side}Shoulder`);
    }
    if (role === 'UpperLeg' && !roles.has(side + role)) find(side + role, /hip$/);
  }
  FINGERS.forEach((finger, index) => {
    const bones = fingerRoles(side, finger);
    bones.forEach((role, at) => find(role, FINGER_ENDINGS[index], bones[at - 1] ?? `${side}Hand`));
  });
}

/** The trunk is named too many ways to go by names, so it is found from where the limbs meet. */
function findTrunk(parents: Int32Array, roles: Map<string, number>): void {
  const meeting = (part: string): number => {
    const [left, right] = SIDES.map((side) => roles.get(side + part));
    return left === undefined || right === undefined ? -1 : commonAncestor(parents, left, right);
  };
  const [legs, chest] = [meeting('UpperLeg'), meeting('UpperArm')];
  const hips = legs >= 0 && chest >= 0 ? commonAncestor(parents, legs, chest) : legs;
  if (hips >= 0) roles.set('hips', hips);
  if (hips < 0 || chest <= hips) return;
  const trunk = pathDown(parents, hips, chest).slice(1);
  roles.set('chest', chest);
  if (trunk.length > 1) roles.set('spine', trunk[0]);
}

/** Finds the parts of a body from the names of its joints. Whatever it cannot find is left out. */
export function guessRoles(
  names: readonly string[],
  parents: Int32Array,
  isBone: (joint: number) => boolean,
): Map<string, number> {
  const search = searchIn(names, parents, isBone);
  const roles = new Map<string, number>();
  for (const role of ['head', 'neck']) {
    const joint = search(undefined, new RegExp(`${role}$`));
    if (joint !== undefined) roles.set(role, joint);
  }
  for (const side of SIDES) findLimbs(search, side, roles);
  findTrunk(parents, roles);
  return roles;
}
