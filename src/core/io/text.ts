/** A file's content, as read or already decoded. */
export type FileContent = string | Uint8Array;

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no mark, UTF-16 shows as a zero beside the first Latin letter.
  if (bytes.length > 1 && bytes[0] !== 0 && bytes[1] === 0) return 'utf-16le';
  if (bytes.length > 1 && bytes[0] === 0 && bytes[1] !== 0) return 'utf-16be';
  return 'utf-8';
}

function decodeBytes(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes);
  } catch {
    // Unless it is streaming, Node 20 decodes this as Latin-1, and loses € and curly quotes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

/**
 * Text as people save it (UTF-8, UTF-16 or Windows-1252; any line ending) with `\n` endings, and
 * without a byte-order mark or a DOS end-of-file mark.
 */
export function decodeText(content: FileContent): string {
  let text = typeof content === 'string' ? content : decodeBytes(content);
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
