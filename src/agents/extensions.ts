/** What users' own senses, actions and selectors work with. */
import type { Random } from '../core/math/random.js';
import type { Point } from '../core/options/schema.js';
import type { Expression } from './emotion/expression.js';
import type { Emotion, Personality } from './emotion/names.js';
import type { Appraisal } from './kinds.js';
import type { Status } from './select/behaviour.js';
import type { Fact, Facts } from './select/facts.js';
import type { Memory } from './sense/memory.js';
import type { ClockView } from './world/clock.js';

/** What a renderer needs of an agent, at the time on display. */
export interface Appearance {
  /** Where to draw it: between steps, and on whatever it sits or lies on. */
  readonly position: Point;
  /** Degrees from +x toward +y (in 3D, +z). */
  readonly facing: number;
  /** World units a second. */
  readonly velocity: Point;
  /** World units a second, over the ground. */
  readonly speed: number;
  /** Its action's clip, or else `walk`, `run` or `idle`. */
  readonly clip: string;
  /** Seconds since its action's clip began. */
  readonly clipTime: number;
  /** From 0 up to 1: how far it is through a pair of steps. */
  readonly stride: number;
  readonly pose: 'stand' | 'sit' | 'lie' | 'indoors';
  /** It fades to 0 as it goes indoors. */
  readonly opacity: number;
}

/** What can be read of one agent. It stays current as the agent lives. */
export interface AgentView extends Appearance {
  readonly id: number;
  readonly kind: string;
  /** Where it stands after the last step. */
  readonly at: Point;
  /** The name of what it is doing. */
  readonly action: string;
  /** Levels from 0, met, to 1. */
  readonly needs: Readonly<Record<string, number>>;
  /** Feelings from 0 to 1, and the sides of its mood from −1 to 1. */
  readonly feels: Readonly<Record<Emotion, number>>;
  readonly personality: Personality;
  readonly expression: Expression;
  readonly facts: Facts;
  readonly memories: readonly Memory[];
  /** The id of the object in its hand. */
  readonly holding: number | undefined;
  /** By kind, the id of the object that is its own. */
  readonly owns: Readonly<Record<string, number>>;
  /** The nearest that it remembers of a kind or a sound, by the way there if any has one. */
  nearest(kind: string): Memory | undefined;
}

/**
 * An agent in the middle of a thought. What it is asked to do lasts until its next thought, so an
 * action asks again each time, and has nothing to undo when it is interrupted.
 */
export interface Agent extends AgentView {
  /** Seconds. */
  readonly time: number;
  readonly clock: ClockView;
  /** Seconds since its last thought. */
  readonly elapsed: number;
  /** Its own stream, saved with it. */
  readonly random: Random;
  readonly facts: Record<string, Fact>;
  /** Of an agent or body that it sees or hears in this thought. */
  velocityOf(id: number): Point | undefined;
  /** Walks toward a point. It is done when `within` world units of it. */
  go(to: Point, within?: number): Status;
  play(clip: string): void;
  lookAt(at: Point): void;
  reach(to: Point): void;
  /** Holds a slot of a remembered object, and returns where to stand; nothing if all are taken. */
  reserve(id: number): Point | undefined;
  /** Lowers a need at once. A negative amount raises it. */
  satisfy(need: string, amount: number): void;
  /** Makes a sound that carries `radius` world units, by default as far as the agent sees. */
  say(sound: string, radius?: number): void;
  appraise(event: Appraisal): void;
}

/** Saved with the rest: keep to numbers, text, lists, plain objects and typed arrays. */
export type Notes = Record<string, unknown>;

/** Called at each thought until it ends. `notes` is empty at each start. */
export type Action = (agent: Agent, notes: Notes, options: unknown) => Status;

/**
 * Called at each thought. Returns the index of the behaviour in `of` to run, or −1 to fail. `notes`
 * lasts for the agent's life.
 */
export type Selector = (agent: Agent, notes: Notes, options: unknown) => number;

/** An agent or object as it really is. */
export interface Thing {
  readonly id: number;
  readonly kind: string;
  readonly at: Point;
}

/** The truth, which only a sense may read. */
export interface SenseWorld {
  /** Other agents and objects within `radius` world units, whatever is in the way. */
  near(radius: number): Thing[];
  /** Whether no wall lies between the agent and a point. */
  clear(to: Point): boolean;
  /** Puts a thing in the agent's memory, as if it had been told. */
  notice(thing: Thing): void;
}

/** Called before each thought, to notice things or set facts. `notes` lasts for the agent's life. */
export type Sense = (agent: Agent, world: SenseWorld, notes: Notes) => void;
