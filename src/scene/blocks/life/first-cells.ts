import { AstirError, type OptionPath } from '../../../core/error.js';
import { limitOf } from '../../../core/options/limits.js';
import { isName, resolvePattern, stamping } from '../../../life/edits.js';
import { readTreePattern } from '../../../life/formats/read.js';
import { centre, TreePattern, underRule } from '../../../life/pattern.js';
import { CONWAY, parseRule, planesOf } from '../../../life/rule.js';
import { NodeStore } from '../../../life/tree/store.js';
import { compact, emptyTree } from '../../../life/tree/tree.js';
import type { BlockContext } from '../../block.js';
import type { LifeBlockOptions } from './schema.js';

async function load(
  text: string,
  rule: string | undefined,
  context: BlockContext,
  path: OptionPath,
): Promise<TreePattern> {
  const { files, limits } = context;
  try {
    if (!isName(text) || !/[./\\]/.test(text)) return resolvePattern(text, rule, limits);
    const file = context.resolve(text);
    return readTreePattern(await files.read(file), { file, rule, limits });
  } catch (error) {
    if (!(error instanceof AstirError) || error.place.file) throw error;
    throw new AstirError(error.code, error.reason, { path });
  }
}

/**
 * The pattern and the stamps as one pattern, or nothing if there are neither. On the open plane the
 * pattern is centred; on a grid of its own it stays where its file puts it.
 */
export async function firstCells(
  options: LifeBlockOptions,
  context: BlockContext,
): Promise<TreePattern | undefined> {
  const { pattern: source, stamps = [] } = options;
  if (source === undefined && !stamps.length) return undefined;
  const given =
    options.rule === undefined ? undefined : parseRule(options.rule, { path: ['rule'] });
  const pattern =
    source === undefined ? undefined : await load(source, given?.text, context, ['pattern']);
  const rule = given ?? pattern?.parsedRule ?? parseRule(CONWAY);
  const limit = limitOf('lifeBytes', context.limits);
  let tree = pattern
    ? underRule(pattern.tree, rule, limit, { path: ['pattern'] })
    : emptyTree(new NodeStore(planesOf(rule.states), limit));
  if (!rule.grid) tree = centre(tree);
  for (const [index, { pattern: text, at, turn, flip }] of stamps.entries()) {
    const stamp = await load(text, rule.text.split(':')[0], context, ['stamps', index, 'pattern']);
    tree = stamping(stamp, { at: at && [at[0], at[1]], turn, flip }, rule)(tree);
  }
  return new TreePattern(compact(tree), rule, pattern ?? {});
}
