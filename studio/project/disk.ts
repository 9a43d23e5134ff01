/** The scene on disk that `astir studio SCENE` serves. */
import { AstirError } from 'astir';
import { CHANGES_ADDRESS, SCENE_ADDRESS, type LocalScene } from '../../src/cli/studio/protocol.js';
import type { Project } from './project.js';

export async function readFromDisk(): Promise<Project | undefined> {
  const response = await fetch(SCENE_ADDRESS);
  const scene = response.ok ? ((await response.json()) as LocalScene | null) : null;
  if (!scene) return undefined;
  return { ...scene, id: `file=${scene.id}`, home: 'disk', files: new Map() };
}

export async function writeToDisk({ id }: Project, text: string): Promise<void> {
  const now = await readFromDisk().catch(() => undefined);
  if (now?.id !== id) {
    throw new AstirError('write-failed', 'Not saved: "astir studio" no longer serves this scene.');
  }
  const response = await fetch(SCENE_ADDRESS, { method: 'PUT', body: text });
  if (!response.ok) throw new AstirError('write-failed', `Not saved: ${await response.text()}`);
}

export function watchDisk(listener: () => void): void {
  new EventSource(CHANGES_ADDRESS).onmessage = listener;
}
