export { createIdle, type Idle } from './idle.js';
export type * from './types.js';
