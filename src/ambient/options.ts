import type { Limits } from '../core/options/limits.js';
import type { Seed } from '../core/math/random.js';
import type { Point, Range } from '../core/options/schema.js';
import type { Wind } from '../core/space/wind.js';

/** The timing that sway, breathing, drift and bend share. */
export interface RhythmOptions {
  /** Seconds a cycle, on average. Each element gets its own from the range. */
  readonly period?: number | Range | undefined;
  /** How far each phase strays from a steady beat, from 0 to 1. Default 1. */
  readonly wander?: number | undefined;
  /** Turns into the cycle at time 0, before wander. Default `[0, 1]`. */
  readonly phase?: number | Range | undefined;
}

/** Rocking about the anchor. `period` defaults to `[6.2, 10.1]`. */
export interface SwayOptions extends RhythmOptions {
  /** The most either side of rest. Default 4. */
  readonly degrees?: number | undefined;
}

/** A slow swell. `period` defaults to `[3, 5]`. */
export interface BreatheOptions extends RhythmOptions {
  /** What swells. Default `'brightness'`. */
  readonly of?: 'brightness' | 'scale' | 'opacity' | undefined;
  /** Lowest and highest factor. Default `[0.7, 1]`, or `[1, 1.04]` for scale. */
  readonly range?: number | Range | undefined;
}

/** Floating about a home. `period` defaults to `[9, 17]`. */
export interface DriftOptions extends RhythmOptions {
  /** The most from home, on every axis or on each. Default 12 in 2D and 0.3 in 3D. */
  readonly distance?: number | Point | undefined;
  /** A way to go from home again and again, fading in and out, as an ember rises. */
  readonly travel?: Point | undefined;
  /** Seconds that one `travel` takes. Default `[5, 9]`. */
  readonly lasts?: number | Range | undefined;
}

/** Things that grow bend from their foot, things that hang swing from their hook, and the rest are carried. */
export type BendAnchor = 'foot' | 'hook' | 'none';

/** The answer to wind and to passing bodies. `period`, at which it rings, defaults to `[1.3, 2.4]`. */
export interface BendOptions extends RhythmOptions {
  /** The most that it leans in a wind of strength 1. Default 14. */
  readonly degrees?: number | undefined;
  /** Divides the wind's effect. Each element gets its own from the range. Default `[1, 1.5]`. */
  readonly stiffness?: number | Range | undefined;
  /** Default `'foot'`, or `'none'` for things that drift. */
  readonly anchor?: BendAnchor | undefined;
  /** How far a full gust carries what has no anchor. Default 40 in 2D and 1 in 3D. */
  readonly distance?: number | undefined;
  /** Degrees by which a body pushes it aside. Default 30. */
  readonly push?: number | undefined;
  /** How near a body must come to push. Default 50 in 2D and 1.25 in 3D. */
  readonly reach?: number | undefined;
  /** From anchor to tip, for a push. Default 80 in 2D and 2 in 3D. A page measures it. */
  readonly length?: number | undefined;
}

/** What a rare event looks like. `'none'` gives only the event and a channel. */
export type RareEffect = 'flicker' | 'flare' | 'pulse' | 'gust' | 'dart' | 'none';

/** Something that happens to each element now and then. */
export interface RareOptions {
  /** From one start to the next. Default `[15, 40]`. */
  readonly seconds?: number | Range | undefined;
  /** By default the event's own name. */
  readonly effect?: RareEffect | undefined;
  /** Seconds, at most the shortest gap. The default suits the effect. */
  readonly lasts?: number | undefined;
  /** Degrees for a gust, a distance for a dart, otherwise a fraction. The default suits the effect. */
  readonly amount?: number | undefined;
}

/** A shift of `view × depth × distance`. */
export interface ParallaxOptions {
  /** What the view follows. Default `'pointer'`. */
  readonly from?: 'pointer' | 'scroll' | 'camera' | undefined;
  /** 0 stays put, 1 is far behind, below 0 is in front. Default `[0.2, 1]`. */
  readonly depth?: number | Range | undefined;
  /** The shift at depth 1 and view 1. Default 24 in 2D and 0.6 in 3D, but 1 for a camera. */
  readonly distance?: number | undefined;
}

/** The layers. `true` takes a layer's defaults. With no layer named, it sways and breathes. */
export interface AmbientLayers {
  readonly sway?: boolean | SwayOptions | undefined;
  readonly breathe?: boolean | BreatheOptions | undefined;
  readonly drift?: boolean | DriftOptions | undefined;
  readonly bend?: boolean | BendOptions | undefined;
  /** Rare events by name, such as `{ flicker: true }`. */
  readonly rarely?: Readonly<Record<string, boolean | RareOptions>> | undefined;
  readonly parallax?: boolean | ParallaxOptions | undefined;
  /** From 0, still, to 1, as authored. Default 1. A change eases in over a second. */
  readonly intensity?: number | undefined;
}

/** One thing that moves. */
export interface AmbientElement {
  /** What its phases are hashed from. By default, how many elements came before it. */
  readonly id?: string | number | undefined;
  /** Its place, so that neighbours get different rates. By default, next in a row. */
  readonly at?: Point | undefined;
  /** For parallax, in place of one from the layer's range. */
  readonly depth?: number | undefined;
}

export interface AmbientOptions extends AmbientLayers {
  /** How many elements. By default as many as `positions` has, or 1. */
  readonly count?: number | undefined;
  /** x, y, z for each element, so that neighbours get different rates. By default a row. */
  readonly positions?: ArrayLike<number> | undefined;
  /** In 3, drift has a z. Default 2. */
  readonly dimensions?: 2 | 3 | undefined;
  /** What `bend` answers, from `createWind`. By default a breeze, the same for every group. */
  readonly wind?: Wind | undefined;
  /** Default 1. */
  readonly seed?: Seed | undefined;
  /** Only events and inputs keep to steps. Default 60. */
  readonly stepsPerSecond?: number | undefined;
  readonly limits?: Partial<Limits> | undefined;
}
