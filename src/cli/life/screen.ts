import type { Box, Life } from '../../life/index.js';

/** A Braille character is 2 dots wide and 4 tall. These are its bits, row by row. */
const DOTS = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
const BRAILLE = 0x2800;
const FARTHEST_ZOOM = 900;

/** The part of the plane that a terminal shows, a dot for each cell or square of cells. */
export class Screen {
  /** Characters. */
  columns = 80;
  rows = 23;
  zoomOut = 0;
  #x = 0n;
  #y = 0n;

  /** Shows all of a box, as large as it can be. */
  fit(box: Box | undefined): void {
    if (!box) return;
    this.#x = box.left + box.width / 2n;
    this.#y = box.top + box.height / 2n;
    const fits = (cells: bigint, dots: number): boolean =>
      cells <= BigInt(dots) << BigInt(this.zoomOut);
    this.zoomOut = 0;
    while (!fits(box.width, this.columns * 2) || !fits(box.height, this.rows * 4)) this.zoomOut++;
  }

  /** Moves by eighths of the screen. */
  pan(right: number, down: number): void {
    this.#x += BigInt(right * Math.ceil(this.columns / 4)) << BigInt(this.zoomOut);
    this.#y += BigInt(down * Math.ceil(this.rows / 2)) << BigInt(this.zoomOut);
  }

  zoom(out: number): void {
    this.zoomOut = Math.min(FARTHEST_ZOOM, Math.max(0, this.zoomOut + out));
  }

  lines(life: Life): string[] {
    const { zoomOut } = this;
    const [columns, rows] = [this.columns * 2, this.rows * 4];
    const left = this.#x - (BigInt(columns / 2) << BigInt(zoomOut));
    const top = this.#y - (BigInt(rows / 2) << BigInt(zoomOut));
    const entries = life.read({ left, top, columns, rows, zoomOut });
    const character = (x: number, y: number): string => {
      const isLit = (dot: number): boolean =>
        entries[(y * 4 + (dot >> 1)) * columns + x * 2 + (dot & 1)] > 0;
      const dots = DOTS.reduce((sum, bit, dot) => (isLit(dot) ? sum | bit : sum), 0);
      return dots ? String.fromCharCode(BRAILLE + dots) : ' ';
    };
    return Array.from({ length: this.rows }, (_, y) =>
      Array.from({ length: this.columns }, (_, x) => character(x, y))
        .join('')
        .trimEnd(),
    );
  }
}
