import { createScene, type SceneOptions } from '../../scene/create-scene.js';
import type { Scene } from '../../scene/scene.js';
import { diskFiles, readBytes } from './read.js';

/** Makes a scene from a YAML or JSON file on disk. */
export async function loadScene(
  path: string,
  options: Omit<SceneOptions, 'file' | 'files'> = {},
): Promise<Scene> {
  const content = await readBytes(path, options.limits, 'sceneBytes');
  return createScene(content, { ...options, file: path, files: diskFiles(options.limits) });
}
