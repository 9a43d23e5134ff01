import { findNodeAtLocation, parseTree, visit } from 'jsonc-parser';
import { AstirError, quote } from '../../core/error.js';
import { parseJson } from '../../core/json.js';
import { positionAt } from '../../core/text.js';
import type { Source } from './source.js';

/** JSON would keep the last and drop the rest, and so lose an actor in silence. */
export function refuseRepeatedKeys(text: string, file: string | undefined): void {
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset): void {
      const keys = open[open.length - 1];
      const place = (): object => ({ file, ...positionAt(text, offset) });
      if (keys.has(key))
        throw new AstirError('invalid-file', `the key ${quote(key)} is given twice`, place());
      keys.add(key);
    },
  });
}

export function readJsonSource(text: string, file: string | undefined): Source {
  return {
    data: parseJson(text, file),
    locate(path): ReturnType<Source['locate']> {
      const root = parseTree(text);
      for (let depth = path.length; root && depth >= 0; depth--) {
        const node = findNodeAtLocation(root, path.slice(0, depth));
        if (node)
          return positionAt(text, (node.parent?.type === 'property' ? node.parent : node).offset);
      }
      return {};
    },
  };
}
