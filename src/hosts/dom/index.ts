export * from './ambient/index.js';
export * from './idle/index.js';
