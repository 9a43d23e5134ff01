import type { Idle } from '../../../idle/idle.js';
import type { PlayerAdapter } from '../idle/adapter.js';
import type { SpriteArtwork, SpriteOptions } from '../idle/types.js';

/** What `sprite` takes, or a player's adapter. */
export type PetArtwork = SpriteArtwork | PlayerAdapter | Promise<PlayerAdapter>;

/** What a pet uses a clip for. */
export type PetRole =
  | 'rest'
  | 'walk'
  | 'turn'
  | 'look'
  | 'react'
  | 'yawn'
  | 'sleep'
  | 'wake'
  | 'held'
  | 'fall'
  | 'land';

/** The keys of idle's rules take the place of the pet's own. `clips` and `params` add to them. */
export interface PetOptions extends Omit<SpriteOptions, 'scale'> {
  /** The edge that it lives along. By default the top of an element, or the bottom of the window. */
  readonly edge?: 'top' | 'bottom';
  /** Its height in CSS pixels, without the artwork's clear margins. By default up to 96. */
  readonly size?: number;
  /** CSS pixels a second, when it walks. By default 0.6 of its height. */
  readonly speed?: number;
  /** The way that the artwork faces. Default `right`. */
  readonly facing?: 'left' | 'right';
  /** Clips whose names are not the usual ones. `null` goes without. */
  readonly roles?: Readonly<Partial<Record<PetRole, string | null>>>;
  /** Whether it can be picked up. Default true. */
  readonly draggable?: boolean;
  /** The name of its dismiss button, or false for no button. Default `Dismiss the pet`. */
  readonly dismissLabel?: string | false;
}

/** A running pet: a character that idles, and has a place on the page. */
export interface Pet extends Idle {
  /** The box that holds it, with the class `astir-pet`. `astir:dismiss` bubbles from it. */
  readonly element: HTMLElement;
  /** Disposes of it, as its button does. With `persist`, it stays away for the rest of the visit. */
  dismiss(): void;
}
