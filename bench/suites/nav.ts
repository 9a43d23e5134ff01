import type { Suite } from '../measure.js';
import { compareCrowds } from '../nav/crowds.js';
import { comparePaths } from '../nav/paths.js';

export const run: Suite = async () => [...comparePaths(), await compareCrowds()];
