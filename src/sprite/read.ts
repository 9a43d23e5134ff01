import * as v from 'valibot';
import type { Files } from '../core/io/files.js';
import { toStrictJson } from '../core/io/json.js';
import type { FileContent } from '../core/io/text.js';
import { parseOptions } from '../core/options/parse.js';
import { object, text } from '../core/options/schema.js';
import { assemble, loadPacks, readAtlas } from './atlas.js';
import { sheetEntries, type SheetOptions } from './options.js';
import type { SpriteSheet } from './sheet.js';

/**
 * Reads JSON from Aseprite or TexturePacker. `file` names it in errors, and image paths start
 * from it. For a multipack spread over several JSON files, use {@link loadSpriteSheet}.
 */
export function readSpriteSheet(
  content: FileContent,
  options: SheetOptions & { readonly file?: string } = {},
): SpriteSheet {
  const schema = object({ ...sheetEntries(), file: v.optional(text(), 'sheet.json') });
  const { file, ...rest } = parseOptions(schema, options);
  return assemble([readAtlas(toStrictJson(content, file), file)], rest);
}

/** Reads the sheet at a path, with the other packs that it names. */
export async function loadSpriteSheet(
  path: string,
  files: Files,
  options: SheetOptions = {},
): Promise<SpriteSheet> {
  const checked = parseOptions(object(sheetEntries()), options);
  return loadPacks(path, async (pack) => toStrictJson(await files.read(pack), pack), checked);
}
