import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** A file's content, as read or already decoded. */
export type FileContent = string | Uint8Array;

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * The encoding of a file that has no byte-order mark. Statistical detectors misread short files, and
 * weigh too much for a page. UTF-16 shows as a zero beside the first Latin letter.
 */
function unmarkedEncoding(bytes: Uint8Array): string {
  if (bytes[0] && bytes[1] === 0) return 'utf-16le';
  if (bytes[1] && bytes[0] === 0) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/**
 * Text as people save it (UTF-8, UTF-16 or Windows-1252; any line ending) with `\n` endings, and
 * without a byte-order mark or a DOS end-of-file mark.
 */
export function decodeText(content: FileContent): string {
  let text =
    typeof content === 'string' ? content : legacyHookDecode(content, unmarkedEncoding(content));
  while (text.startsWith('\uFEFF')) text = text.slice(1);
  if (text.endsWith('\x1a')) text = text.slice(0, -1);
  return text.includes('\r') ? text.replace(/\r\r\n|\r\n?/g, '\n') : text;
}

/** The line and column of an offset, both from 1. */
export function positionAt(text: string, offset: number): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) {
    line++;
    lineStart = end + 1;
  }
  return { line, column: offset - lineStart + 1 };
}
