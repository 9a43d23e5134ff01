import type { JsonSchema } from '@valibot/to-json-schema';
import { sceneJsonSchema } from './json-schema.js';

const INTRODUCTION = `# Scene reference

Every key of a scene, generated from the schema by \`npm run docs\`. [Scenes](scenes.md) explains how
they fit together. In a key, \`*\` is a name of your own and \`[]\` is an item of a list. A key marked †
is required where its parent is given.`;

function partOf(schema: unknown): JsonSchema | undefined {
  return typeof schema === 'object' && schema ? schema : undefined;
}

function formsOf(schema: JsonSchema): JsonSchema[] {
  const forms = (schema.anyOf ?? schema.oneOf)?.flatMap((form) => partOf(form) ?? []);
  return forms ? forms.flatMap(formsOf) : [schema];
}

function numberWords({ type, minimum, maximum, exclusiveMinimum }: JsonSchema): string {
  const noun = type === 'integer' ? 'whole number' : 'number';
  const stated = (bound: unknown): boolean => typeof bound === 'number' && Math.abs(bound) < 1e12;
  const low = stated(minimum)
    ? ` ≥ ${minimum}`
    : stated(exclusiveMinimum)
      ? ` > ${exclusiveMinimum}`
      : '';
  return noun + low + (stated(maximum) ? `${low && ' and'} ≤ ${maximum}` : '');
}

function formWords(form: JsonSchema): string {
  const words = form.enum ?? (form.const === undefined ? undefined : [form.const]);
  if (words)
    return words.map((word) => `\`${JSON.stringify(word).replaceAll('"', '')}\``).join(', ');
  if (form.type === 'number' || form.type === 'integer') return numberWords(form);
  if (form.type === 'array') {
    if (form.maxItems === 3) return 'point';
    if (form.maxItems !== 2) return 'list';
    return partOf(form.items)?.type === 'array' ? 'two points' : '`[a, b]`';
  }
  return { string: 'text', boolean: 'true, false', object: 'keys' }[String(form.type)] ?? 'any';
}

function childrenOf(
  form: JsonSchema,
  path: string,
): [path: string, schema: JsonSchema, required: boolean][] {
  const prefix = path && `${path}.`;
  const children: [string, unknown, boolean][] = [
    ...Object.entries(form.properties ?? {}).map(([key, child]): [string, unknown, boolean] => [
      ...([prefix + key, child, form.required?.includes(key) ?? false] as const),
    ]),
    [`${prefix}*`, form.additionalProperties, false],
    [`${path}[]`, form.items, false],
  ];
  return children.flatMap(([name, child, required]) =>
    partOf(child) ? [[name, child as JsonSchema, required]] : [],
  );
}

/** A set of keys that has been listed once is pointed to after that. */
function rowsOf(schema: JsonSchema, path: string, seen: Map<string, string>): string[] {
  return formsOf(schema)
    .flatMap((form) => childrenOf(form, path))
    .flatMap(([name, child, required]) => {
      const shape = JSON.stringify({ ...child, description: undefined });
      const earlier = seen.get(shape);
      if (shape.includes('"properties"') && !earlier) seen.set(shape, name);
      const inner = earlier ? [] : rowsOf(child, name, seen);
      if (/(\*|\[\])$/.test(name) && !earlier && !child.description) return inner;
      const value = earlier
        ? `as \`${earlier}\``
        : [...new Set(formsOf(child).map(formWords))].join(' or ');
      const fallback =
        child.default === undefined || /default/i.test(child.description ?? '')
          ? ''
          : ` Default \`${JSON.stringify(child.default)}\`.`;
      const help = ((child.description ?? '') + fallback).trim().replaceAll('|', '\\|');
      return [`| \`${name}\`${required ? ' †' : ''} | ${value} | ${help} |`, ...inner];
    });
}

function section(title: string, schema: JsonSchema): string {
  const rows = rowsOf(schema, '', new Map());
  const table = ['| Key | Value | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
  return [`## ${title}`, schema.description, rows.length && table].filter(Boolean).join('\n\n');
}

export async function sceneReference(): Promise<string> {
  const scene = await sceneJsonSchema();
  const actors = partOf(scene.properties?.actors) ?? {};
  const keys = Object.entries(partOf(actors.additionalProperties)?.properties ?? {});
  const { BLOCKS } = await import('../src/scene/blocks/index.js');
  const sections = [
    section('The scene', {
      ...scene,
      properties: { ...scene.properties, actors: { ...actors, additionalProperties: false } },
    }),
    section('An actor', {
      properties: Object.fromEntries(keys.filter(([key]) => !(key in BLOCKS))),
    }),
    ...keys
      .filter(([key]) => key in BLOCKS)
      .map(([key, block]) => section(`\`${key}\``, block as JsonSchema)),
  ];
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}
