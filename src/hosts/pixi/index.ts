export type { FigureSource, InstancedOptions, Stroke } from '../../core/draw/stroke.js';
export { instanced } from './instanced.js';
