import { extensionOf, type Files } from '../core/io/files.js';
import { refuseForeign } from '../core/io/foreign-formats.js';
import type { Limits } from '../core/options/limits.js';
import { looksLikeBvh, readBvh } from './bvh/read-bvh.js';
import type { Model } from './model.js';

export function isBvh(bytes: Uint8Array, file: string): boolean {
  return looksLikeBvh(bytes) || extensionOf(file) === 'bvh';
}

/** Reads a capture or a glTF file, loading the glTF reader only if it is needed. */
export async function readModel(
  bytes: Uint8Array,
  file: string,
  files: Files,
  limits?: Partial<Limits>,
): Promise<Model> {
  refuseForeign(bytes, file);
  if (isBvh(bytes, file)) return readBvh(bytes, { file, limits });
  const { readGltf } = await import('./gltf/read-gltf.js');
  return readGltf(bytes, { file, files, limits });
}
