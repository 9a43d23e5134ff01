import { createScene } from 'astir';
import { ProjectFiles } from './project/files.js';
import type { Library } from './project/library.js';
import type { Project } from './project/project.js';
import { keepDraft, readDraft } from './project/store.js';
import type { Stage } from './stage/stage.js';
import type { Editor } from './text/editor.js';
import { Emitter } from './ui/emitter.js';
import { notify } from './ui/notice.js';

/** Milliseconds of quiet after a key press, so that half a word is not called a mistake. */
const TYPING_PAUSE = 350;

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** The open project: it keeps the unsaved text, and puts each good version of it on the stage. */
export class Workbench {
  /** Another project was opened. */
  readonly opened: Emitter = new Emitter();
  /** The text, or what it is compared with to tell if it is edited, has changed. */
  readonly changed: Emitter = new Emitter();
  /** The text was tried: with what went wrong, or nothing. */
  readonly tried: Emitter<unknown> = new Emitter();
  readonly library: Library;
  readonly editor: Editor;
  readonly stage: Stage;
  #project: Project;
  #files: ProjectFiles;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #loading: Promise<void> = Promise.resolve();
  /** Counts requests to load, so that one which a later has overtaken is dropped. */
  #requests = 0;
  #warnedOfStorage = false;

  constructor(library: Library, editor: Editor, stage: Stage) {
    this.library = library;
    this.editor = editor;
    this.stage = stage;
    this.#project = library.find('');
    this.#files = new ProjectFiles(this.#project, library.assets);
    editor.edited.on(({ typed }) => {
      this.#keep();
      this.#reload(typed ? TYPING_PAUSE : 0);
    });
  }

  get project(): Project {
    return this.#project;
  }

  get files(): ProjectFiles {
    return this.#files;
  }

  get isEdited(): boolean {
    return this.editor.text !== withLineFeeds(this.#project.text);
  }

  open(project: Project): void {
    const draft = readDraft(project.id);
    this.#use(project);
    this.stage.clear();
    this.editor.start(project.text);
    if (draft) this.editor.replace(draft.text);
    if (draft && draft.base !== withLineFeeds(project.text)) this.#overwrite();
    this.opened.emit();
    this.changed.emit();
    this.#reload(0);
  }

  /** Takes a newer version of a project, as when its file has changed or it gains one. */
  update(project: Project): void {
    if (project.id !== this.#project.id) return;
    const rewritten = withLineFeeds(project.text) !== withLineFeeds(this.#project.text);
    const losesEdits = this.isEdited && this.editor.text !== withLineFeeds(project.text);
    this.#use(project);
    if (rewritten && losesEdits) this.#overwrite();
    else if (rewritten) this.revert();
    this.#keep();
    this.#reload(0);
  }

  /** Notes that this text is now the file's. What was typed since then stays. */
  markSaved(text: string): void {
    this.#project = { ...this.#project, text };
    this.#keep();
  }

  revert(): void {
    this.editor.replace(this.#project.text);
  }

  #overwrite(): void {
    this.revert();
    notify(`${this.#project.name} has changed. Undo in the text brings back your unsaved edits.`);
  }

  #use(project: Project): void {
    this.#project = project;
    this.#files = new ProjectFiles(project, this.library.assets);
  }

  #keep(): void {
    const { id, text } = this.#project;
    const kept = keepDraft(id, { base: withLineFeeds(text), text: this.editor.text });
    if (!kept && !this.#warnedOfStorage) notify('This browser will not keep unsaved edits.');
    this.#warnedOfStorage ||= !kept;
    this.changed.emit();
  }

  /** One load at a time, always of the newest text, so that a dragged slider builds no queue. */
  #reload(delay: number): void {
    const request = ++this.#requests;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#loading = this.#loading.then(() =>
        request === this.#requests ? this.#load() : undefined,
      );
    }, delay);
  }

  async #load(): Promise<void> {
    const [{ id, name }, { text }] = [this.#project, this.editor];
    const isWanted = (): boolean => id === this.#project.id;
    let problem: unknown;
    try {
      await this.stage.show(await createScene(text, { file: name, files: this.#files }), isWanted);
    } catch (error) {
      problem = error;
    }
    if (isWanted() && text === this.editor.text) this.tried.emit(problem);
  }
}
