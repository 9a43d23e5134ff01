export { idle } from './idle.js';
export { sprite } from './sprite.js';
export type * from './types.js';
