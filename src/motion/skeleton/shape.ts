/** Finds a humanoid's limbs and head from how its joints lie, whatever they are called. */
import {
  projectOnPlane,
  add,
  cross,
  distance,
  dot,
  length,
  subtract,
  unit,
  UP,
  ZERO,
  type Vec3,
} from '../../core/math/vec3.js';
import type { Side } from './names.js';
import { pathDown } from './skeleton.js';
import type { Tree } from './tree.js';

/** A branch read as an arm or a leg. */
interface Branch {
  readonly chain: readonly number[];
  readonly upper: number;
  readonly middle: number;
  readonly end: number;
  /** Of its two long bones. */
  readonly span: number;
  readonly hasFingers: boolean;
}
type Pair = readonly [Branch, Branch];
type Kind = 'arm' | 'leg';

/** The share of a whole branch, collar or toes included, that its two long bones usually take. */
const USUAL_SHARE = { arm: 0.65, leg: 0.78 };
/** The upper bone's usual length over the lower's. */
const USUAL_RATIO = 1.1;
const MAX_BRANCHES = 8;
const UPS: readonly Vec3[] = [UP, [0, 0, 1], [0, 0, -1]];

/** How many times the larger is the smaller, less one. */
const mismatch = (a: number, b: number): number => Math.max(a / b, b / a) - 1;

/** Picks the three joints that best make two long, straight bones of about one length. */
function readBranch(tree: Tree, top: number, kind: Kind): Branch | undefined {
  const { at, reach, children, isBone } = tree;
  const chain = tree.longestFrom(top);
  const digits = chain.findIndex(
    (joint) =>
      reach[joint] < 0.36 * reach[top] &&
      children[joint].filter((child) => isBone(child) && reach[child] > 0).length > 1,
  );
  const hasFingers = kind === 'arm' && digits >= 0;
  const last = digits < 0 ? chain.length - 1 : digits;
  let best: Branch | undefined;
  let least = Infinity;
  for (let third = hasFingers ? last : 2; third <= last; third++) {
    for (let second = 1; second < third; second++) {
      for (let first = second - 1; first >= 0; first--) {
        const [upper, middle, end] = [chain[first], chain[second], chain[third]];
        const [a, b] = [distance(at(upper), at(middle)), distance(at(middle), at(end))];
        const uneven = mismatch(a, b * USUAL_RATIO);
        if (!(uneven < 1.8) || ![upper, middle, end].every(isBone)) continue;
        // A limb starts to one side of the trunk. A joint on the trunk itself only leads there.
        if (distance(at(upper), at(tree.parents[top])) < 0.02 * reach[top]) continue;
        const crooked = (reach[upper] - reach[end]) / (a + b) - 1;
        const share = (a + b) / reach[top];
        const skipped = third - first - 2;
        // A spare joint in an arm is more often a collar than a twist bone.
        const collarless = kind === 'arm' && first === 0 && skipped > 0 ? 0.8 : 0;
        const cost =
          4 * Math.abs(share - USUAL_SHARE[kind]) +
          1.5 * uneven +
          10 * crooked +
          0.15 * skipped +
          collarless;
        if (share < 0.4 || cost >= least - 1e-9) continue;
        [least, best] = [cost, { chain, upper, middle, end, span: a + b, hasFingers }];
      }
    }
  }
  return best;
}

/** Branches that leave one joint and are of one size. */
function findPairs(tree: Tree, kind: Kind): Pair[] {
  return tree.children.flatMap((children) => {
    if (children.length < 2) return [];
    const branches = children
      .filter((child) => tree.reach[child] > 0)
      .sort((a, b) => tree.reach[b] - tree.reach[a])
      .slice(0, MAX_BRANCHES)
      .flatMap((child) => readBranch(tree, child, kind) ?? []);
    return branches.flatMap((one, index) =>
      branches
        .slice(index + 1)
        .filter((other) => mismatch(one.span, other.span) < 0.2)
        .map((other): Pair => [one, other]),
    );
  });
}

/** The one with the highest score above zero. */
function bestOf<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let most = 0;
  for (const item of items) {
    const value = score(item);
    if (value > most) [best, most] = [item, value];
  }
  return best;
}

function centre({ at }: Tree, [one, other]: Pair): Vec3 {
  return add(at(one.upper), subtract(at(other.upper), at(one.upper)), 0.5);
}

/** The bones from the chest to the head. The head is where the face branches, or else the last. */
function findNeck(tree: Tree, arms: Pair, up: Vec3): number[] {
  const { at, children, parents, isBone } = tree;
  const chest = parents[arms[0].chain[0]];
  const isArm = (joint: number): boolean =>
    arms.some(({ chain }) => joint === chain[0] || tree.hangsFrom(joint, chain[0]));
  const top = bestOf(
    tree.below(chest).filter((joint) => !isArm(joint)),
    (joint) => {
      const way = subtract(at(joint), centre(tree, arms));
      return dot(way, up) - 0.5 * length(projectOnPlane(way, up));
    },
  );
  if (top === undefined) return [];
  const chain = pathDown(parents, chest, top).slice(1).filter(isBone);
  const face = bestOf(chain, (joint) => children[joint].filter(isBone).length - 1);
  if (face !== undefined) return chain.slice(0, chain.indexOf(face) + 1);
  const [crown, head, neck] = [...chain].reverse();
  // Some rigs end in a marker on top of the head, which is much further off than a neck is long.
  const endsInCrown =
    chain.length > 2 &&
    distance(at(crown), at(head)) >
      (children[crown].length ? 1.5 : 1.1) * distance(at(head), at(neck));
  return endsInCrown ? chain.slice(0, -1) : chain;
}

/** Whether the shoulders and head are over the middle of the hips, and the head is no third arm. */
function isSymmetric(tree: Tree, legs: Pair, arms: Pair, head: number): boolean {
  const { at } = tree;
  const width = subtract(at(arms[0].upper), at(arms[1].upper));
  const offCentre = (point: Vec3): number =>
    Math.abs(dot(subtract(point, centre(tree, arms)), unit(width)));
  const [hips, shoulders] = [centre(tree, legs), centre(tree, arms)];
  return (
    Math.max(offCentre(hips), offCentre(at(head))) < 0.3 * length(width) &&
    distance(at(head), shoulders) < 1.2 * distance(hips, shoulders)
  );
}

/** Feet point ahead, and failing that knees do. With neither, a model faces as glTF says. */
function findFront({ at }: Tree, legs: Pair, up: Vec3): Vec3 {
  const sideways = unit(projectOnPlane(subtract(at(legs[0].upper), at(legs[1].upper)), up));
  const ahead = cross(sideways, up);
  const hints = [
    ({ chain, end }: Branch): Vec3 => subtract(at(chain[chain.length - 1]), at(end)),
    ({ upper, middle, end }: Branch): Vec3 =>
      projectOnPlane(subtract(at(middle), at(upper)), unit(subtract(at(end), at(upper)))),
  ].map((hint) => dot(add(hint(legs[0]), hint(legs[1])), ahead) / legs[0].span);
  const lead = hints.find((hint) => Math.abs(hint) > 0.03) ?? (ahead[2] - ahead[1] || 1);
  return add(ZERO, ahead, Math.sign(lead));
}

function limbRoles(tree: Tree, kind: Kind, branch: Branch): [string, number | undefined][] {
  const { chain, upper, middle, end } = branch;
  if (kind === 'arm') {
    const collar = chain.find((joint) => joint < upper && tree.isBone(joint));
    return Object.entries({ Shoulder: collar, UpperArm: upper, LowerArm: middle, Hand: end });
  }
  const toes = chain.find(
    (joint) => joint > end && tree.isBone(joint) && tree.reach[joint] < 0.6 * tree.reach[end],
  );
  return Object.entries({ UpperLeg: upper, LowerLeg: middle, Foot: end, Toes: toes });
}

/**
 * The roles of a body that stands on two legs, with two arms and a head above them. Anything else,
 * such as a beast on all fours, gets none. `sideOf` gives the side that a joint's name states.
 */
export function rolesFromShape(
  tree: Tree,
  sideOf: (joint: number) => Side | undefined,
): Map<string, number> {
  const { at } = tree;
  const [legPairs, armPairs] = [findPairs(tree, 'leg'), findPairs(tree, 'arm')];
  const apart = ([one, other]: Pair, part: 'upper' | 'end' = 'upper'): Vec3 =>
    subtract(at(one[part]), at(other[part]));
  for (const up of UPS) {
    const drop = ({ upper, end }: Branch): number => dot(subtract(at(upper), at(end)), up);
    const isLevel = (pair: Pair): boolean => Math.abs(dot(unit(apart(pair), up), up)) < 0.35;
    const standing = legPairs.filter(
      (pair) => isLevel(pair) && pair.every((leg) => drop(leg) > 0.7 * leg.span),
    );
    // Arms that hang look like legs too, but end higher.
    const floor = standing.reduce(
      (least, [{ end }]) => Math.min(least, dot(at(end), up)),
      Infinity,
    );
    const grounded = standing.filter(([leg]) => dot(at(leg.end), up) - floor < 0.25 * leg.span);
    const legs = bestOf(grounded, ([leg]) => leg.span);
    if (!legs || grounded.some((pair) => pair !== legs && pair[0].span > 0.85 * legs[0].span))
      continue;
    const arms = bestOf(armPairs, (pair) => {
      const trunk = subtract(centre(tree, pair), centre(tree, legs));
      const fits =
        isLevel(pair) &&
        dot(unit(trunk), up) > 0.8 &&
        length(trunk) > 0.25 * legs[0].span &&
        mismatch(pair[0].span, 0.8 * legs[0].span) < 2 &&
        Math.abs(dot(unit(apart(pair)), unit(apart(legs)))) > 0.8;
      return fits ? length(apart(pair)) * (pair[0].hasFingers ? 4 : 1) : 0;
    });
    const neck = arms ? findNeck(tree, arms, up) : [];
    if (!arms || !neck.length || !isSymmetric(tree, legs, arms, neck[neck.length - 1])) continue;

    const stated = [legs, arms].find(([one, other]) => sideOf(one.upper) !== sideOf(other.upper));
    const left = stated
      ? add(ZERO, apart(stated), sideOf(stated[0].upper) === 'left' ? 1 : -1)
      : cross(up, findFront(tree, legs, up));
    const roles = new Map([['head', neck[neck.length - 1]]]);
    if (neck.length > 1) roles.set('neck', neck[0]);
    for (const kind of ['arm', 'leg'] as const) {
      const pair = kind === 'arm' ? arms : legs;
      const leftOne = pair[dot(apart(pair), left) > 0 ? 0 : 1];
      for (const branch of pair) {
        for (const [part, joint] of limbRoles(tree, kind, branch))
          if (joint !== undefined) roles.set((branch === leftOne ? 'left' : 'right') + part, joint);
      }
    }
    return roles;
  }
  return new Map();
}
