import * as v from 'valibot';
import { AstirError } from '../../../core/error.js';
import type { Block } from '../../block.js';

export const block: Block = {
  schema: v.unknown(),
  create(): never {
    throw new AstirError('unsupported', 'this block is not built yet');
  },
};
