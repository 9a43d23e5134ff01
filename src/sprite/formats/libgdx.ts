/** The `.atlas` text of libGDX and Spine, in its present layout and in that from before 2021. */
import { AstirError, quote } from '../../core/error.js';
import { resolvePath } from '../../core/io/files.js';
import { decodeText } from '../../core/io/text.js';
import { assemble } from '../atlas.js';
import type { AtlasFrame } from '../atlas-file.js';
import { blankPicture, type Composer } from '../composer.js';
import type { SpriteSheet } from '../sheet.js';
import { atlasOf, damaged, type Reading } from './reading.js';

/** A page or a region: a name, then lines of `key: values`. */
interface Entry {
  readonly name: string;
  readonly line: number;
  readonly fields: Map<string, { readonly text: string; readonly line: number }>;
}

/** Each page is followed by its regions. A blank line comes before the next. */
function readPages(text: string): Entry[][] {
  const pages: Entry[][] = [[]];
  text.split('\n').forEach((row, index) => {
    const [entries, line, colon] = [pages[pages.length - 1], index + 1, row.indexOf(':')];
    if (!row.trim()) pages.push([]);
    else if (colon < 0) entries.push({ name: row.trim(), line, fields: new Map() });
    else {
      const text = row.slice(colon + 1).trim();
      entries.at(-1)?.fields.set(row.slice(0, colon).trim(), { text, line });
    }
  });
  return pages.filter((entries) => entries.length);
}

function numbersOf(entry: Entry, key: string, count: number, file: string): number[] | undefined {
  const field = entry.fields.get(key);
  if (!field) return undefined;
  const numbers = field.text.split(',').map((value) => (value.trim() ? Number(value) : NaN));
  if (numbers.length === count && numbers.every(isFinite)) return numbers;
  const reason = `${key}: found ${quote(field.text)}, expected ${count > 1 ? `${count} numbers` : 'a number'}`;
  throw new AstirError('invalid-file', reason, { file, line: field.line });
}

function readRegion(region: Entry, image: string, file: string): AtlasFrame {
  const read = (key: string, count = 2): number[] | undefined =>
    numbersOf(region, key, count, file);
  const [x, y, w, h] = read('bounds', 4) ?? [...(read('xy') ?? []), ...(read('size') ?? [])];
  if (!(Math.min(x, y, w, h) >= 0)) {
    throw damaged(file, `the region ${quote(region.name)} has no bounds`, region.line);
  }
  const [left, bottom, fullWidth, fullHeight] = read('offsets', 4) ?? [
    ...(read('offset') ?? [0, 0]),
    ...(read('orig') ?? [w, h]),
  ];
  const [index] = read('index', 1) ?? [-1];
  return {
    name: index < 0 ? region.name : `${region.name}_${index}`,
    image,
    rotated: false,
    frame: { x, y, w, h },
    // Offsets are from the bottom.
    spriteSourceSize: { x: left, y: fullHeight - h - bottom, w, h },
    sourceSize: { w: fullWidth, h: fullHeight },
  };
}

/** Counter-clockwise, as it lies in the image. */
function quarterTurnsOf(region: Entry, file: string): number {
  const { text = 'false', line } = region.fields.get('rotate') ?? {};
  const turns = ['0', '90', '180', '270'].indexOf({ false: '0', true: '90' }[text] ?? text);
  if (turns >= 0) return turns;
  const reason = `rotate: found ${quote(text)}, expected true, false, 90, 180 or 270`;
  throw new AstirError('invalid-file', reason, { file, line });
}

/** A canvas would multiply by alpha a second time, and so draw dark edges. */
function unpremultiply(context: CanvasRenderingContext2D): void {
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) data[at + channel] *= 255 / (data[at + 3] || 255);
  }
  context.putImageData(pixels, 0, 0);
}

/** Copies a region upright, with straight alpha, which is how hosts expect it. */
function uprightCopy(
  picture: string,
  image: string,
  { x, y, w, h }: AtlasFrame['frame'],
  turns: number,
  isPremultiplied: boolean,
): Composer {
  const [across, down] = turns % 2 ? [h, w] : [w, h];
  return {
    pictures: [picture],
    images: [image],
    compose(platform, images): HTMLCanvasElement[] {
      const context = blankPicture(platform, w, h);
      const [cos, sin] = [[1, 0, -1, 0][turns], [0, 1, 0, -1][turns]];
      context.setTransform(cos, sin, -sin, cos, w / 2, h / 2);
      const page = images.get(image) as CanvasImageSource;
      context.drawImage(page, x, y, across, down, -across / 2, -down / 2, across, down);
      if (isPremultiplied) unpremultiply(context);
      return [context.canvas];
    },
  };
}

export function readLibgdx(bytes: Uint8Array, file: string, reading: Reading): SpriteSheet {
  const pages = readPages(decodeText(bytes));
  const composers: Composer[] = [];
  const frames = pages.flatMap(([page, ...regions]) => {
    if (!regions.length) throw damaged(file, `the page ${quote(page.name)} is empty`, page.line);
    const isPremultiplied = page.fields.get('pma')?.text === 'true';
    return regions.map((region): AtlasFrame => {
      const entry = readRegion(region, page.name, file);
      const { w, h } = entry.frame;
      const turns = quarterTurnsOf(region, file);
      if (!(turns || isPremultiplied) || !w || !h) return entry;
      reading.reserve(file, w, h);
      const [picture, image] = [`${file}#${composers.length}`, resolvePath(file, page.name)];
      composers.push(uprightCopy(picture, image, entry.frame, turns, isPremultiplied));
      return { ...entry, picture, frame: { x: 0, y: 0, w, h } };
    });
  });
  const scale = (pages.length && numbersOf(pages[0][0], 'scale', 1, file)?.[0]) || 1;
  return assemble([atlasOf(file, frames, { scale })], reading.options, composers);
}
