import { basename, dirname, resolve } from 'node:path';
import { extensionOf, resolvePath } from '../../core/io/files.js';
import type { Limits } from '../../core/options/limits.js';
import { listFolder, readBytes } from '../../hosts/node/read.js';
import { createScene } from '../../scene/create-scene.js';

/** A GLB's JSON follows its header and the first chunk's length and type. */
const GLB_JSON_START = 20;

/** A model's buffers and textures. Only drawing it reads them all, so loading does not find them. */
function filesOfModel(path: string, bytes: Uint8Array): string[] {
  if (!['gltf', 'glb', 'vrm'].includes(extensionOf(path))) return [];
  try {
    const content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const json =
      content.toString('latin1', 0, 4) === 'glTF'
        ? content.subarray(GLB_JSON_START, GLB_JSON_START + content.readUInt32LE(12))
        : content;
    const model = JSON.parse(new TextDecoder().decode(json)) as Record<string, { uri?: string }[]>;
    return [model.buffers ?? [], model.images ?? []]
      .flat()
      .flatMap(({ uri }) => (uri && !uri.startsWith('data:') ? [decodeURIComponent(uri)] : []))
      .map((uri) => resolvePath(path, uri));
  } catch {
    return [];
  }
}

export interface NamedFiles {
  /** From the scene's folder, spelt as the page will ask for them. */
  readonly paths: ReadonlySet<string>;
  /** False if a mistake stopped the scene from loading, so that it may name more. */
  readonly complete: boolean;
}

/** The files that a scene names and those that they name, found by loading it. */
export async function findNamedFiles(
  scenePath: string,
  text: string,
  limits?: Partial<Limits>,
): Promise<NamedFiles> {
  const paths = new Set<string>();
  const read = async (path: string): Promise<Uint8Array> => {
    paths.add(path);
    const bytes = await readBytes(resolve(dirname(scenePath), path), limits);
    for (const side of filesOfModel(path, bytes)) paths.add(side);
    return bytes;
  };
  const list = (folder: string): Promise<string[] | undefined> => {
    paths.add(folder);
    return listFolder(resolve(dirname(scenePath), folder));
  };
  try {
    (
      await createScene(text, { file: basename(scenePath), files: { read, list }, limits })
    ).dispose();
    return { paths, complete: true };
  } catch {
    // The page loads it too, and shows the mistake in its place.
    return { paths, complete: false };
  }
}
