export type { FigureSource, InstancedOptions, Stroke } from '../../../core/draw/stroke.js';
export type { FlockClips } from './cues.js';
export type { FlockModel, FlockModelOptions } from './flock-model.js';
export { instanced, type InstancedFlock } from './instanced.js';
