import { AstirError, type Files } from 'astir';
import { fetchFiles } from 'astir/canvas';
import { FILE_ADDRESS } from '../../src/cli/studio/protocol.js';
import { pathsWithin } from '../../src/core/io/files.js';
import { parseJson } from '../../src/core/io/json.js';
import { GALLERY_FOLDER } from './gallery-list.js';
import { nameOf, type Contents, type Project } from './project.js';
import { withToken } from './token.js';

type Owner = Pick<Project, 'home' | 'files'> & Partial<Pick<Project, 'name'>>;

/** Dropped files lose their folders, so a name alone is a match, in any letter case. */
function findContent(contents: Contents, path: string): Uint8Array | undefined {
  const name = nameOf(path).toLowerCase();
  return (
    contents.get(path) ?? [...contents].find(([other]) => nameOf(other).toLowerCase() === name)?.[1]
  );
}

function missingFile(path: string, remedy: string): AstirError {
  return new AstirError('missing-file', `there is no file "${path}" here: ${remedy}`);
}

/** A project's own files, then the disk's or the gallery's. No path ever leads to another site. */
export class ProjectFiles implements Files {
  /** Every file that was asked for and found, by path. */
  readonly found: Map<string, Uint8Array> = new Map();
  /** The paths that were asked for in vain. */
  readonly lacking: Set<string> = new Set();
  readonly #project: Owner;
  readonly #assets: readonly string[];

  /** `assets` are the paths of the gallery's files. */
  constructor(project: Owner, assets: readonly string[]) {
    this.#project = project;
    this.#assets = assets;
  }

  async read(path: string): Promise<Uint8Array> {
    this.lacking.add(path);
    const bytes = this.found.get(path) ?? (await this.#fetch(path));
    this.lacking.delete(path);
    this.found.set(path, bytes);
    return bytes;
  }

  async list(folder: string): Promise<readonly string[] | undefined> {
    const { home, files } = this.#project;
    if (home !== 'disk') return pathsWithin(folder, [...files.keys(), ...this.#assets]);
    const listing = await this.#fetch(folder).catch(() => undefined);
    return listing && (parseJson(listing) as string[]);
  }

  /** What must travel with the scene. A mistake may have stopped it before it asked for its own. */
  get all(): Contents {
    const used = new Set(this.found.values());
    const unused = [...this.#project.files].filter(
      ([path, bytes]) => !used.has(bytes) && nameOf(path) !== this.#project.name,
    );
    return new Map([...unused, ...this.found]);
  }

  /** Whether every studio has this file, so that a link need not carry it. */
  isFromGallery(path: string): boolean {
    const { home, files } = this.#project;
    return home !== 'disk' && !findContent(files, path) && this.#assets.includes(path);
  }

  async #fetch(path: string): Promise<Uint8Array> {
    if (this.isFromGallery(path)) return fetchFiles().read(GALLERY_FOLDER + path);
    const own = findContent(this.#project.files, path);
    if (own) return own;
    if (this.#project.home !== 'disk')
      throw missingFile(path, 'drop it in, along with the file that names it');
    return fetchFiles()
      .read(withToken(FILE_ADDRESS, { path }))
      .catch((error: unknown) => {
        if (error instanceof AstirError && error.code === 'missing-file')
          throw missingFile(path, 'if the path is right, save the scene, and it will be read');
        if (error instanceof AstirError && error.code !== 'unreadable-file') throw error;
        // Its own message would show the address, token and all.
        throw new AstirError('unreadable-file', `"astir studio" could not give the file "${path}"`);
      });
  }
}
