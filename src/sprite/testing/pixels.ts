import { createCanvas, loadImage } from '@napi-rs/canvas';
import { loadSpriteSheet } from '../load.js';

const PLATFORM = { createCanvas, decodeImage: (bytes) => loadImage(Buffer.from(bytes)) };

/** A sheet, with the RGBA of each frame as it stands upright and untrimmed. */
export async function loadDrawn(source, files, options?) {
  const sheet = await loadSpriteSheet(source, files, options);
  const images = new Map();
  for (const path of sheet.images)
    images.set(path, await PLATFORM.decodeImage(await files.read(path)));
  const pictures = await sheet.compose(PLATFORM, images);
  const pixelsOf = (frame) => {
    const { x, y, width, height, fullWidth, fullHeight, rotated } = frame;
    const context = createCanvas(fullWidth, fullHeight).getContext('2d');
    context.translate(frame.left + frame.anchorX, frame.top + frame.anchorY);
    if (rotated) context.transform(0, -1, 1, 0, 0, height);
    const size = rotated ? [height, width] : [width, height];
    context.drawImage(pictures.get(frame.image), x, y, ...size, 0, 0, ...size);
    return Buffer.from(context.getImageData(0, 0, fullWidth, fullHeight).data);
  };
  return { sheet, pixels: sheet.frames.map(pixelsOf) };
}

const COLOURS = { r: 'ff0000ff', g: '00ff00ff', b: '0000ffff', k: '000000ff', '.': '00000000' };

/** RGBA from letters, such as `rg/b.` for two rows. */
export const rgbaOf = (letters) =>
  Buffer.from([...letters.replaceAll('/', '')].map((letter) => COLOURS[letter]).join(''), 'hex');

export function pngOf(letters) {
  const rows = letters.split('/');
  const context = createCanvas(rows[0].length, rows.length).getContext('2d');
  const pixels = context.createImageData(rows[0].length, rows.length);
  pixels.data.set(rgbaOf(letters));
  context.putImageData(pixels, 0, 0);
  return context.canvas.toBuffer('image/png');
}

/** Each clip's frames by their places, and their milliseconds. */
export const timingOf = (sheet) =>
  Object.fromEntries(
    [...sheet.clips].map(([name, { cycle }]) => [
      name,
      cycle.map(({ frame, seconds }) => `${frame.index}:${Math.round(seconds * 1000)}`).join(' '),
    ]),
  );
