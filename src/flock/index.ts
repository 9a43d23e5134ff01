export type { BoidExplanation, ForceName } from './explain.js';
export { createFlock, type Flock, type FlockEvent } from './flock.js';
export { createHabitat, type Habitat, type HabitatEvent, type HabitatOptions } from './habitat.js';
export type { CatchEvent } from './hunt.js';
export type { RestEvent } from './rest/roost.js';
export type { RestExplanation } from './rest/show.js';
export type * from './options.js';
