import { isLive } from '../core/space/target.js';
import { TARGET_KEYS } from './checks.js';
import { GoalKind } from './kernel/layout.js';
import type { ArriveGoal, FlockBehaviour, FollowGoal, Obstacle } from './options.js';
import type { PursueGoal, Target } from './options.js';
import type { Settings } from './settings.js';
import type { Reaction } from './target-goal.js';

type AnyGoal = ArriveGoal & PursueGoal & FollowGoal;

export interface TargetReactions {
  /** Such as `flee.0`. */
  readonly path: string;
  readonly target: Target;
  readonly reactions: readonly Reaction[];
}

/** Sight radii within which a threat is fled, and a member of a large crowd is singled out. */
export const HORIZON = 4;
/** A threat outweighs a goal of the same weight by this much. */
const ALARM = 3;

function isPoint(value: unknown): boolean {
  return Array.isArray(value) && typeof value[0] === 'number';
}

function listGoals(value: unknown): AnyGoal[] {
  const items = Array.isArray(value) && !isPoint(value) ? (value as unknown[]) : [value];
  return items
    .filter((item) => item !== undefined)
    .map(
      (item) =>
        (typeof item === 'string' || isPoint(item) || isLive(item)
          ? { target: item }
          : item) as AnyGoal,
    );
}

function reactionsTo(
  verb: (typeof TARGET_KEYS)[number],
  goal: AnyGoal,
  settings: Settings,
): Reaction[] {
  const { weight = 1, radius } = goal;
  const approach = { kind: GoalKind.Approach, weight, radius } as const;
  const danger = radius ?? HORIZON * settings.radius;
  const escape = { kind: GoalKind.Escape, weight: weight * ALARM, radius: danger } as const;
  const lead = 3 * settings.stopping;
  // Six times the braking distance stops a boid with hardly any overshoot.
  const slowing = goal.slowing ?? Math.max(1e-6, 3 * settings.speed[1] * settings.stopping);
  switch (verb) {
    case 'seek':
      return [approach];
    case 'arrive':
      return [{ ...approach, slowing }];
    case 'pursue': {
      const rest = goal.rest ?? 1;
      return [
        { ...approach, lead, catch: goal.catch ? { distance: goal.catch, rest } : undefined },
      ];
    }
    case 'flee':
      return [escape];
    case 'evade':
      return [{ ...escape, lead: settings.stopping }];
    case 'follow': {
      const distance = goal.distance ?? 2 * settings.radius;
      return [
        { ...approach, slowing, shift: -distance },
        { ...escape, weight, radius: distance, shift: distance / 2 },
      ];
    }
  }
}

/** Every target in the options, by its path, such as `flee.0` or `obstacles.2`. */
export function listTargets(given: FlockBehaviour): [path: string, target: Target][] {
  const options = [
    ...TARGET_KEYS.map(
      (verb) => [verb, listGoals(given[verb]).map((goal) => goal.target)] as const,
    ),
    ['obstacles', (given.obstacles ?? []).map((each) => (each as Obstacle).follow)] as const,
  ];
  return options.flatMap(([option, targets]) =>
    targets.flatMap((target, index): [string, Target][] =>
      target === undefined ? [] : [[`${option}.${index}`, target]],
    ),
  );
}

/**
 * The name under which the target at each path is tracked and saved, which no reordering of named
 * targets changes. Those with no name count through their option. Fixed points have nothing to save.
 */
export function trackerNames(given: FlockBehaviour): Map<string, string> {
  const names = new Map<string, string>();
  const unnamed: Record<string, number> = {};
  for (const [path, target] of listTargets(given)) {
    const [option] = path.split('.');
    if (typeof target === 'string') names.set(path, `the target "${target}"`);
    else if (isLive(target)) {
      unnamed[option] = (unnamed[option] ?? 0) + 1;
      names.set(path, `live target ${unnamed[option]} of ${option}`);
    }
  }
  return names;
}

export function listReactions(settings: Settings): TargetReactions[] {
  return TARGET_KEYS.flatMap((verb) =>
    listGoals(settings.given[verb]).map((goal, index) => ({
      path: `${verb}.${index}`,
      target: goal.target,
      reactions: reactionsTo(verb, goal, settings),
    })),
  );
}
