/** The checks that a schema cannot make, because they span several options. */
import { AstirError, quote, type OptionPath } from '../core/error.js';
import { isLive, type Targets } from '../core/space/target.js';
import type { FlockBehaviour, FlockOptions } from './options.js';

export const TARGET_KEYS = ['seek', 'arrive', 'pursue', 'flee', 'evade', 'follow'] as const;
/** Keys whose lists of numbers are not points of the world. */
const NOT_POINTS = ['speed', 'beat', 'ground', 'heightField', 'positions', 'velocities'];

type Visitor = (leaf: unknown, path: OptionPath) => void;

/** Visits each point, text and live thing. */
function walk(value: unknown, path: OptionPath, visit: Visitor): void {
  const isPoint = Array.isArray(value) && typeof value[0] === 'number';
  if (isPoint || typeof value === 'string' || isLive(value)) return visit(value, path);
  if (typeof value !== 'object' || !value) return;
  for (const [key, inner] of Object.entries(value)) {
    if (!NOT_POINTS.includes(key)) walk(inner, [...path, Array.isArray(value) ? +key : key], visit);
  }
}

/** As many as its first point has. */
export function dimensionsIn(options: FlockOptions): 2 | 3 | undefined {
  let found: 2 | 3 | undefined;
  const { place, bounds, ...rest } = options;
  walk({ place, bounds, ...rest, targets: undefined }, [], (leaf) => {
    if (Array.isArray(leaf)) found ??= leaf.length as 2 | 3;
  });
  return found ?? (options.ground === undefined ? (options.depth ? 2 : undefined) : 3);
}

/** Whether an option holds something that no save can. */
export function holdsLive(value: unknown): boolean {
  let found = false;
  walk(value, [], (leaf) => void (found ||= isLive(leaf)));
  return found;
}

function refuse(reason: string, path: OptionPath): never {
  throw new AstirError('invalid-option', reason, { path });
}

export function checkPoints(options: object, dimensions: 2 | 3): void {
  walk(options, [], (leaf, path) => {
    if (!Array.isArray(leaf) || leaf.length === dimensions) return;
    refuse(`found ${quote(leaf)}, expected ${dimensions} numbers in a ${dimensions}D flock`, path);
  });
}

export function checkBehaviour(given: FlockBehaviour, dimensions: 2 | 3, targets: Targets): void {
  checkPoints(given, dimensions);
  walk(given, [], (leaf, path) => {
    const namesTarget = TARGET_KEYS.some((key) => path[0] === key) || path.at(-1) === 'follow';
    if (typeof leaf === 'string' && namesTarget) targets.check(leaf, path);
  });
  const only = (wanted: 2 | 3, present: unknown, path: OptionPath): void => {
    if (present === undefined || dimensions === wanted) return;
    refuse(`this is for a ${wanted}D flock, and the flock is ${dimensions}D`, path);
  };
  only(3, given.ground, ['ground']);
  only(2, given.depth, ['depth']);
  given.obstacles?.forEach(({ heightField }, index) => {
    only(3, heightField, ['obstacles', index, 'heightField']);
  });
  given.obstacles?.forEach(({ polygon }, index) =>
    only(2, polygon, ['obstacles', index, 'polygon']),
  );
  const { flow } = given;
  const expected = flow?.size.reduce((product, side) => product * side);
  if (flow && flow.vectors.length !== expected) {
    const found = `found ${flow.vectors.length} vectors`;
    refuse(`${found}, expected ${expected} for a size of ${quote(flow.size)}`, ['flow', 'vectors']);
  }
}
