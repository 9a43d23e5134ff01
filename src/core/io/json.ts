import { printParseErrorCode, visit } from 'jsonc-parser';
import stripJsonComments from 'strip-json-comments';
import { AstirError, quote, type OptionPath } from '../error.js';
import { decodeText, positionAt, type FileContent } from './text.js';

/** Hears where each key or item is written. */
export type JsonListener = (path: OptionPath, offset: number, repeated: boolean) => void;

type Fault = ReturnType<typeof printParseErrorCode>;

const MAX_DEPTH = 512;
const CUT_OFF = 'the JSON ends too early. The file may be empty or cut off';
const EXPECTED: Partial<Record<Fault, string>> = {
  InvalidSymbol: 'a number, true, false, null, or a key or text in double quotes',
  UnexpectedEndOfNumber: 'a number',
  PropertyNameExpected: 'a key in double quotes',
  ValueExpected: 'a value',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma',
  CloseBraceExpected: 'a comma or }',
  CloseBracketExpected: 'a comma or ]',
  EndOfFileExpected: 'nothing after its end',
};

function reasonFor(fault: Fault, token: string): string {
  if (fault === 'UnexpectedEndOfComment') return CUT_OFF;
  const expected = EXPECTED[fault];
  return expected
    ? `not valid JSON: found ${quote(token.replace(/^"(.*)"$/s, '$1'))}, expected ${expected}`
    : 'not valid JSON: this text has a line break, a tab or a lone \\. Write \\\\ for \\';
}

/** Text copied from a page has no-break spaces and the like between its values. Offsets stay. */
function withPlainBlanks(text: string): string {
  return text.replace(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[^\S \t\n]/g, (found) =>
    found.length > 1 ? found : ' ',
  );
}

/** Tells a listener of every key and item in the order written. Throws at the first fault. */
export function walkJson(text: string, file: string | undefined, listener?: JsonListener): void {
  /** The keys met so far in each list or object that is open. */
  const open: Set<string>[] = [];
  const fail = (reason: string, offset: number): never => {
    throw new AstirError('invalid-file', reason, { file, ...positionAt(text, offset) });
  };
  const meetValue = (offset: number, path: OptionPath): void => {
    if (typeof path.at(-1) === 'number') listener?.(path, offset, false);
  };
  const begin = (offset: number, path: OptionPath): void => {
    if (open.push(new Set()) > MAX_DEPTH) fail(`the JSON is nested over ${MAX_DEPTH} deep`, offset);
    meetValue(offset, path);
  };
  visit(
    withPlainBlanks(text),
    {
      onObjectBegin: (offset, _length, _line, _column, path) => begin(offset, path()),
      onArrayBegin: (offset, _length, _line, _column, path) => begin(offset, path()),
      onLiteralValue: (_value, offset, _length, _line, _column, path) => meetValue(offset, path()),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty(key, offset, _length, _line, _column, path): void {
        const keys = open[open.length - 1];
        listener?.([...path(), key], offset, keys.has(key));
        keys.add(key);
      },
      onError(code, offset, length): void {
        const token = text.slice(offset, offset + length);
        const isLast = offset + length >= text.trimEnd().length;
        const isCutOff = !token || (isLast && open.length > 0 && !/^[\]}]/.test(token));
        fail(isCutOff ? CUT_OFF : reasonFor(printParseErrorCode(code), token), offset);
      },
    },
    { allowTrailingComma: true },
  );
}

/** Text that `JSON.parse` takes, with blanks for comments and trailing commas. */
export function toStrictJson(content: FileContent, file?: string): string {
  const text = decodeText(content);
  walkJson(text, file);
  return stripJsonComments(withPlainBlanks(text), { trailingCommas: true });
}

/** Reads JSON as people save it, with comments and trailing commas. Errors name the line. */
export function parseJson(content: FileContent, file?: string): unknown {
  const text = decodeText(content);
  try {
    // Strict JSON, as all large files are, takes far less time and memory this way.
    return JSON.parse(text);
  } catch {
    return JSON.parse(toStrictJson(text, file));
  }
}
