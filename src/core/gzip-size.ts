/** Measures gzip data (RFC 1952 and 1951) without unpacking it, as its stated size may be a lie. */
import { checkLimit, limitOf, type Limits } from './limits.js';

/** Deflate grows at most this many times. */
const GREATEST_GROWTH = 1032;
const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
/** The order in which a block gives the lengths of the code for its code lengths. */
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** A canonical Huffman code: how many codes have each length, and the symbols in code order. */
interface Code {
  readonly counts: Uint16Array;
  readonly symbols: readonly number[];
}

function codeOf(lengths: readonly number[]): Code {
  const groups = Array.from({ length: LONGEST_CODE + 1 }, (): number[] => []);
  lengths.forEach((length, symbol) => length && groups[length].push(symbol));
  return { counts: Uint16Array.from(groups, (group) => group.length), symbols: groups.flat() };
}

const repeated = (value: number, count: number): number[] => new Array<number>(count).fill(value);

/** Adds up what the data would unpack to. It throws a RangeError where the data is damaged. */
class Gauge {
  size = 0;
  readonly #bytes: Uint8Array;
  readonly #most: number;
  /** In bits. */
  #at = 0;
  readonly #fixed = [
    codeOf([...repeated(8, 144), ...repeated(9, 112), ...repeated(7, 24), ...repeated(8, 8)]),
    codeOf(repeated(5, 30)),
  ];

  constructor(bytes: Uint8Array, most: number) {
    this.#bytes = bytes;
    this.#most = most;
  }

  /** Reads gzip members, which can be joined end to end, until the size is past the most. */
  measure(): void {
    while (this.#bits(24) === 0x088b1f) {
      const flags = this.#bits(8);
      this.#skip(6);
      if (flags & 4) this.#skip(this.#bits(16));
      for (const hasText of [flags & 8, flags & 16]) while (hasText && this.#bits(8));
      if (flags & 2) this.#skip(2);
      for (let last = 0; !last;) {
        last = this.#bits(1);
        this.#block(this.#bits(2));
        if (this.size > this.#most) return;
      }
      this.#skip(8);
    }
  }

  #bits(count: number): number {
    if (this.#at + count > this.#bytes.length * 8) throw new RangeError('cut off');
    let value = 0;
    for (let bit = 0; bit < count; bit++, this.#at++)
      value |= ((this.#bytes[this.#at >>> 3] >> (this.#at & 7)) & 1) << bit;
    return value;
  }

  /** Goes to the next whole byte, and on by this many. */
  #skip(bytes: number): void {
    this.#at = (Math.ceil(this.#at / 8) + bytes) * 8;
  }

  #symbol({ counts, symbols }: Code): number {
    // `rank` is the code read so far, less the first code of that length.
    for (let length = 1, rank = 0, before = 0; length <= LONGEST_CODE; length++) {
      rank = rank * 2 + this.#bits(1);
      if (rank < counts[length]) return symbols[before + rank];
      rank -= counts[length];
      before += counts[length];
    }
    throw new RangeError('no such code');
  }

  #codes(): Code[] {
    const [literals, distances, given] = [
      this.#bits(5) + 257,
      this.#bits(5) + 1,
      this.#bits(4) + 4,
    ];
    const first = repeated(0, LENGTH_ORDER.length);
    for (const symbol of LENGTH_ORDER.slice(0, given)) first[symbol] = this.#bits(3);
    const code = codeOf(first);
    const lengths: number[] = [];
    while (lengths.length < literals + distances) {
      const symbol = this.#symbol(code);
      if (symbol < 16) lengths.push(symbol);
      else if (symbol === 16) lengths.push(...repeated(lengths.at(-1) ?? 0, 3 + this.#bits(2)));
      else lengths.push(...repeated(0, symbol === 17 ? 3 + this.#bits(3) : 11 + this.#bits(7)));
    }
    return [codeOf(lengths.slice(0, literals)), codeOf(lengths.slice(literals))];
  }

  #block(kind: number): void {
    if (kind === 0) {
      this.#skip(0);
      const length = this.#bits(16);
      this.size += length;
      return this.#skip(2 + length);
    }
    if (kind === 3) throw new RangeError('no such kind of block');
    const [literals, distances] = kind === 1 ? this.#fixed : this.#codes();
    while (this.size <= this.#most) {
      const symbol = this.#symbol(literals);
      if (symbol === END_OF_BLOCK) return;
      if (symbol < END_OF_BLOCK) this.size++;
      else {
        this.size += this.#copyLength(symbol - END_OF_BLOCK - 1);
        this.#bits(Math.max(0, (this.#symbol(distances) >> 1) - 1));
      }
    }
  }

  #copyLength(rank: number): number {
    if (rank < 8) return rank + 3;
    if (rank >= 28) return 258;
    const extra = (rank >> 2) - 1;
    return 3 + ((4 + (rank & 3)) << extra) + this.#bits(extra);
  }
}

/** Refuses gzip data that would unpack past `fileBytes`. Damage is left to whatever unpacks it. */
export function checkGzipSize(bytes: Uint8Array, file?: string, limits?: Partial<Limits>): void {
  const most = limitOf('fileBytes', limits);
  if (bytes.length * GREATEST_GROWTH <= most) return;
  const gauge = new Gauge(bytes, most);
  try {
    gauge.measure();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  checkLimit('fileBytes', gauge.size, 'or more bytes after decompression', limits, { file });
}
