export { animate, type AnimateOptions } from './animate.js';
export { drive, type PoseSource } from './drive.js';
export { instancedModel, type InstancedModel } from './instanced-model.js';
export type { Loaded } from './loaded.js';
export { modelOf } from './model-of.js';
