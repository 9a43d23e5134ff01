import type { Picture } from '../../../sprite/composer.js';
import type { SheetFrame } from '../../../sprite/sheet.js';

/** The pictures of a sheet, and the box about the anchor that holds the frames that its rules play. */
export interface Drawing {
  readonly pictures: ReadonlyMap<string, Picture>;
  readonly box: readonly [left: number, top: number, width: number, height: number];
  /** The image's pixels for each of the original artwork's, which are what `scale` multiplies. */
  readonly resolution: number;
  readonly scale: number | undefined;
  readonly smooth: boolean;
}

export interface Painter {
  /** The element that it paints. */
  readonly surface: Element;
  /** Bottom first. */
  paint(frames: readonly SheetFrame[]): void;
}

/** Where a frame lies in its image, and the matrix that stands it upright by the anchor. */
export function placementOf(frame: SheetFrame): { source: Drawing['box']; matrix: DOMMatrix } {
  const { x, y, width, height, left, top, rotated } = frame;
  return {
    source: rotated ? [x, y, height, width] : [x, y, width, height],
    matrix: new DOMMatrix(rotated ? [0, -1, 1, 0, left, top + height] : [1, 0, 0, 1, left, top]),
  };
}
