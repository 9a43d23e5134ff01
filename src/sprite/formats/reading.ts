/** What the readers of artwork share. */
import { AstirError } from '../../core/error.js';
import type { AtlasFile, AtlasFrame } from '../atlas-file.js';
import type { SheetOptions } from '../options.js';

/** Of one piece of artwork, which may be many files. */
export interface Reading {
  readonly options: SheetOptions;
  /** Counts pictures toward `fileBytes` before they are unpacked, and throws if that is passed. */
  reserve(file: string, width: number, height: number, count?: number): void;
}

export function damaged(file: string, what: string, line?: number): AstirError {
  return new AstirError('invalid-file', `the file is damaged: ${what}`, { file, line });
}

/** An atlas with no more than frames, and whatever else its format has. */
export function atlasOf(
  file: string,
  frames: readonly AtlasFrame[],
  meta: Partial<AtlasFile['meta']> = {},
): AtlasFile {
  const none = { scale: 1, frameTags: [], layers: [], slices: [], related_multi_packs: [] };
  return { file, frames, meta: { ...none, ...meta }, animations: [] };
}

/** A frame that is the whole of a picture. */
export function wholeFrame(name: string, picture: string, w: number, h: number): AtlasFrame {
  return { name, picture, image: undefined, frame: { x: 0, y: 0, w, h }, rotated: false };
}
