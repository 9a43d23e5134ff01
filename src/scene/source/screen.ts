import { checkLimit, limitOf, type Limits } from '../../core/limits.js';

/** Quoted text and comments, which are passed over, and the marks that give JSON or YAML its shape. */
const MARKS = /"[^"\n]*"?|'[^'\n]*'?|(?:#|\/\/).*|[[\]{},]|[-:](?=\s)/g;
const CLOSER_NEXT = /\s*[\]}]/y;

/**
 * Refuses a long text whose marks alone show it to be past a limit. Parsing it first would take
 * many seconds. What passes is still measured exactly afterwards.
 */
export function screenText(text: string, file: string | undefined, limits: Partial<Limits>): void {
  const [most, deepest] = [limitOf('sceneNodes', limits), limitOf('sceneDepth', limits)];
  if (text.length <= most) return;
  const closer = new RegExp(CLOSER_NEXT);
  let [values, depth] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(MARKS)) {
    if (mark === ']' || mark === '}') depth = Math.max(0, depth - 1);
    else if (mark === '-' || mark === ':') values += depth ? 0 : 1;
    else if (mark === '[' || mark === '{' || (mark === ',' && depth)) {
      if (mark !== ',') depth++;
      closer.lastIndex = index + 1;
      if (!closer.test(text)) values++;
    }
    if (depth > deepest) checkLimit('sceneDepth', depth, 'levels of nesting', limits, { file });
    if (values > most) checkLimit('sceneNodes', values, 'values or more', limits, { file });
  }
}
