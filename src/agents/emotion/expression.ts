import { clamp } from '../../core/math/scalar.js';
import type { EmotionState } from './emotion-state.js';
import { FEELINGS, type Feeling } from './names.js';

export const FACES = ['calm', 'happy', 'sad', 'tired', 'afraid', 'angry'] as const;
export type Face = (typeof FACES)[number];

/** How emotion shows. */
export interface Expression {
  /** Multiplies walking speed: from 0.55 to 1.6. */
  readonly pace: number;
  /** From −1, slumped, to 1, chest out. */
  readonly posture: number;
  /** From −1, a frown, to 1. */
  readonly smile: number;
  /** From 0, shut, through 1 to 1.4, staring. */
  readonly eyes: number;
  /** The whole face in one word. */
  readonly face: Face;
}

/** Below this, a feeling does not show. */
const NOTICEABLE = 0.2;

export function paceOf({ pleasure, arousal, fear }: EmotionState): number {
  return clamp(1 + 0.45 * arousal + 0.1 * pleasure + 0.5 * fear, 0.55, 1.6);
}

function faceOf({ fear, anger, arousal }: EmotionState, smile: number): Face {
  if (Math.max(fear, anger) > 0.35) return fear > anger ? 'afraid' : 'angry';
  if (arousal < -0.3 && smile < 0.4) return 'tired';
  if (Math.abs(smile) < 0.25) return 'calm';
  return smile > 0 ? 'happy' : 'sad';
}

export function expressionOf(emotions: EmotionState): Expression {
  const { pleasure, arousal, dominance, joy, distress, anger, fear } = emotions;
  const smile = clamp(pleasure + 0.6 * (joy - distress - anger - fear), -1, 1);
  return {
    pace: paceOf(emotions),
    posture: clamp(0.6 * pleasure + 0.7 * arousal + 0.4 * dominance, -1, 1),
    smile,
    eyes: clamp(1 + 1.2 * Math.min(arousal, 0) + 0.4 * fear, 0.15, 1.4),
    face: faceOf(emotions, smile),
  };
}

/** The feelings that show, strongest first. */
export function strongFeelings(emotions: EmotionState): Feeling[] {
  return FEELINGS.filter((name) => emotions[name] >= NOTICEABLE).sort(
    (a, b) => emotions[b] - emotions[a],
  );
}
