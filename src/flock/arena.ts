/** Hands out words in order, so that memory can be reserved before any is written. */
export class Arena {
  end: number;

  constructor(start: number) {
    this.end = start;
  }

  /** Aligned for 64-bit floats and vector loads. */
  take(words: number): number {
    const start = Math.ceil(this.end / 4) * 4;
    this.end = start + words;
    return start;
  }
}
