import { loadPainter, type Platform } from '../../hosts/canvas/painter.js';
import { importPeer } from '../../hosts/node/programs.js';
import type { Scene } from '../../scene/scene.js';
import { play } from '../run/play.js';
import { opaquePixels, type FrameSource, type Size } from './frames.js';

/** Seconds ahead past which a seek shows progress and heeds Ctrl+C. */
const LONG_SEEK = 1;

/** Paints frames under Node, with the same painter as in a browser. */
export async function canvasSource(scene: Scene, { width, height }: Size): Promise<FrameSource> {
  const library = await importPeer('@napi-rs/canvas', () => import('@napi-rs/canvas'));
  const platform = {
    createCanvas: library.createCanvas,
    decodeImage: (bytes: Uint8Array) => library.loadImage(Buffer.from(bytes)),
  } as unknown as Platform;
  const painter = await loadPainter(scene, platform, { fit: 'cover' });
  const canvas = library.createCanvas(width, height);
  const context = canvas.getContext('2d') as unknown as CanvasRenderingContext2D;
  const start = scene.snapshot();
  const paint = async (time: number): Promise<void> => {
    if (time < scene.displayTime) scene.restore(start);
    if (time > scene.time + LONG_SEEK)
      await play(scene, { seconds: time - scene.time - LONG_SEEK });
    scene.seek(time);
    // The library keeps every drawing command until the canvas is cleared like this.
    context.reset();
    painter.paint(context);
  };
  return {
    async pixelsAt(time: number): Promise<Uint8ClampedArray> {
      await paint(time);
      return opaquePixels(context);
    },
    async pngAt(time: number): Promise<Uint8Array> {
      await paint(time);
      return canvas.encode('png');
    },
    close: () => undefined,
  };
}
