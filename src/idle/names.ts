/** Checks that every clip, layer, parameter and stage that a behaviour names exists. */
import { AstirError, quote, type OptionPath } from '../core/error.js';
import { unknownName } from '../core/options/suggest.js';
import { ALERT, BODY, type Clips } from './plan.js';
import type {
  IdleBehaviour,
  IdleBreakOptions,
  IdleChoice,
  IdleClipOptions,
  IdleLayerOptions,
  IdleStageOptions,
  IdleWeight,
} from './types.js';

/** Any object within a behaviour. A key means the same wherever it stands. */
type Part = Partial<IdleClipOptions & IdleLayerOptions & IdleBreakOptions & IdleStageOptions>;

export function invalidOption(reason: string, path: OptionPath): AstirError {
  return new AstirError('invalid-option', reason, { path });
}

/** The value under a name that the user wrote. */
export function lookUp<T>(
  what: string,
  known: Readonly<Record<string, T>>,
  name: string,
  path?: OptionPath,
): T {
  if (typeof name === 'string' && Object.hasOwn(known, name)) return known[name];
  throw unknownName(what, name, Object.keys(known), { path });
}

export function checkNames(behaviour: IdleBehaviour, clips: Clips): void {
  const builtIn = { layers: BODY, stages: ALERT, params: 'stage' };
  for (const key of ['layers', 'stages', 'params'] as const) {
    const name = builtIn[key];
    if (!Object.hasOwn(behaviour[key] ?? {}, name)) continue;
    throw invalidOption(`found ${quote(name)}, expected a name that is not built in`, [key, name]);
  }
  const known = {
    clip: clips,
    // A skeleton's blinks and breaths can be claimed too, though they are no layers of idle's.
    layer: { [BODY]: true, ...behaviour.layers, eyes: true, breath: true },
    parameter: { ...behaviour.params, stage: true },
    stage: { [ALERT]: true, ...behaviour.stages },
  };
  const check = (kind: keyof typeof known, name: string, path: OptionPath): void => {
    lookUp<unknown>(kind, known[kind], name, path);
  };
  const checkParam = (param: string, values: readonly unknown[], path: OptionPath): void => {
    check('parameter', param, path);
    if (param === 'stage') for (const value of values) check('stage', value as string, path);
  };
  const checkChoice = (choice: IdleChoice, path: OptionPath): void => {
    if (typeof choice === 'string') return check('clip', choice, path);
    if (Array.isArray(choice)) {
      return choice.forEach((clip: string, index) => check('clip', clip, [...path, index]));
    }
    for (const [clip, weight] of Object.entries(choice as Record<string, IdleWeight>)) {
      check('clip', clip, [...path, clip]);
      if (typeof weight !== 'object') continue;
      checkParam(weight.param, Object.keys(weight.weights), [...path, clip, 'param']);
    }
  };
  const checkPart = (part: Part, path: OptionPath): void => {
    for (const key of ['loop', 'rest', 'play', 'enter', 'next'] as const) {
      const choice = part[key];
      if (choice !== undefined) checkChoice(choice, [...path, key]);
    }
    for (const [param, wanted] of Object.entries(part.when ?? {})) {
      checkParam(param, [wanted].flat(), [...path, 'when', param]);
    }
    part.claims?.forEach((layer, index) => check('layer', layer, [...path, 'claims', index]));
    part.breaks?.forEach((cue, index) => checkPart(cue, [...path, 'breaks', index]));
  };

  checkPart(behaviour, []);
  for (const key of ['clips', 'layers', 'stages'] as const) {
    for (const [name, part] of Object.entries<Part | number>(behaviour[key] ?? {})) {
      if (typeof part === 'object') checkPart(part, [key, name]);
    }
  }
}
