import { AstirError } from '../core/error.js';
import type { Files } from '../core/io/files.js';

/**
 * Reads a scene's images to warn of missing ones, which do not stop a run: only drawing needs them.
 * Gives files that hand each image's bytes on to their first reader. They are held weakly, because
 * a scene with no screen never has one.
 */
export async function readImagesAhead(
  images: readonly string[],
  files: Files,
  warn: (message: string) => void,
): Promise<Files> {
  const paths = [...new Set(images)];
  const reads = await Promise.allSettled(paths.map((path) => files.read(path)));
  const held = new Map<string, WeakRef<Uint8Array>>();
  for (const [at, read] of reads.entries()) {
    if (read.status === 'fulfilled') held.set(paths[at], new WeakRef(read.value));
    else if (!(read.reason instanceof AstirError)) throw read.reason;
    else warn(`${read.reason.message}, so that image cannot be drawn`);
  }
  return {
    ...(files.addressOf && { addressOf: files.addressOf.bind(files) }),
    ...(files.list && { list: files.list.bind(files) }),
    async read(path): Promise<Uint8Array> {
      const bytes = held.get(path)?.deref();
      held.delete(path);
      return bytes ?? files.read(path);
    },
  };
}
