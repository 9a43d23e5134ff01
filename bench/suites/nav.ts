import type { Suite } from '../measure.js';
import { compareCrowds } from '../nav/crowds.js';
import { comparePaths, compareWeights } from '../nav/paths.js';
import { compareRerouting } from '../nav/rerouting.js';

export const run: Suite = async () => [
  ...comparePaths(),
  compareWeights(),
  compareRerouting(),
  await compareCrowds(),
];
