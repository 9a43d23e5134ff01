export type { BoidExplanation, ForceName } from './explain.js';
export { createFlock, type Flock } from './flock.js';
export { createHabitat, type Habitat, type HabitatEvent, type HabitatOptions } from './habitat.js';
export type { CatchEvent } from './hunt.js';
export type * from './options.js';
