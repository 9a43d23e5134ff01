import { AstirError, quote, type OptionPath } from '../../core/error.js';
import { parseJson, walkJson } from '../../core/io/json.js';
import { positionAt } from '../../core/io/text.js';
import type { Source } from './source.js';

/** JSON would keep the last and drop the rest, and so lose an actor in silence. */
export function refuseRepeatedKeys(text: string, file: string | undefined): void {
  walkJson(text, file, (path, offset, repeated) => {
    if (!repeated) return;
    const reason = `the key ${quote(path.at(-1))} is given twice`;
    throw new AstirError('invalid-file', reason, { file, ...positionAt(text, offset) });
  });
}

function offsetOf(text: string, wanted: OptionPath): number {
  let nearest = text.search(/\S/);
  walkJson(text, undefined, (path, offset) => {
    if (path.every((key, depth) => key === wanted[depth])) nearest = offset;
  });
  return nearest;
}

export function readJsonSource(text: string, file: string | undefined): Source {
  return { data: parseJson(text, file), locate: (path) => positionAt(text, offsetOf(text, path)) };
}
