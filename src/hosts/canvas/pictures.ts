import type { CellsDrawable, SpriteFrame, SpritesDrawable } from '../../core/drawing.js';
import { extensionOf } from '../../core/files.js';
import { eachFigure, type Brush } from './brush.js';
import { contextOf } from './palette.js';

export type Picture = HTMLImageElement | HTMLCanvasElement | ImageBitmap;

/** Device pixels along the longer side of a rasterised vector image. */
const LARGEST_RASTER = 4096;

/** Paints what is made of pixels: sprites, still images and cells. */
export class Pictures {
  readonly #images: ReadonlyMap<string, Picture>;
  /** Browsers redraw an SVG from its shapes every time, so it is kept at the size in use. */
  readonly #rasters = new Map<
    string,
    { readonly canvas: HTMLCanvasElement; readonly density: number }
  >();
  #cells: HTMLCanvasElement | undefined;

  constructor(images: ReadonlyMap<string, Picture>) {
    this.#images = images;
  }

  paintSprites(brush: Brush, { figures, layers, scale, smooth }: SpritesDrawable): void {
    const { context, viewport } = brush;
    context.imageSmoothingEnabled = smooth;
    eachFigure(brush, figures, { unit: scale, faces: true }, (index) => {
      const brightness = figures.brightness[index];
      if (brightness !== 1) context.filter = `brightness(${Math.max(0, brightness)})`;
      for (const layer of layers) {
        const frame = layer[index];
        if (frame) this.#paintFrame(brush, frame, viewport.centreScale * scale);
      }
      if (brightness !== 1) context.filter = 'none';
    });
  }

  paintCells({ context, viewport, palette, project }: Brush, cells: CellsDrawable): void {
    const { columns, rows, colors, origin, cellSize } = cells;
    if (!columns || !rows || !project(origin[0], origin[1], 0)) return;
    if (this.#cells?.width !== columns || this.#cells.height !== rows) {
      this.#cells = palette.createCanvas(columns, rows);
    }
    const buffer = contextOf(this.#cells);
    const pixels = buffer.createImageData(columns, rows);
    pixels.data.set(colors.subarray(0, pixels.data.length));
    buffer.putImageData(pixels, 0, 0);
    const side = cellSize * viewport.scale;
    context.imageSmoothingEnabled = side < 1;
    context.drawImage(this.#cells, viewport.x, viewport.y, columns * side, rows * side);
  }

  /** `magnification` is device pixels for each of the image's own. */
  #paintFrame(brush: Brush, frame: SpriteFrame, magnification: number): void {
    const { context } = brush;
    const image = this.#images.get(frame.image);
    if (!image) return;
    const { canvas, density } = this.#source(brush, frame.image, image, magnification);
    const { x, y, left, top } = frame;
    const [width, height] = frame.width ? [frame.width, frame.height] : [image.width, image.height];
    const copy = (across: number, down: number, toX: number, toY: number): void => {
      const from = [x * density, y * density, across * density, down * density] as const;
      context.drawImage(canvas, ...from, toX, toY, across, down);
    };
    if (!frame.rotated) return copy(width, height, left, top);
    context.save();
    context.rotate(-Math.PI / 2);
    copy(height, width, -top - height, left);
    context.restore();
  }

  #source(
    { palette }: Brush,
    path: string,
    image: Picture,
    magnification: number,
  ): { canvas: Picture; density: number } {
    if (extensionOf(path) !== 'svg') return { canvas: image, density: 1 };
    const density = Math.min(
      magnification,
      LARGEST_RASTER / Math.max(image.width, image.height, 1),
    );
    const kept = this.#rasters.get(path);
    if (kept && kept.density >= density && kept.density < density * 2) return kept;
    const [width, height] = [image.width * density, image.height * density];
    const canvas = palette.createCanvas(Math.ceil(width) || 1, Math.ceil(height) || 1);
    const context = contextOf(canvas);
    context.imageSmoothingQuality = 'high';
    context.drawImage(image, 0, 0, width, height);
    this.#rasters.set(path, { canvas, density });
    return { canvas, density };
  }
}
