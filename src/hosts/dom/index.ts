export * from './ambient/index.js';
export { getIntensity, setIntensity, type CalmOptions } from './calm.js';
export * from './idle/index.js';
