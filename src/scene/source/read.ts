import { AstirError } from '../../core/error.js';
import { extensionOf } from '../../core/io/files.js';
import { checkLimit, type Limits } from '../../core/options/limits.js';
import { decodeText } from '../../core/io/text.js';
import { readJsonSource, refuseRepeatedKeys } from './json.js';
import type { Source } from './source.js';

/** Counts an aliased value each time that it is used, and stops at the first limit passed. */
function checkSize(data: unknown, file: string | undefined, limits: Partial<Limits>): void {
  const place = { file };
  let nodes = 0;
  let characters = 0;
  const walk = (value: unknown, depth: number): void => {
    checkLimit('sceneNodes', ++nodes, 'values, with aliases expanded,', limits, place);
    if (typeof value === 'string') {
      characters += value.length;
      checkLimit('sceneBytes', characters, 'bytes of text, with aliases expanded,', limits, place);
    }
    if (typeof value !== 'object' || !value) return;
    checkLimit('sceneDepth', depth, 'levels of nesting', limits, place);
    for (const item of Array.isArray(value) ? value : Object.values(value)) walk(item, depth + 1);
  };
  walk(data, 1);
}

/** With no telling extension, text in braces may be JSON or YAML. */
function asJson(text: string, file: string | undefined): Source | undefined {
  const named = extensionOf(file ?? '').startsWith('json');
  if (!named && !/^\s*(\{|\/[/*])/.test(text)) return undefined;
  try {
    return readJsonSource(text, file);
  } catch (error) {
    if (named) throw error;
    return undefined;
  }
}

/** Takes YAML or JSON, as text or bytes, or data that is already parsed. */
export async function readSource(
  content: unknown,
  file: string | undefined,
  limits: Partial<Limits>,
): Promise<Source> {
  if (typeof content !== 'string' && !(content instanceof Uint8Array)) {
    checkSize(content, file, limits);
    return { data: content, locate: () => ({}) };
  }
  checkLimit('sceneBytes', content.length, 'bytes', limits, { file });
  const text = decodeText(content);
  if (!text.trim()) throw new AstirError('invalid-file', 'the scene is empty', { file });
  const json = asJson(text, file);
  const source = json ?? (await import('./yaml.js')).readYamlSource(text, file, limits);
  checkSize(source.data, file, limits);
  if (json) refuseRepeatedKeys(text, file);
  return source;
}
