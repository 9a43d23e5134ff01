/** The scene on disk that `astir studio SCENE` serves. */
import { AstirError } from 'astir';
import {
  CHANGES_ADDRESS,
  SCENE_ADDRESS,
  TOKEN,
  versionOf,
  type SceneAnswer,
} from '../../src/cli/studio/protocol.js';
import type { Project } from './project.js';
import { acceptToken, tokensToTry, withToken } from './token.js';

/** Milliseconds between tries to reach a server that has stopped. */
const RETRY_INTERVAL = 1500;
const ID_PREFIX = 'file=';

/** `locked`: there is a scene, but this page lacks its token. `absent`: there is none to be had. */
export type OnDisk = Project | 'locked' | 'absent';

async function ask(token: string): Promise<SceneAnswer> {
  const response = await fetch(withToken(SCENE_ADDRESS, { [TOKEN]: token }));
  return response.ok ? (response.json() as Promise<SceneAnswer>) : null;
}

export async function readFromDisk(): Promise<OnDisk> {
  for (const token of tokensToTry()) {
    const scene = await ask(token).catch(() => null);
    if (!scene) return 'absent';
    if (scene === 'locked') continue;
    acceptToken(token);
    return { ...scene, id: ID_PREFIX + scene.id, home: 'disk', files: new Map() };
  }
  return 'locked';
}

/** Writes `text` over the project's own. False if the file holds neither, or is out of reach. */
export async function writeToDisk(project: Project, text: string): Promise<boolean> {
  const version = versionOf(project.id.slice(ID_PREFIX.length), project.text);
  const request = { method: 'PUT', headers: { 'if-match': version }, body: text };
  const response = await fetch(withToken(SCENE_ADDRESS), request).catch(() => undefined);
  if (!response || [403, 405, 412].includes(response.status)) return false;
  if (!response.ok) throw new AstirError('write-failed', `Not saved: ${await response.text()}`);
  return true;
}

/**
 * Calls `listener` whenever the disk may have changed, or the server stopped or started. A hidden
 * tab lets go, since a browser allows one address only six connections among all its tabs.
 */
export function watchDisk(listener: () => void): void {
  let source: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const connect = (): void => {
    source?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    source = new EventSource(withToken(CHANGES_ADDRESS));
    source.onopen = source.onmessage = listener;
    source.onerror = (): void => {
      source?.close();
      retry = setTimeout(connect, RETRY_INTERVAL);
      listener();
    };
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}
