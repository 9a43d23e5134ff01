import { AstirError } from 'astir';
import { createMutex } from '../src/cli/studio/mutex.js';
import { readFromDisk, watchDisk, writeToDisk } from './project/disk.js';
import { Emitter } from './ui/emitter.js';
import { attempt } from './ui/notice.js';
import type { Workbench } from './workbench.js';

/** Keeps the page and the file on disk in step. */
export class DiskLink {
  /** The server has stopped or started serving the scene. */
  readonly changed: Emitter = new Emitter();
  readonly #workbench: Workbench;
  #isServed = true;
  /** One thing at a time, so that a slow reading cannot undo a later save. */
  readonly #exclusively = createMutex();

  constructor(workbench: Workbench) {
    this.#workbench = workbench;
    if (workbench.library.disk)
      watchDisk(() => attempt(() => this.#exclusively(() => this.#follow())));
  }

  get isServed(): boolean {
    return this.#isServed;
  }

  /** Saves the open scene, but never over a change that the user has not seen and set aside. */
  save(): Promise<void> {
    const { library, editor } = this.#workbench;
    return this.#exclusively(async () => {
      await this.#follow();
      const { project, isInConflict } = this.#workbench;
      const { text } = editor;
      if (project.home !== 'disk')
        throw new AstirError('write-failed', 'Not saved: another scene was opened.');
      if (this.#isServed && !isInConflict && (await writeToDisk(project, text))) {
        await library.put({ ...project, text });
        return this.#workbench.markSaved(project.id, text);
      }
      await this.#follow();
      const reason = this.#isServed
        ? `${project.name} has changed elsewhere`
        : `"astir studio" is not serving ${project.name}`;
      throw new AstirError('write-failed', `Not saved: ${reason}.`);
    });
  }

  async #follow(): Promise<void> {
    const { library } = this.#workbench;
    const found = await readFromDisk();
    const known = library.disk;
    this.#isServed = typeof found === 'object' && found.id === known?.id;
    this.changed.emit();
    if (!this.#isServed || !known || typeof found !== 'object') return;
    if (found.text === known.text && found.stamp === known.stamp) return;
    const project = { ...found, files: known.files };
    await library.put(project);
    this.#workbench.update(project);
  }
}
