import type { Suite } from '../measure.js';
import { raceCrowds } from '../motion/crowd.js';
import { raceSolvers } from '../motion/reach.js';

export const run: Suite = async () => [...raceSolvers(), ...(await raceCrowds())];
