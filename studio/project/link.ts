/** A scene in a link. It lies after the `#`, which browsers send to no server. */
import { AstirError } from 'astir';
import { gzipSync, strToU8 } from 'fflate';
import * as v from 'valibot';
import { fromBase64, toBase64 } from '../../src/core/io/base64.js';
import { decompress } from '../../src/core/io/decompress.js';
import { DEFAULT_LIMITS } from '../../src/core/options/limits.js';
import { decodeText } from '../../src/core/io/text.js';
import type { Project } from './project.js';

export type Parcel = Pick<Project, 'name' | 'text' | 'files'>;

export const LINK_PREFIX = 'share=';
/** Characters. Every current browser opens an address this long. */
export const MAX_LINK_LENGTH = 1_000_000;

const packed = v.object({
  name: v.string(),
  text: v.string(),
  files: v.array(v.tuple([v.string(), v.string()])),
});

export function packLink({ name, text, files }: Parcel): string {
  const listed = [...files].map(([path, bytes]) => [path, toBase64(bytes)]);
  const bytes = gzipSync(strToU8(JSON.stringify({ name, text, files: listed })), { mtime: 0 });
  return LINK_PREFIX + toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_');
}

export function unpackLink(link: string): Parcel {
  try {
    const base64 = link.slice(LINK_PREFIX.length).replaceAll('-', '+').replaceAll('_', '/');
    const json = decompress(fromBase64(base64), 'link', { fileBytes: DEFAULT_LIMITS.sceneBytes });
    const { name, text, files } = v.parse(packed, JSON.parse(decodeText(json)));
    return { name, text, files: new Map(files.map(([path, bytes]) => [path, fromBase64(bytes)])) };
  } catch {
    throw new AstirError('invalid-file', 'This link is cut off or damaged. Ask for it again.');
  }
}
