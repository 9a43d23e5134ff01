import type { Suite } from '../measure.js';
import { measureLevelBuild } from '../nav/level-build.js';
import { compareLevelCrowds } from '../nav/level-crowd.js';

export const run: Suite = async () => [await measureLevelBuild(), await compareLevelCrowds()];
