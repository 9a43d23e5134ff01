export { pet } from './pet.js';
export type * from './types.js';
