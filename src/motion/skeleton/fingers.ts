import { projectOnPlane, distance, length, subtract, unit } from '../../core/math/vec3.js';
import type { Side } from './names.js';
import type { Tree } from './tree.js';

export const FINGERS: readonly string[] = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];

/** The three bones of a finger, from the hand outward. */
export function fingerRoles(side: Side, finger: string): string[] {
  const bones =
    finger === 'Thumb'
      ? ['Metacarpal', 'Proximal', 'Distal']
      : ['Proximal', 'Intermediate', 'Distal'];
  return bones.map((bone) => side + finger + bone);
}

const WORDS = [/thumb/, /index/, /mid(dle)?/, /(?<!sp|st)ring/, /pinky|little/];
const PALM = /inhand|carpal|palm/;
const TIP = /(tip|end|nub)\d*$/;

/** A bone in the palm starts near the wrist, and is longer than the first of its finger. */
function withoutPalm({ at }: Tree, hand: number, chain: readonly number[]): readonly number[] {
  if (chain.length < 4) return chain;
  const [first, second, third] = chain.map(at);
  const span = distance(first, second);
  return span > distance(at(hand), first) && span > 1.15 * distance(second, third)
    ? chain.slice(1)
    : chain;
}

/** `names` are in lower case, with no side or punctuation. */
function byName(tree: Tree, hand: number, names: readonly string[]): (readonly number[])[] {
  const bones = tree.below(hand).filter((joint) => tree.isBone(joint) && !TIP.test(names[joint]));
  const numberOf = (joint: number): number => Number(/finger(\d)/.exec(names[joint])?.[1]);
  const numbers = new Set(bones.map(numberOf).filter((number) => number >= 0));
  // Biped counts the thumb as finger 0; MakeHuman and Rokoko count it as 1.
  const thumb = numbers.has(0) ? 0 : 1;
  const fingerOf = (joint: number): number => {
    const named = WORDS.findIndex((word) => word.test(names[joint]));
    return named < 0 && numbers.size > 1 ? numberOf(joint) - thumb : named;
  };
  return FINGERS.map((_, finger) => {
    const chain: number[] = [];
    for (const joint of bones) {
      if (fingerOf(joint) !== finger || (finger > 0 && PALM.test(names[joint]))) continue;
      if (tree.hangsFrom(joint, chain.at(-1) ?? hand)) chain.push(joint);
    }
    return finger ? withoutPalm(tree, hand, chain) : chain;
  });
}

/** The thumb starts nearest to the wrist, and the others follow it across the hand. */
function byShape(tree: Tree, hand: number): (readonly number[])[] {
  const { at, children, parents, isBone } = tree;
  const chains = tree
    .below(hand)
    .filter((joint) => parents[joint] === hand || children[parents[joint]].length > 1)
    .map((joint) => tree.longestFrom(joint))
    .filter((chain) => chain.every((joint) => children[joint].length < 2))
    .map((chain) => chain.filter(isBone))
    .filter((chain) => chain.length > 1);
  if (chains.length < 2 || chains.length > FINGERS.length) return [];
  const fromWrist = (chain: readonly number[]): number =>
    distance(at(hand), at(withoutPalm(tree, hand, chain)[0]));
  const base = (chain: readonly number[]): number =>
    fromWrist(chain) + distance(at(hand), at(chain[chain.length - 1]));
  const [thumb, ...others] = chains.sort((a, b) => base(a) - base(b));
  const fingers = others.map((chain) => withoutPalm(tree, hand, chain));
  const along = unit(subtract(at(fingers[fingers.length - 1][0]), at(hand)));
  const fromThumb = ([knuckle]: readonly number[]): number =>
    length(projectOnPlane(subtract(at(knuckle), at(thumb[thumb.length - 1])), along));
  return [thumb, ...fingers.sort((a, b) => fromThumb(a) - fromThumb(b))];
}

/** The roles of one hand's fingers: by their names if any has one, or else by how they lie. */
export function findFingers(
  tree: Tree,
  side: Side,
  hand: number,
  names: readonly string[],
): [string, number][] {
  const named = byName(tree, hand, names);
  const chains = named.some((chain) => chain.length) ? named : byShape(tree, hand);
  return chains.flatMap((chain, finger) => {
    const roles = fingerRoles(side, FINGERS[finger]);
    return chain.slice(0, 3).map((joint, bone): [string, number] => [roles[bone], joint]);
  });
}
