export { idle } from './idle.js';
export type { PlayerAdapter, PlayerFrame, ShownClip } from './adapter.js';
export type * from './types.js';
