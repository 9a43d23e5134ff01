import type { Block } from '../block.js';

/**
 * The built-in blocks, each loaded only if a scene uses it. An actor's systems are built, stepped
 * and arranged in this order: a model gives idle its clips, an agent can overrule idle, and ambient
 * motion goes on top of whatever moved the figure.
 */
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
