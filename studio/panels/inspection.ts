import type { Scene, Shape } from 'astir';
import type { Picked } from 'astir/canvas';
import { make, part, setText } from '../ui/dom.js';
import { History } from './history.js';
import { lanePlot, linePlot, type Plot } from './plots.js';

/** Shows a section of the panel only if it has something in it. */
function fill(id: string, children: readonly Node[]): void {
  part(id).replaceChildren(...children);
  (part(id).parentElement as HTMLElement).hidden = !children.length;
}

/** What the inspector shows of one copy of one actor. */
export class Inspection {
  readonly history: History;
  readonly #scene: Scene;
  readonly #target: string;
  readonly #plots: readonly Plot[];
  readonly #reasons = new Map<string, HTMLElement>();
  readonly #toggles = new Map<string, HTMLElement>();
  readonly #hidden: Set<string>;
  readonly #repaint: () => void;

  /** `hidden` holds the names of the overlays that are switched off, and outlasts this. */
  constructor(scene: Scene, picked: Picked, hidden: Set<string>, repaint: () => void) {
    this.history = new History(scene, picked);
    this.#scene = scene;
    this.#target = `${picked.actor}.${picked.index}`;
    this.#hidden = hidden;
    this.#repaint = repaint;
    const isText = this.history.read().map((value) => typeof value === 'string');
    this.#plots = this.history.channels.map((channel, place) =>
      isText[place] ? lanePlot(channel) : linePlot(channel),
    );
    const elements = this.#plots.map(({ element }) => element);
    for (const name of Object.keys(scene.explain(this.#target)))
      this.#reasons.set(name, make('dd'));
    fill(
      'why',
      [...this.#reasons].flatMap(([name, reason]) => [make('dt', {}, name), reason]),
    );
    fill(
      'lanes',
      elements.filter((_, place) => isText[place]),
    );
    fill(
      'plots',
      elements.filter((_, place) => !isText[place]),
    );
    fill('overlays', []);
    part('why').style.minHeight = '';
  }

  /** The shapes to draw. An overlay gets its switch the first time that it has any. */
  overlays(): Shape[] {
    const shapes = this.#scene.overlays(this.#target);
    for (const { overlay } of shapes)
      if (overlay && !this.#toggles.has(overlay)) this.#offer(overlay);
    return shapes.filter(({ overlay }) => !this.#hidden.has(overlay ?? ''));
  }

  update(): void {
    const explanations = this.#scene.explain(this.#target);
    for (const [name, reason] of this.#reasons) setText(reason, explanations[name].text);
    // It never shrinks, so that what lies below does not jump as the words change.
    part('why').style.minHeight = `${part('why').offsetHeight}px`;
    const { times, columns } = this.history.recent();
    this.history
      .read()
      .forEach((now, place) => this.#plots[place].update(now, times, columns[place]));
  }

  dispose(): void {
    for (const plot of this.#plots) plot.dispose?.();
  }

  #offer(overlay: string): void {
    const box = make('input', { type: 'checkbox', checked: !this.#hidden.has(overlay) });
    box.onchange = (): void => {
      this.#hidden[box.checked ? 'delete' : 'add'](overlay);
      this.#repaint();
    };
    this.#toggles.set(overlay, make('label', {}, box, overlay));
    fill('overlays', [...this.#toggles.values()]);
  }
}
