export type { FigureSource, InstancedOptions, Stroke } from '../../../core/stroke.js';
export { instanced, type InstancedFlock } from './instanced.js';
