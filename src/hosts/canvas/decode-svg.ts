import type { Picture } from '../../sprite/composer.js';

/** Its own declarations do not resolve as an ES module's. */
interface CanvgModule {
  readonly Canvg: {
    fromString(
      context: CanvasRenderingContext2D,
      svg: string,
    ): { render(options: object): Promise<void> };
  };
}

const EMPTY = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';

let blobsLoad: Promise<boolean> | undefined;

async function imageAt(address: string): Promise<HTMLImageElement> {
  // Without this, an image from another site would stop the canvas from being read.
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: address });
  await image.decode();
  return image;
}

function imageOf(content: BlobPart): Promise<HTMLImageElement> {
  const blob = URL.createObjectURL(new Blob([content], { type: 'image/svg+xml' }));
  return imageAt(blob).finally(() => URL.revokeObjectURL(blob));
}

async function drawnByScript(bytes: Uint8Array): Promise<HTMLCanvasElement> {
  const { Canvg } = (await import('canvg')) as unknown as CanvgModule;
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const drawing = Canvg.fromString(context, new TextDecoder().decode(bytes));
  await drawing.render({ ignoreMouse: true, ignoreAnimation: true });
  return canvas;
}

/**
 * Its own address comes first, since a strict content security policy forbids blob addresses. Under
 * such a policy, what has no address, as a part of a picture has none, is drawn by script.
 */
export async function decodeSvg(bytes: Uint8Array, address?: string): Promise<Picture> {
  const direct = address && (await imageAt(address).catch(() => undefined));
  if (direct) return direct;
  blobsLoad ??= imageOf(EMPTY).then(Boolean, () => false);
  return (await blobsLoad) ? imageOf(bytes as BlobPart) : drawnByScript(bytes);
}
