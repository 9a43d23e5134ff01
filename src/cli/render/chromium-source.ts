import { fileURLToPath } from 'node:url';
import { AstirError } from '../../core/error.js';
import { launchChromium } from '../../hosts/node/chromium.js';
import type { Scene } from '../../scene/scene.js';
import { warn } from '../output.js';
import type { FrameSource, Size } from './frames.js';
import type { Opening, RenderPage } from './page/protocol.js';

/** Paints a 3D scene with three.js in headless Chromium, where a twin of the scene runs. */
export async function chromiumSource(
  scene: Scene,
  size: Size,
  options: Omit<Opening['options'], 'seed'>,
): Promise<FrameSource> {
  // A missing image is reported before the wait for a browser.
  await Promise.all(scene.images.map((image) => scene.files.read(image)));
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    page.on('console', (line) => line.text().startsWith('Astir') && warn(line.text()));
    await page.exposeFunction('readFile', (path: string) =>
      scene.files.read(path).then(
        (bytes) => Buffer.from(bytes).toString('base64'),
        () => null,
      ),
    );
    await page.exposeFunction('listFolder', (folder: string) => scene.files.list?.(folder));
    await page.addScriptTag({
      path: fileURLToPath(new URL('../../render-page.js', import.meta.url)),
    });
    const opening = {
      ...size,
      description: scene.description,
      options: { ...options, seed: scene.seed },
    };
    const mistake = await page.evaluate(
      (text) => (globalThis as unknown as RenderPage).openScene(JSON.parse(text) as Opening),
      JSON.stringify(opening),
    );
    if (mistake) throw new AstirError(mistake.code, mistake.reason, mistake.place);
    const paint = async (time: number, asPng: boolean): Promise<Buffer> => {
      const job = { time, asPng };
      const bytes = await page.evaluate(
        ({ time, asPng }) => (globalThis as unknown as RenderPage).paintFrame(time, asPng),
        job,
      );
      return Buffer.from(bytes, 'base64');
    };
    return {
      pixelsAt: async (time) => new Uint8ClampedArray(await paint(time, false)),
      pngAt: (time) => paint(time, true),
      close: () => browser.close(),
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}
