import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AstirError } from '../../core/error.js';
import { causeOf } from './read.js';

/** Characters held back before a write, to keep system calls few. */
const BUFFERED = 1 << 16;
const unfinished = new Set<OutputFile>();
let drafts = 0;

/** Removes every draft. For a program that is about to exit. */
export function discardDrafts(): void {
  for (const file of unfinished) file.discard();
}

/**
 * A file that is written as a draft beside its target and takes that place only on `commit`, so a
 * failure leaves the old file whole. Pipes and devices are written directly.
 */
export class OutputFile {
  /** Where the content goes until then. It keeps the extension, for programs that read it. */
  readonly draftPath: string;
  readonly #path: string;
  readonly #target: string;
  #descriptor: number | undefined;
  #buffer = '';

  constructor(path: string) {
    this.#path = path;
    const existing = this.#attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
    const replaces = !existing || existing.isFile();
    // Renaming over a file needs no right to write it, so a read-only one would be lost.
    if (existing?.isFile())
      this.#attempt(() => fs.closeSync(fs.openSync(path, fs.constants.O_WRONLY)));
    // A link is followed, so that it goes on pointing at the new content.
    this.#target = existing?.isFile() ? fs.realpathSync(path) : path;
    const draft = `.${process.pid}-${drafts++}.${basename(this.#target).slice(-100)}`;
    this.draftPath = replaces ? join(dirname(this.#target), draft) : path;
    this.#descriptor = this.#attempt(() =>
      fs.openSync(this.draftPath, replaces ? 'wx' : 'w', existing?.mode),
    );
    unfinished.add(this);
  }

  write(content: string | Uint8Array): void {
    if (typeof content === 'string') {
      this.#buffer += content;
      if (this.#buffer.length >= BUFFERED) this.#flush();
    } else {
      this.#flush();
      this.#send(content);
    }
  }

  commit(): void {
    this.#flush();
    this.#attempt(() => {
      this.#close();
      if (this.draftPath !== this.#target) fs.renameSync(this.draftPath, this.#target);
    });
    unfinished.delete(this);
  }

  /** Does nothing after `commit`, so it can stand in a `finally`. */
  discard(): void {
    if (!unfinished.delete(this)) return;
    this.#close();
    if (this.draftPath !== this.#target) fs.rmSync(this.draftPath, { force: true });
  }

  #flush(): void {
    if (this.#buffer) this.#send(this.#buffer);
    this.#buffer = '';
  }

  #send(content: string | Uint8Array): void {
    this.#attempt(() => fs.writeFileSync(this.#descriptor ?? -1, content));
  }

  #close(): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #attempt<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw new AstirError('write-failed', `cannot write "${this.#path}": ${causeOf(error)}`);
    }
  }
}

/** Writes a whole file, or leaves the old one as it was. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const file = new OutputFile(path);
  try {
    file.write(content);
    file.commit();
  } finally {
    file.discard();
  }
}
