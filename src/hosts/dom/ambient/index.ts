export { ambient, type PageAmbientOptions } from './ambient.js';
export type { AmbientTarget } from './follow.js';
export type { PageAmbient } from './group.js';
