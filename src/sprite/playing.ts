import type { SheetFrame, SpriteSheet } from './sheet.js';

/** Pixels of the original artwork. Frames no taller than this are taken for pixel art. */
const PIXEL_ART_HEIGHT = 64;

/** Every word in a description, keys included. */
function wordsOf(description: unknown, seen: Set<unknown>): string[] {
  if (typeof description === 'string') return [description];
  if (typeof description !== 'object' || !description || seen.has(description)) return [];
  seen.add(description);
  return Object.entries(description).flatMap(([key, value]) => [
    ...(Array.isArray(description) ? [] : [key]),
    ...wordsOf(value, seen),
  ]);
}

/**
 * The frames of the clips that some behaviours name, in that order; or else those of the first clip.
 * An atlas may hold buttons and backdrops too, which say nothing of a character's size.
 */
export function playingFrames(sheet: SpriteSheet, behaviours: readonly unknown[]): SheetFrame[] {
  const named = wordsOf(behaviours, new Set()).flatMap((word) => sheet.clips.get(word) ?? []);
  const clips = named.length ? [...new Set(named)] : [sheet.clip()];
  return clips.flatMap(({ cycle }) => cycle.map(({ frame }) => frame));
}

/** The greatest untrimmed width and height among some frames, in the image's pixels. */
export function sizeOf(frames: readonly SheetFrame[]): [width: number, height: number] {
  return [
    frames.reduce((most, { fullWidth }) => Math.max(most, fullWidth), 0),
    frames.reduce((most, { fullHeight }) => Math.max(most, fullHeight), 0),
  ];
}

export function isPixelArt(sheet: SpriteSheet, frames: readonly SheetFrame[]): boolean {
  return sizeOf(frames)[1] / sheet.resolution <= PIXEL_ART_HEIGHT;
}
