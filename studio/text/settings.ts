/** Finds what can be tuned in a scene's text, and what the schema allows for each. */
import type { OptionPath } from 'astir';
import { isMap, isScalar, isSeq } from 'yaml';
import { clamp } from '../../src/core/math/scalar.js';
import { parseScene } from './parse.js';
import { keyText } from './paths.js';
import { choicesOf, defaultOf, helpOf, type Form, type SceneSchema } from './schema.js';

export type Setting = { readonly path: OptionPath; readonly help: string } & (
  | {
      readonly kind: 'numbers';
      readonly value: readonly number[];
      readonly form: Form;
      readonly ordered: boolean;
    }
  | { readonly kind: 'choice'; readonly value: string; readonly choices: readonly string[] }
  | { readonly kind: 'switch'; readonly value: boolean }
  | { readonly kind: 'color'; readonly value: string }
);

/** A key that is not written, with a value to start it from. */
export interface Offer {
  readonly path: OptionPath;
  readonly value: unknown;
}

export interface Tunable {
  readonly settings: Setting[];
  readonly offers: Offer[];
}

/** Keys whose numbers describe a file or the format, rather than something to tune by eye. */
const FIXED = ['version', 'seed', 'legend', 'grid', 'check'];
const HEX_COLOR = /^#([\da-f]{6}|[\da-f]{8})$/i;

const isNumeric = ({ type }: Form): boolean => type === 'number' || type === 'integer';

function settingOf(node: unknown, path: OptionPath, schema: SceneSchema): Setting | undefined {
  const forms = schema.formsAt(path);
  const base = { path, help: helpOf(forms) };
  const items = (isSeq(node) ? node.items : [node]).map((item) =>
    isScalar(item) ? item.value : undefined,
  );
  if (isSeq(node)) {
    const form = schema.formsAt([...path, 0]).find(isNumeric);
    const fits = items.length > 1 && items.every((item) => typeof item === 'number');
    const most = forms.find(({ maxItems }) => maxItems)?.maxItems ?? Infinity;
    if (!form || !fits || items.length > most || most > 3) return undefined;
    return {
      ...base,
      kind: 'numbers',
      value: items,
      form,
      ordered: most === 2 && forms.some(isNumeric),
    };
  }
  const [value] = items;
  const form = forms.find(isNumeric);
  const choices = choicesOf(forms).filter((choice) => typeof choice === 'string');
  if (typeof value === 'boolean') return { ...base, kind: 'switch', value };
  if (typeof value === 'number')
    return form && { ...base, kind: 'numbers', value: [value], form, ordered: false };
  if (typeof value !== 'string') return undefined;
  if (HEX_COLOR.test(value)) return { ...base, kind: 'color', value };
  return choices.includes(value) ? { ...base, kind: 'choice', value, choices } : undefined;
}

function startingValue(forms: readonly Form[]): unknown {
  const usual = defaultOf(forms);
  const numeric = forms.find(isNumeric);
  if ([usual].flat().every((item) => typeof item === 'number') && usual?.toString()) return usual;
  if (numeric) return clamp(1, numeric.minimum ?? -Infinity, numeric.maximum ?? Infinity);
  const choices = choicesOf(forms);
  return choices.includes(usual) ? usual : choices.at(0);
}

/** Gives nothing while the text is not well-formed. */
export function findSettings(text: string, schema: SceneSchema): Tunable | undefined {
  const { contents, errors } = parseScene(text);
  if (errors.length) return undefined;
  const found: Tunable = { settings: [], offers: [] };
  const walk = (node: unknown, path: OptionPath): void => {
    const setting = settingOf(node, path, schema);
    if (setting) return void found.settings.push(setting);
    if (isSeq(node)) {
      node.items.forEach(
        (item, place) => (isMap(item) || path[0] === 'stage') && walk(item, [...path, place]),
      );
    }
    if (!isMap(node)) return;
    const known = schema.keysAt(path);
    const written = node.items.map(({ key }) => keyText(key));
    node.items.forEach(({ value }, place) => {
      const key = written[place];
      if (!(FIXED.includes(key) && known.includes(key))) walk(value, [...path, key]);
    });
    for (const key of known.filter((key) => !written.includes(key) && !FIXED.includes(key))) {
      const value = startingValue(schema.formsAt([...path, key]));
      if (value !== undefined) found.offers.push({ path: [...path, key], value });
    }
  };
  walk(contents, []);
  return found;
}
