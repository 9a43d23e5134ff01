import type { Suite } from '../measure.js';
import { raceCrowds } from '../motion/crowd.js';
import { raceSolvers } from '../motion/reach.js';
import { raceSprings } from '../motion/springs.js';

export const run: Suite = async () => [
  ...raceSolvers(),
  ...(await raceCrowds()),
  ...(await raceSprings()),
];
