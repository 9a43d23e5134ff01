import * as v from 'valibot';
import { toStrictJson } from '../core/io/json.js';
import type { FileContent } from '../core/io/text.js';
import { parseOptions } from '../core/options/parse.js';
import { object, text } from '../core/options/schema.js';
import { assemble } from './atlas.js';
import { readAtlas } from './formats/json.js';
import { sheetEntries, type SheetOptions } from './options.js';
import type { SpriteSheet } from './sheet.js';

/**
 * Reads JSON from Aseprite or TexturePacker. `file` names it in errors, and image paths start
 * from it. For other formats, or a multipack spread over several files, use `loadSpriteSheet`.
 */
export function readSpriteSheet(
  content: FileContent,
  options: SheetOptions & { readonly file?: string } = {},
): SpriteSheet {
  const schema = object({ ...sheetEntries(), file: v.optional(text(), 'sheet.json') });
  const { file, ...rest } = parseOptions(schema, options);
  return assemble([readAtlas(toStrictJson(content, file), file)], rest);
}
