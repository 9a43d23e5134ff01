import type { Block } from '../block.js';

/** The built-in blocks, each loaded only if a scene uses it. Those of one phase run in this order. */
export const BLOCKS: Readonly<Record<string, () => Promise<{ block: Block }>>> = {
  map: () => import('./map/block.js'),
  life: () => import('./life/block.js'),
  motion: () => import('./motion/block.js'),
  flock: () => import('./flock/block.js'),
  idle: () => import('./idle/block.js'),
  object: () => import('./object/block.js'),
  agent: () => import('./agent/block.js'),
  ambient: () => import('./ambient/block.js'),
};
