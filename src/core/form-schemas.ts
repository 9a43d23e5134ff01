import * as v from 'valibot';
import type { Forms } from './forms.js';
import { mapValues } from './records.js';
import * as s from './options/schema.js';

/** Adds a key's help. Scenes supply it, so that a page does not download the words. */
export type Describe = (key: string, schema: v.GenericSchema) => v.GenericSchema;

/** A schema, and what it takes as a phrase for a union's message. */
type Worded = readonly [schema: v.GenericSchema, takes: string];
type Entries = Readonly<Record<string, Worded>>;

interface SchemaForms extends Forms<Worded> {
  /** An object of optional keys, with `more` beside them. */
  schemaOf<Output>(entries: Entries, more?: v.ObjectEntries): s.Schema<unknown, Output>;
}

/** Makes valibot's schemas, and so a JSON Schema, from options declared as forms. Rules are left out. */
export function schemaForms(describe: Describe): SchemaForms {
  const keys = (entries: Entries, required: readonly string[] = []): v.ObjectEntries =>
    mapValues(entries, ([schema], key) =>
      describe(key, required.includes(key) ? schema : v.optional(schema)),
    );
  return {
    number: (min = 0, max, whole) => [(whole ? s.whole : s.number)(min, max), 'a number'],
    range: ([end]) => [s.range(end as s.Schema<number>), 'a range'],
    text: [s.text(), 'text'],
    flag: [s.flag(), 'true or false'],
    oneOf: (...words) => [s.oneOf(words), 'a known word'],
    list: ([item]) => [s.list(item), 'a list'],
    named: ([value]) => [s.named(value), 'an object'],
    object: (entries, ...required) => [s.object(keys(entries, required)), 'an object'],
    either(...forms): Worded {
      const takes = forms.map(([, phrase]) => phrase).join(' or ');
      return [
        v.union(
          forms.map(([schema]) => schema),
          takes,
        ),
        takes,
      ];
    },
    such: (form) => form,
    schemaOf: <Output>(entries: Entries, more?: v.ObjectEntries) =>
      s.object({ ...keys(entries), ...more }) as unknown as s.Schema<unknown, Output>,
  };
}
