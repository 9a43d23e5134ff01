import { AnimationClip } from 'three';
import { expect, test } from 'vitest';
import { createFlock } from '../../../flock/index.js';
import { chooseClips, writeCues } from './cues.js';

const clips = ['Attack', 'Bird|Idle', 'Bird|Fly', 'Soar'].map((name) => new AnimationClip(name, 1));
const namesOf = (named) => chooseClips(clips, named).map((clip) => clip?.name);

test('clips are found by their names, unless they are given', () => {
  expect(namesOf({})).toEqual(['Bird|Fly', 'Soar', 'Bird|Idle']);
  expect(namesOf({ flap: 'Attack', glide: null })).toEqual(['Attack', undefined, 'Bird|Idle']);
  expect(() => namesOf({ glide: 'Sore' })).toThrow(/clips\.glide.*"Soar"/);
});

test('each boid has its own phase and rate, keeps them when another is removed, and flaps to climb', () => {
  const flock = createFlock({ count: 50, heading: [1, 0, 0] });
  const reel = { first: 0, frames: 100, seconds: 10 };
  const cues = (part: number, figures = flock.figures()) => {
    const into = new Float32Array(4 * flock.count);
    writeCues(figures, [reel, reel, reel], true, 1, into);
    return [...into].filter((_, at) => at % 4 === part);
  };
  const early = cues(0);
  flock.seek(1);
  const late = cues(0);
  const advances = late.map((frame, index) => (frame - early[index] + 100) % 100);
  expect(Math.max(...early) - Math.min(...early)).toBeGreaterThan(80);
  expect(Math.min(...advances)).toBeLessThan(9);
  expect(Math.max(...advances)).toBeGreaterThan(11);
  flock.remove(0);
  expect(cues(0)).toEqual(late.slice(1));
  const figures = flock.figures();
  expect(cues(3, { ...figures, heading: figures.heading.map(() => 0.5) })).not.toContain(1);
  expect(cues(3, { ...figures, heading: figures.heading.map(() => -0.5) })).not.toContain(0);
});
