export type { FigureSource, InstancedOptions, Stroke } from '../../../core/draw/stroke.js';
export { instanced, type InstancedFlock } from './instanced.js';
