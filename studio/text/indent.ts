import { indentService } from '@codemirror/language';
import type { Extension, Range } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';

/** Characters. */
const STEP = 2;
const MAX_HANG = 24;

/** After a key with no value, a new line goes inside it. The YAML mode would make it a sibling. */
const intoOpenKey = indentService.of((context, position) => {
  if (context.simulatedBreak !== position) return undefined;
  const { text } = context.lineAt(position, -1);
  const lead = /^( *(?:- +)*)[^\s#{[][^#{[]*:\s*(?:\s#.*)?$/.exec(text)?.[1];
  return lead === undefined ? undefined : lead.length + STEP;
});

/** The rest of a wrapped line hangs further in than its start, since indentation has a meaning. */
function hangLines({ state: { doc }, viewport }: EditorView): DecorationSet {
  const lines: Range<Decoration>[] = [];
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    // Tab stops are counted from the padding, so a hang would shift them.
    const hang = text.includes('\t') ? 0 : Math.min(text.search(/\S|$/) + 2 * STEP, MAX_HANG);
    lines.push(Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(from));
  }
  return Decoration.set(lines);
}

export const indentation: Extension = [
  intoOpenKey,
  EditorView.lineWrapping,
  EditorView.decorations.of(hangLines),
  EditorView.theme({
    '.cm-line': { paddingLeft: 'calc(6px + var(--hang))', textIndent: 'calc(-1 * var(--hang))' },
  }),
];
