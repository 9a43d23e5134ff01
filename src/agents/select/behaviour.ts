import type { Point, Range } from '../../core/options/schema.js';
import type { Target as AnyTarget } from '../../core/space/target.js';
import type { Emotion } from '../emotion/names.js';
import type { TimeOfDay } from '../world/clock.js';
import type { Facts, FactTests } from './facts.js';

/** How a behaviour is getting on. */
export type Status = 'running' | 'done' | 'failed';

/** A point; `home`; or the nearest that the agent knows of a kind, a sound or the `pointer`. */
export type Target = Extract<AnyTarget, Point | string>;

/** Holds if every key does. It reads only the agent's own state and memory. */
export interface Condition {
  /** A kind, or `pointer`, that is in sight. */
  readonly sees?: string | undefined;
  /** A sound that was heard since the last thought. */
  readonly hears?: string | undefined;
  /** A kind or a sound that is remembered. */
  readonly knows?: string | undefined;
  /** World units: how near the thing seen, heard or known must be. */
  readonly within?: number | undefined;
  /** World units a second: the least speed, or a range, of the agent or body seen or heard. */
  readonly speed?: number | Range | undefined;
  /** From one time of day up to another, which may be past midnight. */
  readonly hours?: readonly TimeOfDay[] | undefined;
  /** The kind of object in hand. */
  readonly holds?: string | undefined;
  /** For each need, the least level or a range. */
  readonly needs?: Readonly<Record<string, number | Range>> | undefined;
  /** For each feeling or side of the mood, the least level or a range. */
  readonly feels?: Leanings<number | Range> | undefined;
  readonly facts?: FactTests | undefined;
  readonly not?: Condition | undefined;
  /** At least one of these holds. */
  readonly any?: readonly Condition[] | undefined;
}

/** A value for some of the feelings and sides of the mood. */
export type Leanings<Value = number> = { readonly [name in Emotion]?: Value | undefined };

export interface Transition {
  /** The state to enter. */
  readonly to: string;
  readonly when?: Condition | undefined;
  /** The least seconds spent in the state. */
  readonly after?: number | undefined;
  /** Only when the state's behaviour has just ended this way. */
  readonly on?: 'done' | 'failed' | undefined;
}

export interface MachineState {
  /** It starts again whenever it ends. By default, `idle`. */
  readonly do?: Behaviour | undefined;
  /** The first that applies is taken. */
  readonly next?: readonly Transition[] | undefined;
  /** Makes the whole machine end this way when `do` ends. */
  readonly ends?: 'done' | 'failed' | undefined;
}

/** Something to do for a need, other than using an object or talking. */
export interface DriveOption {
  readonly do: Behaviour;
  /** How far each need falls, from −1 to 1, when `do` is done. */
  readonly satisfies?: Readonly<Record<string, number>> | undefined;
  /** Added to the score, whatever the needs. By default, 0. */
  readonly score?: number | undefined;
  /** The score is multiplied by 1 plus each of these times what is felt. */
  readonly appeal?: Leanings | undefined;
}

export interface DrivesOptions {
  /** How many times its own score a rival needs to displace the choice in hand. By default, 3. */
  readonly commitment?: number | undefined;
  /** Seconds for which any choice is kept, short of an emergency. By default, 7. */
  readonly dwell?: number | undefined;
  /** The least score worth acting on. By default, 0.15. */
  readonly threshold?: number | undefined;
  readonly options?: Readonly<Record<string, DriveOption>> | undefined;
  /** When nothing is worth acting on. By default it wanders and idles. */
  readonly otherwise?: Behaviour | undefined;
}

export interface GoalStep {
  /** Its `when` and `cooldown` say whether the planner may use it. */
  readonly do: Behaviour;
  readonly requires?: FactTests | undefined;
  /** Facts that it sets. */
  readonly gives?: Facts | undefined;
  /** Amounts that it adds to facts. */
  readonly adds?: Readonly<Record<string, number>> | undefined;
  /** By default, 1. */
  readonly cost?: number | undefined;
}

export interface GoalOptions {
  readonly want: FactTests;
  readonly steps: Readonly<Record<string, GoalStep>>;
  /** Facts that are true while a condition holds. */
  readonly observe?: Readonly<Record<string, Condition>> | undefined;
  /** States that one search may look at. By default, 500. */
  readonly budget?: number | undefined;
  /** Seconds before a fruitless search or a failed step is tried again. By default, 3. */
  readonly retry?: number | undefined;
}

/** Actions. A behaviour has one key of this or of `Selectors`. */
export interface Actions {
  /** Idles for this many seconds. */
  readonly wait?: number | Range | undefined;
  readonly go?: Target | undefined;
  /** Keeps up with it, without end. */
  readonly follow?: Target | undefined;
  /** Runs until `within` away from it. */
  readonly flee?: Target | undefined;
  /** Walks from post to post without end: a list of targets, or a kind of object. */
  readonly patrol?: readonly Target[] | string | undefined;
  /** Reserves a slot of this kind of object, goes there and uses it. */
  readonly use?: string | undefined;
  /** Goes to this kind of portable object and picks it up. */
  readonly take?: string | undefined;
  /** Plays a clip for `seconds`, by default its length or 1. */
  readonly play?: string | undefined;
  readonly lookAt?: Target | undefined;
  /** Steps `within` reach of it, and puts out a hand. */
  readonly reach?: Target | undefined;
  /** Makes a sound that carries as far as `within`. */
  readonly say?: string | undefined;
  /** Sets facts. */
  readonly set?: Facts | undefined;
  /** Appraises one of the agent's `emotion.events`. */
  readonly feel?: string | undefined;
  /** An action from code, which is given `with`. */
  readonly action?: string | undefined;
}

/** Ways to choose between behaviours. Any can hold any other. */
export interface Selectors {
  readonly do?: Behaviour | undefined;
  /** Each in turn, until one fails. */
  readonly sequence?: readonly Behaviour[] | undefined;
  /** Each in turn, until one is done. */
  readonly first?: readonly Behaviour[] | undefined;
  /** One, by chance. */
  readonly random?: readonly Behaviour[] | undefined;
  /** All at once, until the first in the list ends. */
  readonly together?: readonly Behaviour[] | undefined;
  /** Over and over, until it fails or has been done `times` times. */
  readonly repeat?: Behaviour | undefined;
  /** At every thought, the first whose `when` holds. */
  readonly rules?: readonly Behaviour[] | undefined;
  /** A state machine, which starts in `start`, by default the first state. */
  readonly states?: Readonly<Record<string, MachineState>> | undefined;
  /** Whatever serves the needs best. */
  readonly drives?: DrivesOptions | undefined;
  /** What to do from each time of day, such as `'07:30'`. A critical need interrupts it. */
  readonly routine?: Readonly<Record<string, Behaviour>> | undefined;
  /** Plans steps toward some facts, and carries them out. */
  readonly goal?: GoalOptions | undefined;
  /** A selector from code, which picks from `of` and is given `with`. */
  readonly selector?: string | undefined;
}

export interface BehaviourOptions extends Actions, Selectors {
  /** What the `action` channel shows meanwhile. */
  readonly name?: string | undefined;
  /** Must hold for it to start. */
  readonly when?: Condition | undefined;
  /** It fails as soon as this does not hold. */
  readonly while?: Condition | undefined;
  /** It is done after this many seconds, if not before. */
  readonly seconds?: number | Range | undefined;
  /** Seconds after it ends before it can start again. */
  readonly cooldown?: number | undefined;
  /** Each takes over when its `when` holds, most pressing first. Then this carries on. */
  readonly interrupts?: readonly Behaviour[] | undefined;
  /** Multiplies walking speed meanwhile. */
  readonly pace?: number | undefined;
  /** World units, for `go`, `follow`, `flee`, `patrol`, `reach` and `say`. */
  readonly within?: number | undefined;
  /** For `patrol`: seconds at each post. By default, [1, 3]. */
  readonly pause?: number | Range | undefined;
  /** For `patrol`: whether it turns back at the last post. By default it goes on to the first. */
  readonly reverse?: boolean | undefined;
  readonly times?: number | undefined;
  readonly start?: string | undefined;
  readonly of?: readonly Behaviour[] | undefined;
  readonly with?: unknown;
}

/**
 * What an agent does. A word is `idle`, `wander`, `explore`, `talk`, `drop`, `drives` or the name
 * of an action from code. A list is a sequence.
 */
export type Behaviour = string | readonly Behaviour[] | BehaviourOptions;
