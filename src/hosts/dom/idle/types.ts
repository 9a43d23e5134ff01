import type { Seed } from '../../../core/math/random.js';
import type { IdleBehaviour, IdleCause } from '../../../idle/types.js';
import type { LoadOptions } from '../../../sprite/load.js';
import type { SpriteSheet } from '../../../sprite/sheet.js';
import type { SpriteSource } from '../../../sprite/source.js';
import type { CalmOptions } from '../calm.js';

/** How a player is to play a clip. */
export interface IdlePlayback {
  /** `body`, or another layer. */
  readonly layer: string;
  readonly cause: IdleCause;
  readonly rate: number;
  /** `Infinity` for a rest or a hold. */
  readonly repeat: number;
  /** Seconds of one run through, at `rate`. */
  readonly seconds: number;
  /** Seconds that it has played already: under a frame, except after a restore. */
  readonly elapsed: number;
}

/** Anything of your own that plays clips by name, on its own clock. */
export interface IdlePlayer {
  play(name: string, playback: IdlePlayback): unknown;
  /** The clip has ended or is cut short. */
  stop?(name: string): unknown;
}

/** What everything that idles on a page takes. */
export interface PageIdleOptions extends IdleBehaviour, CalmOptions {
  /** By default, a new one on each page load. */
  readonly seed?: Seed;
  /** A name under which `localStorage` keeps its state from one page load to the next. */
  readonly persist?: string;
}

/** A clip as a Web Animation. */
export interface IdleKeyframes {
  readonly frames: Keyframe[] | PropertyIndexedKeyframes;
  /** A selector for the parts that move, within the element. By default, the element itself. */
  readonly part?: string;
  /** Default `linear`. */
  readonly easing?: string;
  /** `add` goes on top of the part's own transform and other layers. Default `replace`. */
  readonly composite?: CompositeOperation;
}

export interface ElementIdleOptions extends PageIdleOptions {
  /** Goes before a clip's name to make its CSS class. */
  readonly prefix?: string;
  /** Clips to play as Web Animations, in place of classes. */
  readonly keyframes?: Readonly<Record<string, Keyframe[] | IdleKeyframes>>;
}

/** The address of artwork, a list of addresses, each clip's own, or a sheet from `astir/sprite`. */
export type SpriteArtwork = SpriteSource<string | URL> | SpriteSheet;

export interface SpriteOptions extends PageIdleOptions, LoadOptions {
  /** CSS pixels for each of the sheet's. By default it fills an element that has a height, or 1. */
  readonly scale?: number;
  /** False keeps pixel art crisp. By default, true if frames are over 64 pixels tall. */
  readonly smooth?: boolean;
  /** The image's address, where a bundler has moved it away from the sheet. */
  readonly image?: string;
}
