export { createWind, type Wind, type WindSetup } from '../core/space/wind.js';
export type { WindOptions } from '../core/space/wind-options.js';
export type { Ambient, AmbientEvent } from './ambient.js';
export { createAmbient } from './create.js';
export type { WaveName } from './elements.js';
export type { AmbientExplanation } from './explain.js';
export type {
  AmbientElement,
  AmbientLayers,
  AmbientOptions,
  BendAnchor,
  BendOptions,
  BreatheOptions,
  DriftOptions,
  ParallaxOptions,
  RareEffect,
  RareOptions,
  RhythmOptions,
  SwayOptions,
} from './options.js';
export { AMBIENT_GLSL, AMBIENT_WGSL } from './shaders.js';
