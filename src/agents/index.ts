export { createAgents, type AgentEvent, type Agents, type ObjectView } from './agents.js';
export type { AgentChanges, News } from './commands.js';
export type { Expression, Face } from './emotion/expression.js';
export type { Emotion, Feeling, Mood, MoodAxis, Personality, Trait } from './emotion/names.js';
export type {
  Action,
  Agent,
  AgentView,
  Appearance,
  Notes,
  Selector,
  Sense,
  SenseWorld,
  Thing,
} from './extensions.js';
export type {
  AgentOptions,
  Appraisal,
  BodyOptions,
  EmotionOptions,
  MemoryOptions,
  NeedOptions,
  ObjectOptions,
  Placement,
  TalkOptions,
} from './kinds.js';
export type { AgentsOptions } from './options.js';
export type {
  Actions,
  Behaviour,
  BehaviourOptions,
  Condition,
  DriveOption,
  DrivesOptions,
  GoalOptions,
  GoalStep,
  Leanings,
  MachineState,
  Selectors,
  Status,
  Target,
  Transition,
} from './select/behaviour.js';
export type { Curve } from './select/curve.js';
export type { Fact, Facts, FactTests } from './select/facts.js';
export type { WeighedOption } from './select/node.js';
export type { Memory } from './sense/memory.js';
export type { AgentExplanation } from './show/explain.js';
export type { ClockOptions, ClockView, TimeOfDay } from './world/clock.js';
