import { AstirError, quote } from '../../core/error.js';
import { MAX_NUMBER } from '../../core/options/schema.js';
import { positionAt } from '../../core/io/text.js';

const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const BLANKS = new Set(' \t\f\v\u00a0');

/** The length of the blank lines and `#` or `//` comments that some exporters put first. */
export function preambleLength(text: string): number {
  const comment = /\s*(?:#|\/\/)[^\n\r]*/y;
  let length = 0;
  while (comment.test(text)) length = comment.lastIndex;
  return length;
}

/** Reads a BVH file word by word. Its errors name the line of the last word read. */
export class Words {
  readonly #text: string;
  readonly #file: string | undefined;
  readonly #word = /[{}]|[^\s{}]+/g;
  #start = 0;
  #end: number;

  constructor(text: string, file: string | undefined, from = preambleLength(text)) {
    this.#end = from;
    this.#text = text;
    this.#file = file;
  }

  /** Characters not yet read. */
  get left(): number {
    return this.#text.length - this.#end;
  }

  /** Empty at the end of the file. */
  next(): string {
    this.#word.lastIndex = this.#end;
    const match = this.#word.exec(this.#text);
    if (!match) return '';
    [this.#start, this.#end] = [match.index, this.#word.lastIndex];
    return match[0];
  }

  /** Whether no more words stand on this line. */
  atLineEnd(): boolean {
    let at = this.#end;
    while (BLANKS.has(this.#text[at])) at++;
    return at >= this.#text.length || this.#text[at] === '\n';
  }

  /** A reader that goes on from here, and leaves this one where it is. */
  fork(): Words {
    const fork = new Words(this.#text, this.#file, this.#end);
    fork.#start = this.#start;
    return fork;
  }

  /** What is left of the line, up to any opening brace. Names may hold spaces. */
  restOfLine(): string {
    const from = this.#end;
    while (this.#end < this.#text.length && !'\n{'.includes(this.#text[this.#end])) this.#end++;
    return this.#text.slice(from, this.#end).trim();
  }

  /** Reads a keyword in any letter case. One that ends in a colon may touch the next word. */
  expect(keyword: string): void {
    const word = this.next();
    const [name, wanted] = [word, keyword].map((text) => text.split(':', 1)[0].toLowerCase());
    if (name !== wanted) throw this.unexpected(word, quote(keyword));
    if (!keyword.endsWith(':')) return;
    const colon = /\s*:?/y;
    colon.lastIndex = this.#start + name.length;
    colon.exec(this.#text);
    this.#end = colon.lastIndex;
  }

  /** Takes a decimal comma, as exporters write under some locales. */
  number(what: string): number {
    const word = this.next();
    const value = NUMBER.test(word) ? Number(word.replace(',', '.')) : NaN;
    if (Math.abs(value) <= MAX_NUMBER) return value;
    throw this.unexpected(word, what);
  }

  count(what: string): number {
    const value = this.number(what);
    if (Number.isInteger(value) && value >= 0) return value;
    throw this.unexpected(String(value), what);
  }

  unexpected(word: string, expected: string): AstirError {
    return this.error(
      word
        ? `found ${quote(word)}, expected ${expected}`
        : `the file is cut off: expected ${expected}`,
    );
  }

  error(reason: string): AstirError {
    const { line } = positionAt(this.#text, this.#start);
    return new AstirError('invalid-file', reason, { file: this.#file, line });
  }
}
