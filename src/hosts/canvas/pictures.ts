import type { CellsDrawable, SpriteFrame, SpritesDrawable } from '../../core/draw/drawing.js';
import { extensionOf } from '../../core/io/files.js';
import { eachFigure, type Brush } from '../../scene/looks/canvas/brush.js';
import { contextOf, type Palette } from '../../scene/looks/canvas/palette.js';

export type Picture = HTMLImageElement | HTMLCanvasElement | ImageBitmap;

/** Device pixels along the longer side of a rasterised vector image. */
const MAX_RASTER = 4096;
/** Each whole unit of brightness takes a pass of drawing. */
const BRIGHTEST = 4;

/** `density` is the source's pixels for each of the frame's. */
function copyFrame(
  context: CanvasRenderingContext2D,
  source: Picture,
  { x, y, width, height, left, top, rotated }: SpriteFrame,
  density: number,
): void {
  const copy = (across: number, down: number, toX: number, toY: number): void => {
    const from = [x * density, y * density, across * density, down * density] as const;
    context.drawImage(source, ...from, toX, toY, across, down);
  };
  if (!rotated) return copy(width, height, left, top);
  context.save();
  context.rotate(-Math.PI / 2);
  copy(height, width, -top - height, left);
  context.restore();
}

/** Paints what is made of pixels: sprites, still images and cells. */
export class Pictures {
  readonly #images: ReadonlyMap<string, Picture>;
  /** Browsers redraw an SVG from its shapes every time, so it is kept at the size in use. */
  readonly #rasters = new Map<
    string,
    { readonly canvas: HTMLCanvasElement; readonly density: number }
  >();
  readonly #silhouettes = new WeakMap<Picture, HTMLCanvasElement>();
  #cells: HTMLCanvasElement | undefined;

  constructor(images: ReadonlyMap<string, Picture>) {
    this.#images = images;
  }

  paintSprites(brush: Brush, { figures, layers, scale, smooth }: SpritesDrawable): void {
    const { context, viewport } = brush;
    context.imageSmoothingEnabled = smooth;
    eachFigure(brush, figures, { unit: scale, faces: true }, (index) => {
      for (const layer of layers) {
        const frame = layer[index];
        if (frame)
          this.#paintFrame(brush, frame, viewport.centreScale * scale, figures.brightness[index]);
      }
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
  #paintFrame(brush: Brush, frame: SpriteFrame, magnification: number, brightness: number): void {
    const { context, palette } = brush;
    const image = this.#images.get(frame.image);
    if (!image) return;
    const { canvas, density } = this.#source(brush, frame.image, image, magnification);
    const part = frame.width ? frame : { ...frame, width: image.width, height: image.height };
    if (brightness === 1) return copyFrame(context, canvas, part, density);
    // Its shape in black, then its light added. A filter is far slower, and Safari has none.
    copyFrame(context, this.#silhouette(palette, canvas), part, density);
    const opacity = context.globalAlpha;
    context.globalCompositeOperation = 'lighter';
    for (let light = Math.min(brightness, BRIGHTEST); light > 0; light--) {
      context.globalAlpha = opacity * Math.min(1, light);
      copyFrame(context, canvas, part, density);
    }
    context.globalCompositeOperation = 'source-over';
    context.globalAlpha = opacity;
  }

  #silhouette(palette: Palette, picture: Picture): HTMLCanvasElement {
    const kept = this.#silhouettes.get(picture);
    if (kept) return kept;
    const canvas = palette.createCanvas(picture.width, picture.height);
    const context = contextOf(canvas);
    context.drawImage(picture, 0, 0);
    context.globalCompositeOperation = 'source-in';
    context.fillRect(0, 0, canvas.width, canvas.height);
    this.#silhouettes.set(picture, canvas);
    return canvas;
  }

  #source(
    { palette }: Brush,
    path: string,
    image: Picture,
    magnification: number,
  ): { canvas: Picture; density: number } {
    if (extensionOf(path) !== 'svg') return { canvas: image, density: 1 };
    const density = Math.min(magnification, MAX_RASTER / Math.max(image.width, image.height, 1));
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
