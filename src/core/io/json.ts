import { AstirError, quote, type OptionPath } from '../error.js';
import { decodeText, positionAt, type FileContent } from './text.js';

/** Hears where each key or item is written. `path` changes afterwards, so copy it to keep it. */
export type JsonListener = (path: OptionPath, offset: number, repeated: boolean) => void;

const MAX_DEPTH = 512;
const LITERAL = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;
const CUT_OFF = 'the JSON ends too early. The file may be empty or cut off';

/** For JSON that the platform refuses: it takes comments and trailing commas, and knows its place. */
class JsonReader {
  readonly #text: string;
  readonly #file: string | undefined;
  readonly #listener: JsonListener | undefined;
  readonly #path: (string | number)[] = [];
  /** Blanks, then a comment's start, a word or any one mark. */
  readonly #pattern = /\s*(\/[/*]|[\w.+-]+|[^]|$)/y;
  #token = '';
  #offset = 0;

  constructor(text: string, file: string | undefined, listener: JsonListener | undefined) {
    this.#text = text;
    this.#file = file;
    this.#listener = listener;
  }

  read(): unknown {
    this.#next();
    const value = this.#value();
    if (this.#token) this.#fail(`not valid JSON: found ${quote(this.#token)} after its end`);
    return value;
  }

  #value(): unknown {
    if (this.#take('[')) return this.#list();
    if (this.#take('{')) return this.#object();
    if (this.#token[0] !== '"' && !LITERAL.test(this.#token)) this.#expect('a value');
    let value: unknown;
    try {
      value = JSON.parse(this.#token);
    } catch {
      this.#fail(
        'not valid JSON: this text has a line break, a tab or a lone \\. Write \\\\ for \\',
      );
    }
    this.#next();
    return value;
  }

  #list(): unknown[] {
    const items: unknown[] = [];
    this.#members(']', () => items.push(this.#member(items.length, this.#offset, false)));
    return items;
  }

  #object(): object {
    const fields = new Map<string, unknown>();
    this.#members('}', () => {
      const offset = this.#offset;
      if (this.#token[0] !== '"') this.#expect('a key in double quotes');
      const key = this.#value() as string;
      if (!this.#take(':')) this.#expect('a colon');
      fields.set(key, this.#member(key, offset, fields.has(key)));
    });
    return Object.fromEntries(fields);
  }

  #members(closer: string, readOne: () => void): void {
    if (this.#path.length >= MAX_DEPTH) this.#fail(`the JSON is nested over ${MAX_DEPTH} deep`);
    while (!this.#take(closer)) {
      readOne();
      if (!this.#take(',') && this.#token !== closer) this.#expect(`a comma or ${closer}`);
    }
  }

  #member(key: string | number, offset: number, repeated: boolean): unknown {
    this.#path.push(key);
    this.#listener?.(this.#path, offset, repeated);
    const value = this.#value();
    this.#path.pop();
    return value;
  }

  #take(mark: string): boolean {
    if (this.#token !== mark) return false;
    this.#next();
    return true;
  }

  #next(): void {
    const pattern = this.#pattern;
    do {
      this.#token = pattern.exec(this.#text)?.[1] ?? '';
      this.#offset = pattern.lastIndex - this.#token.length;
      if (this.#token === '//') this.#skipPast('\n');
      if (this.#token === '/*' && !this.#skipPast('*/')) this.#fail(CUT_OFF);
    } while (this.#token === '//' || this.#token === '/*');
    if (this.#token !== '"') return;
    do if (!this.#skipPast('"')) this.#fail(CUT_OFF);
    while (isEscaped(this.#text, pattern.lastIndex - 1));
    this.#token = this.#text.slice(this.#offset, pattern.lastIndex);
  }

  /** Goes to the end of the text, and gives false, if there is no such mark. */
  #skipPast(mark: string): boolean {
    const found = this.#text.indexOf(mark, this.#pattern.lastIndex);
    this.#pattern.lastIndex = found < 0 ? this.#text.length : found + mark.length;
    return found >= 0;
  }

  #expect(expected: string): never {
    const isLast = this.#pattern.lastIndex >= this.#text.trimEnd().length;
    if (!this.#token || (isLast && this.#path.length && /^[\w/-]/.test(this.#token)))
      this.#fail(CUT_OFF);
    const found = quote(this.#token.replace(/^"(.*)"$/s, '$1'));
    this.#fail(`not valid JSON: found ${found}, expected ${expected}`);
  }

  #fail(reason: string): never {
    const place = { file: this.#file, ...positionAt(this.#text, this.#offset) };
    throw new AstirError('invalid-file', reason, place);
  }
}

function isEscaped(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === '\\') start--;
  return (offset - start) % 2 === 1;
}

/** Reads decoded JSON, and tells a listener of every key and item in the order written. */
export function walkJson(text: string, file: string | undefined, listener?: JsonListener): unknown {
  return new JsonReader(text, file, listener).read();
}

/** Reads JSON as people save it, with comments and trailing commas. Errors name the line. */
export function parseJson(content: FileContent, file?: string): unknown {
  const text = decodeText(content);
  try {
    return JSON.parse(text);
  } catch {
    return walkJson(text, file);
  }
}
