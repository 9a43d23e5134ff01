import { AstirError, type OptionPath } from '../core/error.js';
import { unknownName } from '../core/suggest.js';
import { toRange } from './draw.js';
import { PRESET_SECONDS, presetClips } from './presets.js';
import { SHORTEST } from './schema.js';
import type { IdleBehaviour, IdleClipOptions, IdleManner } from './types.js';

/** That one clip can lead to, directly or not. They are followed by recursion. */
const MOST_FOLLOW_UPS = 256;

export interface Clip extends IdleClipOptions {
  readonly seconds: number;
  /** Seconds of its artwork, which is stretched to fit `seconds`. */
  readonly drawn: number;
}

export type Clips = ReadonlyMap<string, Clip>;

export function invalid(reason: string, path: OptionPath): AstirError {
  return new AstirError('invalid-option', reason, { path });
}

/** The value under a name that the user wrote. */
export function lookUp<T>(
  what: string,
  known: ReadonlyMap<string, T>,
  name: string,
  path?: OptionPath,
): T {
  if (!known.has(name)) throw unknownName(what, String(name), known.keys(), { path });
  return known.get(name) as T;
}

/** Every clip that the artwork, the options or, without artwork, the presets give a length. */
export function gatherClips(
  behaviour: IdleBehaviour,
  artwork: ReadonlyMap<string, number> = new Map(),
): Clips {
  if (!('get' in Object(artwork))) throw invalid('expected a Map of seconds', ['artwork']);
  const clips = new Map<string, Clip>();
  const add = (name: string, drawn: number): void => {
    if (!(drawn >= 0 && drawn < Infinity)) throw invalid('expected its seconds', ['clips', name]);
    clips.set(name, { seconds: Math.max(SHORTEST, drawn), drawn });
  };
  for (const { preset, play } of [behaviour, ...Object.values(behaviour.layers ?? {})]) {
    if (!preset || play || artwork.size) continue;
    for (const name of presetClips(preset)) add(name, PRESET_SECONDS[preset]);
  }
  for (const [name, seconds] of artwork) add(name, seconds);
  for (const [name, given] of Object.entries(behaviour.clips ?? {})) {
    const options = typeof given === 'number' ? { seconds: given } : given;
    const seconds = options.seconds ?? lookUp('clip', clips, name, ['clips', name]).seconds;
    clips.set(name, { ...options, seconds, drawn: artwork.get(name) ?? seconds });
  }
  return clips;
}

/**
 * The most seconds that a clip and its follow-ups can take. A follow-up that leads back round
 * counts once; when it comes again, it plays only if there is room.
 */
export function longestRun(
  clips: Clips,
  name: string,
  manner: IdleManner,
  known = new Map<string, number>(),
): number {
  const clip = lookUp('clip', clips, name);
  const { rate = clip.rate ?? 1, repeat = clip.repeat ?? 1, next = clip.next ?? {} } = manner;
  const runs = Object.keys(next).map((follower) => {
    if (!known.has(follower)) {
      if (known.size >= MOST_FOLLOW_UPS)
        throw invalid(`leads to over ${MOST_FOLLOW_UPS} follow-ups`, ['clips', name]);
      known.set(follower, 0);
      known.set(follower, longestRun(clips, follower, {}, known));
    }
    return next[follower] && (known.get(follower) as number);
  });
  return (clip.seconds * toRange(repeat)[1]) / toRange(rate)[0] + Math.max(0, ...runs);
}
