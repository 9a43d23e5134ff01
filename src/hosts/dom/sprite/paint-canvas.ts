import type { Picture } from '../../../sprite/composer.js';
import type { SheetFrame } from '../../../sprite/sheet.js';
import { placementOf, type Drawing, type Painter } from './painter.js';

/** How many boxes wide a canvas about the box must be to hold these frames: 1, 3, 5 and so on. */
function spreadOf(frames: readonly SheetFrame[], [x, y, across, down]: Drawing['box']): number {
  const overhangs = frames.flatMap(({ left, top, width, height }) => [
    Math.max(x - left, left + width - x - across) / (across || 1),
    Math.max(y - top, top + height - y - down) / (down || 1),
  ]);
  return 1 + 2 * Math.ceil(Math.max(0, ...overhangs) - 1e-9);
}

/** A canvas at the sheet's own size, which CSS scales, so that neighbouring frames never bleed in. */
export function paintCanvas(host: Element, drawing: Drawing): Painter {
  const { pictures, box, resolution, scale, smooth } = drawing;
  const canvas = document.createElement('canvas');
  const [left, top, width, height] = box;
  const fills = scale === undefined && host.clientHeight > 0;
  Object.assign(canvas, { width, height });
  Object.assign(canvas.style, {
    display: 'block',
    objectFit: 'contain',
    imageRendering: smooth ? 'auto' : 'pixelated',
    width: fills ? '100%' : `${(width * (scale ?? 1)) / resolution}px`,
    height: fills ? '100%' : 'auto',
  });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  return {
    surface: canvas,
    paint(frames): void {
      // An interrupt may play a larger clip, which spills over the box without moving the page.
      const spread = spreadOf(frames, box);
      if (canvas.width !== width * spread) {
        Object.assign(canvas, { width: width * spread, height: height * spread });
        canvas.style.transform = spread > 1 ? `scale(${spread})` : '';
        canvas.style.pointerEvents = spread > 1 ? 'none' : '';
      }
      const margin = (spread - 1) / 2;
      const origin = new DOMMatrix([1, 0, 0, 1, margin * width - left, margin * height - top]);
      context.resetTransform();
      context.clearRect(0, 0, canvas.width, canvas.height);
      for (const frame of frames) {
        const { source, matrix } = placementOf(frame);
        const image = pictures.get(frame.image) as Picture;
        context.setTransform(origin.multiply(matrix));
        context.drawImage(image, ...source, 0, 0, source[2], source[3]);
      }
    },
  };
}
