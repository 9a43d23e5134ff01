import { make, part } from '../ui/dom.js';
import { showPanel } from '../ui/tabs.js';
import type { Workbench } from '../workbench.js';
import type { CheckJob, CheckNews } from './check-job.js';
import { viewOf } from './findings.js';

/** Runs `check` in a worker, so that the stage plays on. */
export class CheckPanel {
  readonly #workbench: Workbench;
  readonly #progress = part<'progress'>('check-progress');
  #worker: Worker | undefined;
  /** The text of the scene that is being checked, or that the result is of. */
  #checkedText: string | undefined;

  constructor(workbench: Workbench) {
    this.#workbench = workbench;
    part('check-run').onclick = (): void => (this.#worker ? this.#show([]) : this.#checkScene());
    workbench.opened.on(() => this.#show([]));
    workbench.changed.on(() => {
      if (this.#checkedText === undefined || this.#checkedText === workbench.editor.text) return;
      this.#show([make('p', { className: 'hint' }, 'The scene has changed since it was checked.')]);
    });
  }

  checkTrace(name: string, trace: Uint8Array): void {
    showPanel('check');
    this.#start({ name, trace });
  }

  #checkScene(): void {
    const { project, editor, files } = this.#workbench;
    const seconds = Number(part<'select'>('check-seconds').value) || undefined;
    this.#start({ name: project.name, text: editor.text, files: files.found, seconds });
  }

  #start(job: CheckJob): void {
    this.#show([]);
    const text = 'text' in job ? job.text : undefined;
    const stage = text === undefined ? undefined : this.#workbench.stage;
    const fail = (message: string): void =>
      this.#show([make('p', { className: 'failure' }, message)]);
    const worker = new Worker(new URL('./check-worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = (): void => fail('The check could not start. Is the studio still running?');
    worker.onmessage = ({ data: news }: MessageEvent<CheckNews>): void => {
      if (worker !== this.#worker) return;
      if ('progress' in news) return void (this.#progress.value = news.progress);
      if ('failure' in news) return fail(news.failure);
      this.#show(viewOf(job.name, news, stage));
      this.#checkedText = text;
    };
    worker.postMessage(job);
    this.#worker = worker;
    this.#checkedText = text;
    this.#progress.removeAttribute('value');
    this.#progress.hidden = false;
    part('check-run').textContent = 'Stop';
  }

  /** Stops any check that is under way, and shows this in place of the last result. */
  #show(content: readonly Node[]): void {
    const { stage } = this.#workbench;
    this.#worker?.terminate();
    this.#worker = this.#checkedText = undefined;
    this.#progress.hidden = true;
    part('check-run').textContent = 'Run check';
    part('check-result').replaceChildren(...content);
    stage.atFault = [];
    stage.repaint();
  }
}
