export const FEELINGS = [
  'joy',
  'distress',
  'hope',
  'fear',
  'gratitude',
  'anger',
  'relief',
  'disappointment',
] as const;
export const MOOD_AXES = ['pleasure', 'arousal', 'dominance'] as const;
/** Everything that an agent can be said to feel. */
export const EMOTIONS: readonly Emotion[] = [...FEELINGS, ...MOOD_AXES];
export const TRAITS = [
  'openness',
  'conscientiousness',
  'extraversion',
  'agreeableness',
  'neuroticism',
] as const;

/** A quick response to an event, from 0 to 1. */
export type Feeling = (typeof FEELINGS)[number];
/** One side of the slower mood, from −1 to 1. */
export type MoodAxis = (typeof MOOD_AXES)[number];
export type Emotion = Feeling | MoodAxis;
/** One side of a personality, from −1 to 1. */
export type Trait = (typeof TRAITS)[number];

export type Mood = Readonly<Record<MoodAxis, number>>;
export type Personality = Readonly<Record<Trait, number>>;
