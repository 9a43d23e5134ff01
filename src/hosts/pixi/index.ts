export type { FigureSource, InstancedOptions, Stroke } from '../../core/stroke.js';
export { instanced } from './instanced.js';
