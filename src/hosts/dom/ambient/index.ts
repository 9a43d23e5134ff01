export { ambient, type PageAmbientOptions } from './ambient.js';
export { wind } from './wind.js';
export type { WindOptions } from '../../../core/space/wind-options.js';
export type { HaloOptions } from './halo.js';
export type { AmbientTarget } from './follow.js';
export type { PageAmbient } from './group.js';
