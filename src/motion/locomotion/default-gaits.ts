import { AstirError } from '../../core/error.js';
import type { Model } from '../model.js';
import { DEFAULT_FADE } from '../options.js';
import type { Player } from '../playback/player.js';
import type { Rig } from '../rig.js';
import type { Setup } from '../setup.js';

const GAIT_NAMES = ['walk', 'jog', 'run', 'sprint'];

/** For each usual gait, the clip with the plainest such name that really goes forward. */
export function guessGaits(rig: Rig, clips: Model['clips'] = rig.model.clips): string[] {
  const plainestFirst = [...clips].sort((a, b) => a.name.length - b.name.length);
  return GAIT_NAMES.flatMap((gait) => {
    const found = plainestFirst.find(
      (clip) => clip.name.toLowerCase().includes(gait) && rig.locomotion(clip).strides,
    );
    return found?.name ?? [];
  });
}

/** The clip with the plainest name that has "idle" in it. */
export function guessIdle(clips: Model['clips']): string | undefined {
  const names = clips.map(({ name }) => name).filter((name) => /idle/i.test(name));
  return names.sort((a, b) => a.length - b.length).at(0);
}

/** Has a body play gaits, if it does not yet. Returns the parameter that holds their speed. */
export function ensureGaits(player: Player, { rig, library }: Setup): string {
  if (player.pacedBy !== undefined) return player.pacedBy;
  const walks = guessGaits(rig, library.clips);
  if (!walks.length) {
    const reason = 'found no clip named walk, jog, run or sprint that walks. Play { gaits } first';
    throw new AstirError('invalid-option', reason);
  }
  const gaits = [guessIdle(library.clips) ?? [], walks].flat();
  const change = { layer: '', fade: DEFAULT_FADE, transition: 'crossfade' } as const;
  player.play({ gaits }, { ...change, ending: 'loop', rate: 1 });
  return 'speed';
}
