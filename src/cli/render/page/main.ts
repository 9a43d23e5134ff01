/** Runs in Chromium, for 3D scenes. The build bundles it with three.js as `dist/render-page.js`. */
import { fromBase64, toBase64 } from '../../../core/io/base64.js';
import { AstirError } from '../../../core/error.js';
import { createPainter } from '../../../hosts/canvas/browser.js';
import { contextOf } from '../../../scene/looks/canvas/palette.js';
import { threeSolids } from '../../../hosts/three/stage/solids.js';
import { createScene } from '../../../scene/create-scene.js';
import { opaquePixels } from '../frames.js';
import type { Opening, RenderPage } from './protocol.js';

const page = globalThis as unknown as RenderPage;

async function read(path: string): Promise<Uint8Array> {
  const content = await page.readFile(path);
  if (content === null) throw new AstirError('missing-file', `there is no file "${path}"`);
  return fromBase64(content);
}

async function open({ description, options, width, height }: Opening): Promise<void> {
  const scene = await createScene(description, {
    ...options,
    files: { read, list: (folder) => page.listFolder(folder) },
  });
  const painter = await createPainter(scene, { solids: threeSolids });
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = contextOf(canvas);
  const start = scene.snapshot();
  page.paintFrame = (time, asPng): string => {
    if (time < scene.displayTime) scene.restore(start);
    scene.seek(time);
    painter.paint(context);
    if (asPng) return canvas.toDataURL().split(',')[1];
    return toBase64(new Uint8Array(opaquePixels(context).buffer));
  };
}

page.openScene = (opening): ReturnType<RenderPage['openScene']> =>
  open(opening).then(
    () => undefined,
    (error: unknown) => {
      if (!(error instanceof AstirError)) throw error;
      return { code: error.code, reason: error.reason, place: error.place };
    },
  );
