import * as v from 'valibot';
import { list, named, number, object, oneOf, type Schema } from '../../core/options/schema.js';
import { VOWELS } from './expression.js';
import { VISEME_RECIPES } from './recipes.js';

/** As much of a Web Audio `AnalyserNode` as gives the sound. */
export interface Analyser {
  readonly fftSize: number;
  getFloatTimeDomainData(samples: Float32Array<ArrayBuffer>): void;
}

/** A viseme that shows from `time`, in seconds after the call, until the next. */
export interface VisemeCue {
  readonly time: number;
  readonly viseme: string;
  /** Default 1. */
  readonly weight?: number | undefined;
}

/** A level of sound from 0 to 1, a viseme, visemes by weight, or timed visemes. */
export type FixedSpeech = number | string | Readonly<Record<string, number>> | readonly VisemeCue[];
/** Read at every step: an `AnalyserNode`, or a function that gives a level from 0 to 1. */
export type Voice = Analyser | (() => number);
export type Speech = FixedSpeech | Voice;

export function isVoice(speech: unknown): speech is Voice {
  return typeof speech === 'function' || 'getFloatTimeDomainData' in Object(speech);
}

export function fixedSpeechSchema(): Schema<FixedSpeech> {
  const viseme = oneOf([...VOWELS, ...Object.keys(VISEME_RECIPES)]);
  const cues = v.pipe(
    list(object({ time: number(0), viseme, weight: v.optional(number(0, 1)) })),
    v.check(
      (all) => all.every(({ time }, at) => !(time < all[at - 1]?.time)),
      'visemes in order of time',
    ),
  );
  const weights = v.intersect([named(number(0, 1)), v.record(viseme, v.unknown())]);
  return v.lazy((input): Schema<FixedSpeech> => {
    if (typeof input === 'string') return viseme;
    if (Array.isArray(input)) return cues;
    return (typeof input === 'object' ? weights : number(0)) as Schema<FixedSpeech>;
  });
}
