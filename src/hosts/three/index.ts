export * from './agents/index.js';
export * from './ambient/index.js';
export * from './flock/index.js';
export * from './motion/index.js';
export * from './stage/index.js';
export { trianglesOf } from './triangles-of.js';
