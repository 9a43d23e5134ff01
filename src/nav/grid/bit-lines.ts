/**
 * One bit for each node, in lines: rows, or columns. A word of zeros pads each end of a line, and a
 * line of zeros each side, so that a scan needs no check of its bounds.
 */
export class BitLines {
  readonly words: Int32Array;
  /** Words in a line. */
  readonly stride: number;

  constructor(length: number, lines: number) {
    this.stride = (length >> 5) + 3;
    this.words = new Int32Array(this.stride * (lines + 2));
  }

  /** The word that holds a line's first bit. */
  start(line: number): number {
    return (line + 1) * this.stride + 1;
  }

  /** Both arguments may lie one outside the map. */
  get(at: number, line: number): boolean {
    return ((this.words[this.start(line) + (at >> 5)] >>> (at & 31)) & 1) !== 0;
  }

  put(at: number, line: number, on: boolean): void {
    const word = this.start(line) + (at >> 5);
    if (on) this.words[word] |= 1 << (at & 31);
    else this.words[word] &= ~(1 << (at & 31));
  }
}
