import { unwatchFile, watchFile } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { digest } from '../../core/hash.js';
import type { Limits } from '../../core/limits.js';
import { decodeText } from '../../core/text.js';
import { readBytes } from '../../hosts/node/read.js';
import { writeWhole } from '../../hosts/node/write.js';
import { findNamedFiles } from './named-files.js';
import type { LocalScene } from './protocol.js';

/** Milliseconds. Polling, unlike a watcher, survives editors that save by renaming. */
const POLL_INTERVAL = 200;

/** The scene on disk that the studio was opened on, and the files that it may serve for it. */
export class SceneFile {
  /** Called when the scene or one of its files has changed. */
  readonly listeners: Set<() => void> = new Set();
  readonly #path: string;
  readonly #limits: Partial<Limits> | undefined;
  #text = '';
  #hasReturns = false;
  #named: ReadonlySet<string> = new Set();
  #watched: readonly string[] = [];
  #reading: Promise<void> = Promise.resolve();
  #closed = false;

  private constructor(path: string, limits: Partial<Limits> | undefined) {
    this.#path = path;
    this.#limits = limits;
  }

  /** The file must be readable, but may hold mistakes: the studio is the place to mend them. */
  static async open(path: string, limits?: Partial<Limits>): Promise<SceneFile> {
    const file = new SceneFile(path, limits);
    await file.#read();
    return file;
  }

  get scene(): LocalScene {
    return { name: basename(this.#path), id: digest(resolve(this.#path)), text: this.#text };
  }

  /** Gives nothing for a path that the scene does not name. */
  async readNamed(path: string): Promise<Uint8Array | undefined> {
    return this.#named.has(path) ? readBytes(this.#onDisk(path), this.#limits) : undefined;
  }

  async save(text: string): Promise<void> {
    // The editor works in line feeds; a file keeps the line ends that it had.
    const ended = this.#hasReturns ? text.replace(/\r?\n/g, '\r\n') : text;
    writeWhole(this.#path, ended);
    await this.#reread();
  }

  close(): void {
    this.#closed = true;
    this.#watch([]);
  }

  readonly #changed = (): void => {
    void this.#reread().then(() => this.listeners.forEach((listener) => listener()));
  };

  #onDisk(path: string): string {
    return resolve(dirname(this.#path), path);
  }

  /** One reading at a time. A file that is gone for a moment leaves things as they were. */
  #reread(): Promise<void> {
    this.#reading = this.#reading.then(() => this.#read()).catch(() => undefined);
    return this.#reading;
  }

  async #read(): Promise<void> {
    const bytes = await readBytes(this.#path, this.#limits, 'sceneBytes');
    const text = decodeText(bytes);
    const { paths, complete } = await findNamedFiles(this.#path, text, this.#limits);
    this.#text = text;
    this.#hasReturns = Buffer.from(bytes).includes('\r\n');
    this.#named = complete ? paths : new Set([...this.#named, ...paths]);
    if (this.#closed) return;
    this.#watch([...new Set([basename(this.#path), ...this.#named].map((p) => this.#onDisk(p)))]);
  }

  #watch(paths: readonly string[]): void {
    for (const path of this.#watched) if (!paths.includes(path)) unwatchFile(path, this.#changed);
    for (const path of paths) {
      if (!this.#watched.includes(path))
        watchFile(path, { interval: POLL_INTERVAL }, this.#changed);
    }
    this.#watched = paths;
  }
}
