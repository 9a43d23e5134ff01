/**
 * Stores a save, and what it showed, beside each scene that has none yet. Run it when a format
 * version or a system is added. What a release has stored is never written again.
 */
import { existsSync, writeFileSync } from 'node:fs';
import { loadScene } from '../../src/hosts/node/index.js';
import { LATER_SECONDS, storedScenes, valuesOf } from './stored.js';

for (const { scenePath, savePath } of storedScenes().filter(
  ({ savePath }) => !existsSync(savePath),
)) {
  const scene = await loadScene(scenePath);
  scene.seek(12.5);
  const saved = { save: scene.snapshot(), values: valuesOf(scene) };
  scene.seek(scene.time + LATER_SECONDS);
  writeFileSync(savePath, `${JSON.stringify({ ...saved, later: valuesOf(scene) })}\n`);
}
