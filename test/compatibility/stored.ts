import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/paths.js';

const FOLDER = join(ROOT, 'test/compatibility');
export const LATER_SECONDS = 20;

export function storedScenes() {
  return readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => ({
      name,
      scenePath: join(FOLDER, name),
      savePath: join(FOLDER, name.replace(/yaml$/, 'save.json')),
    }));
}

/** Every channel and pose. Through JSON, as the stored ones have been. */
export function valuesOf(scene) {
  const channels = scene.channels().map((channel) => [channel.name, channel.value()]);
  const poses = scene
    .drawables()
    .filter(({ kind }) => kind === 'poses')
    .map(({ actor, matrices }) => [`${actor} pose`, [...matrices]]);
  return JSON.parse(JSON.stringify(Object.fromEntries([...channels, ...poses])));
}
