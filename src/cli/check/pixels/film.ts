/** Pictures are scaled down to about this many pixels, and taken about this often. */
export const PICTURE_PIXELS = 192 * 108;
export const PICTURES_PER_SECOND = 12;

/** Grey pictures at even times. */
export interface Film {
  readonly width: number;
  readonly height: number;
  /** Of the original's pixels to each of these, along one side. */
  readonly scale: number;
  /** Pictures a second. */
  readonly rate: number;
  readonly frames: readonly Uint8Array[];
}

/** Pixels, by index, that lie within `reach` of one along both axes. */
export function around({ width, height }: Film, pixel: number, reach: number): number[] {
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  const near: number[] = [];
  for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++) {
    for (let column = Math.max(0, x - reach); column <= Math.min(width - 1, x + reach); column++) {
      near.push(row * width + column);
    }
  }
  return near;
}

/** The connected patches of the pixels that are `inside`, spreading between neighbours that `join`. */
export function patchesOf(
  film: Film,
  inside: (pixel: number) => boolean,
  join: (pixel: number, neighbour: number) => boolean = () => true,
): number[][] {
  const seen = new Uint8Array(film.width * film.height);
  const patches: number[][] = [];
  for (let start = 0; start < seen.length; start++) {
    if (seen[start] || !inside(start)) continue;
    seen[start] = 1;
    const patch = [start];
    for (const pixel of patch) {
      for (const neighbour of around(film, pixel, 1)) {
        if (seen[neighbour] || !inside(neighbour) || !join(pixel, neighbour)) continue;
        seen[neighbour] = 1;
        patch.push(neighbour);
      }
    }
    patches.push(patch);
  }
  return patches;
}
