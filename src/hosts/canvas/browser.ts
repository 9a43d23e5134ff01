import { AstirError, messageOf } from '../../core/error.js';
import { extensionOf, type Files } from '../../core/files.js';
import { checkLimit, type Limits } from '../../core/limits.js';
import { createScene, type SceneOptions } from '../../scene/create-scene.js';
import type { Scene } from '../../scene/scene.js';
import { loadPainter, type Painter, type PainterOptions, type Platform } from './painter.js';

async function fetchBytes(path: string, limits?: Partial<Limits>): Promise<Uint8Array> {
  const response = await fetch(path.replaceAll('#', '%23')).catch((error: unknown) => {
    throw new AstirError('unreadable-file', `cannot fetch "${path}": ${messageOf(error)}`);
  });
  // Development servers answer with their front page for any path that they do not know.
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  if (response.status === 404 || (response.ok && isPage)) {
    throw new AstirError('missing-file', `there is no file "${path}"`);
  }
  if (!response.ok) {
    throw new AstirError('unreadable-file', `cannot fetch "${path}": status ${response.status}`);
  }
  checkLimit('fileBytes', Number(response.headers.get('content-length')), 'bytes', limits, {
    file: path,
  });
  return new Uint8Array(await response.arrayBuffer());
}

/** Files by URL. Relative ones start from the page. */
export function fetchFiles(limits?: Partial<Limits>): Files {
  return { read: (path) => fetchBytes(path, limits) };
}

/** Makes a scene from a YAML or JSON file at a URL. */
export async function loadScene(
  url: string | URL,
  options: Omit<SceneOptions, 'file'> = {},
): Promise<Scene> {
  const files = options.files ?? fetchFiles(options.limits);
  const file = String(url);
  return createScene(await files.read(file), {
    ...options,
    file: file.replace(/\?.*/s, ''),
    files,
  });
}

async function decodeSvg(bytes: Uint8Array, path: string): Promise<HTMLImageElement> {
  const decode = async (address: string): Promise<HTMLImageElement> => {
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    return image;
  };
  const address = URL.createObjectURL(new Blob([bytes as BlobPart], { type: 'image/svg+xml' }));
  // A strict content security policy forbids blob addresses, but allows the site's own.
  return decode(address)
    .catch(() => decode(path))
    .finally(() => URL.revokeObjectURL(address));
}

const BROWSER: Platform = {
  createCanvas: (width, height) =>
    Object.assign(document.createElement('canvas'), { width, height }),
  decodeImage: (bytes, path) =>
    extensionOf(path) === 'svg'
      ? decodeSvg(bytes, path)
      : createImageBitmap(new Blob([bytes as BlobPart])),
};

/** Loads a scene's images, for a program that runs its own frame loop. */
export function createPainter(scene: Scene, options: PainterOptions = {}): Promise<Painter> {
  return loadPainter(scene, BROWSER, options);
}
