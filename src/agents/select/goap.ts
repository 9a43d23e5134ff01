import { allPass, applyEffects, factOf, passes } from './facts.js';
import type { Effects, Facts, FactTests } from './facts.js';

/** An action as the planner sees it. */
export interface Operator extends Effects {
  readonly requires: FactTests;
  readonly cost: number;
}

export type Plan<Step> =
  | { readonly status: 'found'; readonly steps: readonly Step[]; readonly cost: number }
  | { readonly status: 'impossible' | 'over-budget' };

interface Branch<Step> {
  readonly facts: Facts;
  readonly cost: number;
  /** The cost so far, and the least that can remain. */
  readonly bound: number;
  readonly last?: { readonly step: Step; readonly from: Branch<Step> };
}

/** The facts that matter to a goal, in a fixed order. */
export function factNames(want: FactTests, operators: readonly Operator[]): string[] {
  const tested = [want, ...operators.map(({ requires }) => requires)];
  return [...new Set(tested.flatMap((tests) => Object.keys(tests)))].sort();
}

/** Text that is equal for two sets of facts if they agree on `names`. */
export function keyOf(facts: Facts, names: readonly string[]): string {
  return JSON.stringify(names.map((name) => factOf(facts, name) ?? null));
}

/** Each unmet fact needs a step that changes it, so the dearest of those never overestimates. */
function estimator(want: FactTests, operators: readonly Operator[]): (facts: Facts) => number {
  const wanted = Object.keys(want).map((name) => {
    const changes = ({ gives = {}, adds = {} }: Operator): boolean =>
      Object.hasOwn(gives, name) || Object.hasOwn(adds, name);
    const least = operators.filter(changes).reduce((a, { cost }) => Math.min(a, cost), Infinity);
    return { name, least };
  });
  return (facts) =>
    wanted.reduce(
      (most, { name, least }) =>
        passes(factOf(facts, name), want[name]) ? most : Math.max(most, least),
      0,
    );
}

/** Keeps the most promising branch last; among equals, the earliest. */
function insert<Step>(open: Branch<Step>[], branch: Branch<Step>): void {
  let [low, high] = [0, open.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (open[middle].bound > branch.bound) low = middle + 1;
    else high = middle;
  }
  open.splice(low, 0, branch);
}

function stepsTo<Step>(branch: Branch<Step>): Step[] {
  const steps: Step[] = [];
  for (let { last } = branch; last; last = last.from.last) steps.push(last.step);
  return steps.reverse();
}

/** The cheapest steps from `start` to `want`, by A*, looking at no more than `budget` states. */
export function plan<Step extends Operator>(
  start: Facts,
  want: FactTests,
  operators: readonly Step[],
  budget: number,
): Plan<Step> {
  const names = factNames(want, operators);
  const estimate = estimator(want, operators);
  const open: Branch<Step>[] = [{ facts: start, cost: 0, bound: 0 }];
  const cheapest = new Map([[keyOf(start, names), 0]]);
  let left = budget;
  for (let from = open.pop(); from; from = open.pop()) {
    if (allPass(from.facts, want))
      return { status: 'found', steps: stepsTo(from), cost: from.cost };
    if (left-- <= 0) return { status: 'over-budget' };
    for (const step of operators) {
      if (!allPass(from.facts, step.requires)) continue;
      const facts = { ...from.facts };
      applyEffects(facts, step);
      const [key, cost] = [keyOf(facts, names), from.cost + step.cost];
      const bound = cost + estimate(facts);
      if (bound === Infinity || cost >= (cheapest.get(key) ?? Infinity)) continue;
      cheapest.set(key, cost);
      insert(open, { facts, cost, bound, last: { step, from } });
    }
  }
  return { status: 'impossible' };
}
