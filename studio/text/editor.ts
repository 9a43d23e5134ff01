import { acceptCompletion, autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { Emitter } from '../ui/emitter.js';
import { schemaCompletion, schemaHelp } from './assist.js';
import type { Change } from './rewrite.js';
import type { SceneSchema } from './schema.js';
import { theme } from './theme.js';

/** What is wrong, and where. Lines and columns count from 1. */
export interface Mistake {
  readonly message: string;
  readonly line: number;
  readonly column: number;
}

function diagnosticOf(text: Text, { message, line, column }: Mistake): Diagnostic {
  const row = text.line(Math.min(line, text.lines));
  const from = Math.min(row.from + column - 1, row.to);
  const word = /^[^\s:,]*/.exec(text.sliceString(from, row.to))?.[0] ?? '';
  return { from, to: from + word.length, severity: 'error', message };
}

/** The scene's text. Every change to it goes through here, so that each can be undone. */
export class Editor {
  readonly edited: Emitter<{ typed: boolean }> = new Emitter();
  readonly #view: EditorView;
  readonly #extensions: Extension;
  #mistakeAt = 0;

  constructor(parent: HTMLElement, schema: SceneSchema) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      [lineNumbers(), highlightActiveLine(), drawSelection(), theme],
      [history(), yaml(), bracketMatching(), closeBrackets(), schemaHelp(schema)],
      autocompletion({ override: [schemaCompletion(schema)], icons: false }),
      // Tab indents nothing, so that it always leads on out of the editor.
      keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'Scene text', tabindex: '0' }),
      // A dropped file opens as a scene, rather than landing in this one's text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        const typed = transactions.some((t) => t.isUserEvent('input') || t.isUserEvent('delete'));
        if (docChanged) this.edited.emit({ typed });
      }),
    ];
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Begins on another scene, with nothing to undo. */
  start(text: string): void {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  apply(change: Change | undefined): void {
    if (change) this.#view.dispatch({ changes: change });
  }

  replace(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    const anchor = Math.min(
      this.#view.state.selection.main.head,
      this.#view.state.toText(text).length,
    );
    this.#view.dispatch({ changes, selection: { anchor }, annotations: isolateHistory.of('full') });
  }

  mark(mistake: Mistake | undefined): void {
    const { state } = this.#view;
    const diagnostics = mistake ? [diagnosticOf(state.doc, mistake)] : [];
    this.#mistakeAt = diagnostics.at(0)?.from ?? 0;
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  goToMistake(): void {
    const anchor = Math.min(this.#mistakeAt, this.#view.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { y: 'center' });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }
}
