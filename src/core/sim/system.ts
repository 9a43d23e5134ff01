import type { Drawable, Figures, Look, Shape, View } from '../draw/drawing.js';
import type { Restoring } from './restoring.js';
import type { SavedState } from './snapshot.js';

/** Something that happened, such as the start of a clip. */
export interface SystemEvent {
  /** Seconds, exact: it can fall between steps. */
  readonly time: number;
  readonly type: string;
  readonly name: string;
  /** Which copy, where a system has several. */
  readonly index?: number | undefined;
  /** Which part of it, such as `eyes`. */
  readonly layer?: string | undefined;
}

/** A named value that each copy has, such as `sway`. A scene calls it `lamps.3.sway`. */
export interface Channel {
  readonly name: string;
  readonly unit?: string;
  /** True for a value of the whole system, which then takes no index in its name. */
  readonly shared?: boolean;
  /** True where the motion is meant to agree or repeat, as in a flock or a walk cycle. */
  readonly coherent?: boolean;
  /** For a text channel, the behaviours that were declared and so ought to happen. */
  readonly behaviours?: readonly string[];
  /** `time` lies within the last step. Reading never changes the state. */
  read(index: number, time: number): number | string;
}

/** Makes a change that has already been checked. */
export type Commit = () => void;

/**
 * Checks an input for one copy, or for all, and changes nothing. The scene calls what it returns
 * once every taker has accepted the input. It returns nothing if there is nothing to do.
 */
export type InputHandler = (value: unknown, index?: number) => Commit | undefined;

/** What a copy is doing and why, in words and as data. */
export interface Explanation {
  readonly text: string;
}

/**
 * What every running system offers, and all that a scene or a host knows of one. Extend
 * `Simulation` to get the first group. Every `time` is in seconds and lies within the last step.
 */
export interface System {
  /** Takes one fixed step. */
  step(): void;
  /** Steps taken so far. */
  readonly steps: number;
  /** Called once, when all is built, by whatever may later have it start afresh. */
  markStart(): void;
  /** Its share of a larger save. The buffers in it are live. */
  saveState(): SavedState;
  /** Goes on from its share of a save or, with none, starts afresh at the save's time. */
  loadState(saved: SavedState | undefined, restoring: Restoring): void;
  /** Listens for every event. Returns a function that stops listening. */
  on(type: '*', listener: (event: SystemEvent) => void): () => void;
  dispose(): void;
  channels(): readonly Channel[];

  /** The inputs that it takes, by type. */
  readonly inputs?: Readonly<Record<string, InputHandler>>;
  /** The keys of the input `set` that it knows. Without this, it is given every key. */
  readonly settable?: readonly string[];
  /** The look that suits it, for an actor that names none. */
  readonly look?: Look | undefined;
  /** The box in which it plays, lowest corner then highest, for framing a view. */
  extent?(): readonly [ArrayLike<number>, ArrayLike<number>] | undefined;
  /** Adds its share to the figures: a flock sets positions, a sway adds rotation. */
  arrange?(figures: Figures, time: number): void;
  /** What it draws itself, once every system has arranged the figures. */
  draw?(figures: Figures, time: number, view?: View): readonly Drawable[];
  /** The paths of the images that `draw` uses, for a host to load. */
  readonly images?: readonly string[];
  /** True if `draw` shows the figures themselves, so that they need no other look. */
  readonly drawsFigures?: boolean;
  /**
   * Follows copies that come and go, as a flock's do. The copy with the id `ids[n]` moves to place
   * `n` from place `from[n]`, or is new if that is −1. An index given to the system is then a place,
   * and one in its events is an id.
   */
  regroup?(from: readonly number[], ids: readonly number[]): void;
  /** Overlays for one copy: its sight, its path, its bones. */
  debug?(index: number): readonly Shape[];
  why?(index: number): Explanation;
}
