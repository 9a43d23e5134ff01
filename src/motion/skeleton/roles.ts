import { findFingers, fingerRoles, FINGERS } from './fingers.js';
import { parseName, type ParsedName, type Side } from './names.js';
import type { ModelSpacePose } from './model-pose.js';
import { rolesFromShape } from './shape.js';
import { commonAncestor, isWithin, pathDown } from './skeleton.js';
import { Tree } from './tree.js';

export const SIDES: readonly Side[] = ['left', 'right'];

/** How the common rigs end the name of each paired part, and the part that it must hang from. */
const PAIRED: readonly (readonly [role: string, ending: RegExp, below?: string])[] = [
  ['Shoulder', /(clavicle|collar|shoulder)$/],
  ['UpperArm', /(shldr|humerus|arm)$/],
  ['LowerArm', /(forearm|lowerarm|lowarm|elbow|radius|ulna)$/, 'UpperArm'],
  ['Hand', /(hand|wrist)$/, 'LowerArm'],
  ['UpperLeg', /(thigh|femur|leg)$/],
  ['LowerLeg', /(shin|calf|knee|tibia|(?<!up|upper)leg)$/, 'UpperLeg'],
  ['Foot', /(foot|ankle)$/, 'LowerLeg'],
  ['Toes', /(toes?|toebase|ball)$/, 'Foot'],
  ['Eye', /eye$/],
];
/** Each limb's parts. The first three make it whole. */
const LIMBS = [
  ['UpperArm', 'LowerArm', 'Hand', 'Shoulder'],
  ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'],
];

export const ROLES: readonly string[] = [
  ...['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'],
  ...SIDES.flatMap((side) => PAIRED.map(([part]) => side + part)),
  ...SIDES.flatMap((side) => FINGERS.flatMap((finger) => fingerRoles(side, finger))),
];

type Search = (side: Side | undefined, ending: RegExp, below?: number) => number | undefined;

function searchIn(names: readonly ParsedName[], { parents, isBone }: Tree): Search {
  const parsed = names.map(({ side, words }) => ({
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

/** Takes from the skeleton's shape each limb that its names do not give whole, and the head. */
function fillFromShape(tree: Tree, names: readonly ParsedName[], roles: Map<string, number>): void {
  const lacking = SIDES.flatMap((side) =>
    LIMBS.map((parts) => parts.map((part) => side + part)),
  ).filter((limb) => !limb.slice(0, 3).every((role) => roles.has(role)));
  if (!roles.has('head')) lacking.push(['head', 'neck']);
  if (!lacking.length) return;
  const shape = rolesFromShape(tree, (joint) => names[joint].side);
  for (const role of shape.size ? lacking.flat() : []) {
    const joint = shape.get(role);
    if (joint === undefined) roles.delete(role);
    else roles.set(role, joint);
  }
}

/** Finds the parts of a body from its joints' names and places. What it cannot find is left out. */
export function guessRoles(
  names: readonly string[],
  posture: ModelSpacePose,
  isBone: (joint: number) => boolean,
): Map<string, number> {
  const tree = new Tree(posture, isBone);
  const parsed = names.map(parseName);
  const search = searchIn(parsed, tree);
  const roles = new Map<string, number>();
  for (const role of ['head', 'neck']) {
    const joint = search(undefined, new RegExp(`${role}$`));
    if (joint !== undefined) roles.set(role, joint);
  }
  for (const side of SIDES) findLimbs(search, side, roles);
  fillFromShape(tree, parsed, roles);
  const plain = parsed.map(({ words }) => words.join(''));
  for (const side of SIDES) {
    const hand = roles.get(`${side}Hand`);
    if (hand === undefined) continue;
    for (const [role, joint] of findFingers(tree, side, hand, plain)) roles.set(role, joint);
  }
  findTrunk(tree.parents, roles);
  return roles;
}
