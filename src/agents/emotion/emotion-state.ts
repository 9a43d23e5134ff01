import { clamp, exp } from '../../core/math/scalar.js';
import { FEELINGS, type Emotion, type Feeling, type Mood, type Personality } from './names.js';

/** An agent's feelings and mood. */
export type EmotionState = Record<Emotion, number>;

/** Where each feeling pulls the mood: pleasure, arousal, dominance. */
const PULLS: Readonly<Record<Feeling, readonly [number, number, number]>> = {
  joy: [0.9, 0.4, 0.3],
  distress: [-0.8, -0.3, -0.5],
  hope: [0.4, 0.4, 0],
  fear: [-0.7, 0.8, -0.6],
  gratitude: [0.7, 0.2, -0.2],
  anger: [-0.6, 0.7, 0.5],
  relief: [0.5, -0.4, 0.3],
  disappointment: [-0.5, -0.3, -0.3],
};
/** Below this, a feeling is over. */
const FAINT = 0.01;

/** The mood to which a personality returns. */
export function restingMood(traits: Personality): Mood {
  return {
    pleasure:
      0.1 + 0.2 * traits.extraversion + 0.25 * traits.agreeableness - 0.25 * traits.neuroticism,
    arousal: 0.15 * traits.openness + 0.15 * traits.extraversion + 0.25 * traits.neuroticism,
    dominance:
      0.4 * traits.extraversion + 0.2 * traits.conscientiousness - 0.25 * traits.agreeableness,
  };
}

export function createEmotions({ pleasure, arousal, dominance }: Mood): EmotionState {
  return {
    joy: 0,
    distress: 0,
    hope: 0,
    fear: 0,
    gratitude: 0,
    anger: 0,
    relief: 0,
    disappointment: 0,
    pleasure,
    arousal,
    dominance,
  };
}

/** An event as one agent weighs it. */
export interface Judgement {
  /** Above 0 if it helps the agent's goals, below if it harms them. */
  readonly worth: number;
  /** Below 1 it has yet to happen. */
  readonly likelihood: number;
  /** Whether another agent brought it about. */
  readonly deliberate: boolean;
}

function stir(emotions: EmotionState, feeling: Feeling, amount: number): void {
  emotions[feeling] += (1 - emotions[feeling]) * clamp(amount, 0, 1);
}

/** Turns an event into feelings. An outcome also settles the hope or fear that went before it. */
export function feel(emotions: EmotionState, traits: Personality, event: Judgement): void {
  const good = event.worth > 0;
  const gain = 1 + 0.6 * (good ? traits.extraversion : traits.neuroticism);
  const amount = Math.abs(event.worth) * gain;
  if (event.likelihood < 1)
    return stir(emotions, good ? 'hope' : 'fear', amount * event.likelihood);
  stir(emotions, good ? 'joy' : 'distress', amount);
  const warmth = 0.6 * traits.agreeableness;
  if (event.deliberate) {
    stir(emotions, good ? 'gratitude' : 'anger', amount * (good ? 1 + warmth : 1 - warmth));
  }
  const settled = Math.min(1, 2 * amount);
  stir(
    emotions,
    good ? 'relief' : 'disappointment',
    settled * (good ? emotions.fear : emotions.hope),
  );
  emotions.hope *= 1 - settled;
  emotions.fear *= 1 - settled;
}

/** Half-lives in seconds. */
export interface Tempo {
  readonly feelingSeconds: number;
  readonly moodSeconds: number;
}

/** Lets feelings fade, and draws the mood toward `rest` plus what is felt. */
export function settle(emotions: EmotionState, rest: Mood, tempo: Tempo, seconds: number): void {
  const kept = exp((-Math.LN2 * seconds) / tempo.feelingSeconds);
  let { pleasure, arousal, dominance } = rest;
  for (const feeling of FEELINGS) {
    const level = emotions[feeling];
    if (!level) continue;
    emotions[feeling] = level * kept < FAINT ? 0 : level * kept;
    pleasure += level * PULLS[feeling][0];
    arousal += level * PULLS[feeling][1];
    dominance += level * PULLS[feeling][2];
  }
  const moved = 1 - exp((-Math.LN2 * seconds) / tempo.moodSeconds);
  emotions.pleasure += (clamp(pleasure, -1, 1) - emotions.pleasure) * moved;
  emotions.arousal += (clamp(arousal, -1, 1) - emotions.arousal) * moved;
  emotions.dominance += (clamp(dominance, -1, 1) - emotions.dominance) * moved;
}
