import type { Completion, CompletionSource } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import { make } from '../ui/dom.js';
import { spotAt } from './paths.js';
import { choicesOf, defaultOf, helpOf, type Form, type SceneSchema } from './schema.js';

/** Stands in for the word being typed, so that the text around it can be parsed. */
const STAND_IN = 'unfinished';

function explanationOf(forms: readonly Form[]): string {
  const usual = defaultOf(forms);
  return `${helpOf(forms)}${usual === undefined ? '' : ` Default ${JSON.stringify(usual)}.`}`.trim();
}

/** The keys or values that fit in place of a stretch of text. */
export function completionsAt(
  schema: SceneSchema,
  text: string,
  from: number,
  to: number,
): Completion[] {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const hasColon = /^"?\s*:/.test(after);
  const isValue = /(:\s+|\[([^{}\]]*,)?\s*)"?$/.test(line);
  const spot = spotAt(before + STAND_IN + (isValue || hasColon ? '' : ': ') + after, from);
  if (!spot) return [];
  if (!spot.isKey)
    return choicesOf(schema.formsAt(spot.path)).map((choice) => ({ label: String(choice) }));
  const parent = spot.path.slice(0, -1);
  return schema
    .keysAt(parent)
    .filter((key) => !spot.neighbours.includes(key) && !key.startsWith('$'))
    .map((key) => ({
      label: key,
      apply: hasColon || line.endsWith('"') ? key : `${key}: `,
      info: explanationOf(schema.formsAt([...parent, key])) || undefined,
    }));
}

export function schemaCompletion(schema: SceneSchema): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/[\w-]*/);
    if (!word || (!word.text && !context.explicit)) return null;
    const options = completionsAt(schema, context.state.doc.toString(), word.from, word.to);
    return { from: word.from, options, validFor: /^[\w-]*$/ };
  };
}

/** A key's help, when the pointer rests on it. */
export function schemaHelp(schema: SceneSchema): Extension {
  return hoverTooltip((view, offset) => {
    const spot = spotAt(view.state.doc.toString(), offset);
    const help = spot?.isKey && explanationOf(schema.formsAt(spot.path));
    if (!spot || !help) return null;
    const dom = make('div', { className: 'help' }, help);
    return { pos: spot.from, end: spot.to, above: true, create: () => ({ dom }) };
  });
}
