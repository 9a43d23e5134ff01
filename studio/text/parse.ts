import { parseDocument, type Document } from 'yaml';

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** Blanks the comments of JSON, which YAML lacks. Every other character keeps its offset. */
export function withoutJsonComments(text: string): string {
  if (!/^\s*(\/[/*]|\{\s*("|\/[/*]))/.test(text)) return text;
  return text.replace(STRING_OR_COMMENT, (found) =>
    found.startsWith('"') ? found : found.replace(/[^\n]/g, ' '),
  );
}

/** A scene's text, YAML or JSON, as nodes that know where they lie. */
export function parseScene(text: string): Document.Parsed {
  return parseDocument(withoutJsonComments(text));
}
