import { AstirError, quote } from '../../core/error.js';
import { checkLimit, type Limits } from '../../core/options/limits.js';
import type { Trace, TraceChannel } from '../trace.js';
import { isMissing, parseClock, parseNumber, type DecimalMark } from './numbers.js';
import { isCounter } from './time-column.js';

export interface ReadTraceOptions {
  /** The file's name, for errors. */
  readonly file?: string | undefined;
  /** Raises the limits on bytes and channels. */
  readonly limits?: Partial<Limits> | undefined;
}

/** Gathers one channel's cells, and settles at the end whether they are numbers or names. */
export class Column {
  readonly name: string;
  #numbers = new Float64Array(16).fill(NaN);
  readonly #words: (string | undefined)[] = [];
  #numberCount = 0;
  #wordCount = 0;
  #firstWord: { word: string; line: number } | undefined;

  constructor(name: string) {
    this.name = name;
  }

  setNumber(row: number, value: number): void {
    if (row >= this.#numbers.length) this.#resize(Math.ceil(1.5 * row));
    this.#numbers[row] = value;
    this.#numberCount++;
  }

  setCell(row: number, cell: string, mark: DecimalMark, line: number): void {
    // Names come in long runs, which then share one string and skip the parsing.
    const repeated = this.#wordCount > 0 && cell === this.#words[row - 1];
    const value = repeated ? NaN : parseNumber(cell, mark);
    if (!Number.isNaN(value)) return this.setNumber(row, value);
    const word = repeated ? (this.#words[row - 1] as string) : cell.trim();
    this.#words[row] = word;
    if (isMissing(word)) return;
    this.#wordCount++;
    this.#firstWord ??= { word, line };
  }

  /** `order` lists the rows to keep. In a text channel, an empty cell means that nothing plays. */
  toChannel(order: Uint32Array, rows: number, file?: string): TraceChannel {
    const { name } = this;
    if (this.#numbers.length < rows) this.#resize(rows);
    const numbers = this.#numbers;
    this.#numbers = new Float64Array(0);
    if (!this.#firstWord) {
      const values = new Float64Array(order.length);
      for (let at = 0; at < order.length; at++) values[at] = numbers[order[at]];
      return { name, values };
    }
    if (this.#numberCount > this.#wordCount) {
      const { word, line } = this.#firstWord;
      const reason = `found ${quote(word)} in the column ${quote(name)}, expected a number as in its other rows`;
      throw new AstirError('invalid-file', reason, { file, line });
    }
    const textAt = (row: number): string | null =>
      this.#words[row] ?? (Number.isNaN(numbers[row]) ? null : String(numbers[row]));
    return { name, values: Array.from(order, textAt) };
  }

  #resize(length: number): void {
    const grown = new Float64Array(length).fill(NaN, this.#numbers.length);
    grown.set(this.#numbers);
    this.#numbers = grown;
  }
}

/** Builds a trace row by row. */
export class TraceBuilder {
  readonly #options: ReadTraceOptions;
  readonly #time: number[] = [];
  readonly #columns: Column[] = [];
  #restart: number | undefined;

  constructor(options: ReadTraceOptions) {
    this.#options = options;
  }

  addColumn(name: string): Column {
    const { file, limits } = this.#options;
    checkLimit('channels', this.#columns.length + 1, 'channels', limits, { file });
    const column = new Column(name);
    this.#columns.push(column);
    return column;
  }

  /** Starts a row at a time in seconds, and returns its index. */
  addRow(seconds: number, line: number): number {
    if (seconds < this.#time[this.#time.length - 1]) this.#restart ??= line;
    return this.#time.push(seconds) - 1;
  }

  finish(): Trace {
    const { file } = this.#options;
    const time = this.#time;
    if (!time.length)
      throw new AstirError('invalid-file', 'the trace has no rows of data', { file });
    const order = Uint32Array.from(time.keys());
    if (this.#restart) order.sort((a, b) => time[a] - time[b] || a - b);
    if (this.#restart && new Set(time).size < 0.75 * time.length) {
      const reason =
        'the time goes back and covers the same moments again. Keep one recording in each file';
      throw new AstirError('invalid-file', reason, { file, line: this.#restart });
    }
    const channels = this.#columns
      .map((column) => column.toChannel(order, time.length, file))
      .filter((channel) => !(isCounter(channel.name) && neverTurnsBack(channel)));
    if (!channels.length) {
      throw new AstirError('invalid-file', 'the trace has times but no channels', { file });
    }
    return { time: Float64Array.from(order, (row) => time[row]), channels };
  }
}

function neverTurnsBack({ values }: TraceChannel): boolean {
  return values instanceof Float64Array && values.every((value, row) => !(value < values[row - 1]));
}

/** Seconds from a time cell, or NaN. */
export function secondsOf(cell: string, mark: DecimalMark, perSecond: number): number {
  const value = parseNumber(cell, mark) / perSecond;
  return Number.isFinite(value) ? value : parseClock(cell);
}
