import { memoryFiles } from '../../../../core/io/files.js';
import { createScene } from '../../../create-scene.js';
import type { Scene } from '../../../scene.js';
import { AgentSystem } from '../system.js';

/** A scene from the lines under `actors`. */
export const sceneOf = (actors: string, files: Record<string, string> = {}, head = '') =>
  createScene(`version: 1\n${head}\nactors:${actors}`, {
    file: 'a.yaml',
    files: memoryFiles(files),
  });

export function worldOfScene(scene: Scene) {
  const systems = scene.actors.map(({ systems }) => systems.get('agent'));
  return systems.find((system) => system instanceof AgentSystem)!.world;
}

export const valueOf = (scene: Scene, name: string) => scene.channels(name)[0].value();

export const shapesOf = (scene: Scene, actor: string) =>
  scene
    .drawables()
    .flatMap((drawn) => (drawn.actor === actor && drawn.kind === 'shapes' ? drawn.shapes : []));
