/** Some artwork holds its pixels itself. Its pictures are put together on canvases, by whoever draws it. */

export type Picture = HTMLImageElement | HTMLCanvasElement | ImageBitmap;

/** What that needs from a browser, or from a canvas library under Node. */
export interface PicturePlatform {
  createCanvas(width: number, height: number): HTMLCanvasElement;
  /** `bytes` are a still GIF, PNG or WebP, from the file at `path`. */
  decodeImage(bytes: Uint8Array, path: string): Promise<Picture>;
}

export interface Composer {
  /** What it makes, by the names that frames have as their `image`. */
  readonly pictures: readonly string[];
  /** The image files that it makes them from. */
  readonly images: readonly string[];
  /** Gives the pictures, in order. */
  compose(
    platform: PicturePlatform,
    images: ReadonlyMap<string, Picture>,
  ): Picture[] | Promise<Picture[]>;
}

export function blankPicture(
  platform: PicturePlatform,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  return platform.createCanvas(width, height).getContext('2d') as CanvasRenderingContext2D;
}
