import { AstirError, quote } from '../../../core/error.js';
import type { PlayerAdapter } from '../idle/adapter.js';

interface TrackEntry {
  timeScale: number;
  trackTime: number;
}

/** A Spine runtime's `AnimationState`. */
export interface SpineState {
  readonly data: {
    readonly defaultMix: number;
    readonly skeletonData: {
      readonly animations: readonly { readonly name: string; readonly duration: number }[];
    };
  };
  setAnimation(track: number, name: string, loop: boolean): TrackEntry;
  setEmptyAnimation(track: number, mixDuration: number): unknown;
}

/**
 * Lets `idle` or `pet` drive a Spine skeleton. Its animations are the clips. The body plays on track 0,
 * and each layer on the next. Your own loop still updates and draws it; a pet needs its `canvas`.
 *
 * @example
 * idle(spinePlayer(dragon.state), { rest: 'idle', layers: { eyes: { preset: 'blink' } } });
 */
export function spinePlayer(state: SpineState, canvas?: HTMLCanvasElement): PlayerAdapter {
  if (typeof state?.setEmptyAnimation !== 'function') {
    const reason = `found ${quote(state)}, expected an AnimationState, such as a skeleton's "state"`;
    throw new AstirError('invalid-option', reason);
  }
  const { animations } = state.data.skeletonData;
  const tracks: ({ readonly clip: string; readonly entry: TrackEntry } | undefined)[] = [];
  return {
    clips: new Map(animations.map(({ name, duration }) => [name, duration])),
    element: canvas,
    size: canvas && [canvas.width, canvas.height],
    show({ layers }): void {
      layers.forEach((pose, track) => {
        let playing = tracks[track];
        if (!pose) {
          if (playing) state.setEmptyAnimation(track, state.data.defaultMix);
          tracks[track] = undefined;
          return;
        }
        if (playing?.clip !== pose.clip || (pose.isNew && pose.cause)) {
          playing = { clip: pose.clip, entry: state.setAnimation(track, pose.clip, false) };
          // Its time is set from here, while Spine's own clock still runs its mixes.
          playing.entry.timeScale = 0;
          tracks[track] = playing;
        }
        playing.entry.trackTime = pose.time;
      });
    },
    release: (): void => void tracks.splice(0),
  };
}
