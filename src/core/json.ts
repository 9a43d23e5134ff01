import { printParseErrorCode, visit, type ParseErrorCode } from 'jsonc-parser';
import { AstirError } from './error.js';
import { decodeText, positionAt, type FileContent } from './text.js';

const DEEPEST = 512;

function syntaxError(
  text: string,
  offset: number,
  code: ParseErrorCode,
  file?: string,
): AstirError {
  const fault = printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const cutOff = offset >= text.trimEnd().length || fault.startsWith('unexpected end');
  const reason = cutOff
    ? 'the JSON ends too early. The file may be empty or cut off'
    : `not valid JSON: ${fault}`;
  return new AstirError('invalid-file', reason, { file, ...positionAt(text, offset) });
}

/** Builds the value by hand, since the library's own builder lets `__proto__` set a prototype. */
function parseLeniently(text: string, file?: string): unknown {
  const root: unknown[] = [];
  const open: object[] = [root];
  let key = '';
  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else
      Object.defineProperty(parent, key, {
        value,
        enumerable: true,
        writable: true,
        configurable: true,
      });
  };
  const begin = (container: object): void => {
    add(container);
    if (open.push(container) <= DEEPEST) return;
    throw new AstirError('invalid-file', `the JSON is nested over ${DEEPEST} deep`, { file });
  };
  const end = (): void => void open.pop();
  const fail = (code: ParseErrorCode, offset: number): never => {
    throw syntaxError(text, offset, code, file);
  };
  visit(
    text,
    {
      onObjectBegin: () => begin({}),
      onArrayBegin: () => begin([]),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: add,
      onObjectEnd: end,
      onArrayEnd: end,
      onError: fail,
    },
    { allowTrailingComma: true },
  );
  return root[0];
}

/** Reads JSON as people save it, with comments and trailing commas. Errors name the line. */
export function parseJson(content: FileContent, file?: string): unknown {
  const text = decodeText(content);
  try {
    return JSON.parse(text);
  } catch {
    return parseLeniently(text, file);
  }
}
