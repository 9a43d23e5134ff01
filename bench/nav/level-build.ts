import { createNavMesh } from '../../src/nav/mesh/index.js';
import { slab, wall } from '../../src/nav/testing/levels.js';
import type { Result } from '../measure.js';

/** 260 × 180 m of streets, with a flat-roofed house on every 20 × 20. */
function town(): number[] {
  const positions = slab(0, 0, 260, 180, 0);
  for (let plot = 0; plot < 13 * 9; plot++) {
    const [x, z] = [20 * (plot % 13) + 5, 20 * Math.floor(plot / 13) + 5];
    positions.push(...slab(x, z, x + 10, z + 10, 2.8), ...wall(x, z, x + 10, z));
    positions.push(...wall(x + 10, z, x + 10, z + 10), ...wall(x + 10, z + 10, x + 2, z + 10));
    positions.push(...wall(x, z + 10, x, z));
  }
  return positions;
}

/** The peak is that of the whole process, so this must be the first thing that it does. */
export async function measureLevelBuild(): Promise<Result> {
  const mesh = await createNavMesh({ positions: town() });
  if (mesh.findPath([1, 0, 1], [250, 0, 170]).status !== 'found') throw new Error('no way across');
  const megabytes = process.resourceUsage().maxRSS / 1024;
  return {
    name: 'Building a mesh of 260 × 180 m',
    measured: { Astir: megabytes },
    unit: 'MB at the peak',
    ...{ figure: megabytes, figureUnit: 'MB', must: 300, lowerIsBetter: true },
  };
}
