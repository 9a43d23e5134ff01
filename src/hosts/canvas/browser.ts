import { extensionOf } from '../../core/io/files.js';
import { createScene, type SceneOptions } from '../../scene/create-scene.js';
import type { Scene } from '../../scene/scene.js';
import { fetchFiles } from '../dom/fetch-files.js';
import { loadPainter, type Painter, type PainterOptions, type Platform } from './painter.js';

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

async function imageAt(address: string): Promise<HTMLImageElement> {
  // Without this, an image from another site would stop the canvas from being read.
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: address });
  await image.decode();
  return image;
}

/** Its own address comes first, since a strict content security policy forbids blob addresses. */
async function decodeSvg(bytes: Uint8Array, address?: string): Promise<HTMLImageElement> {
  const direct = address && (await imageAt(address).catch(() => undefined));
  if (direct) return direct;
  const blob = URL.createObjectURL(new Blob([bytes as BlobPart], { type: 'image/svg+xml' }));
  return imageAt(blob).finally(() => URL.revokeObjectURL(blob));
}

const BROWSER: Platform = {
  createCanvas: (width, height) =>
    Object.assign(document.createElement('canvas'), { width, height }),
  decodeImage: (bytes, path, address) =>
    extensionOf(path) === 'svg'
      ? decodeSvg(bytes, address)
      : createImageBitmap(new Blob([bytes as BlobPart])),
};

/** Loads a scene's images, for a program that runs its own frame loop. */
export function createPainter(scene: Scene, options: PainterOptions = {}): Promise<Painter> {
  return loadPainter(scene, BROWSER, options);
}
