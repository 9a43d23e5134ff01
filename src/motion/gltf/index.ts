export { readGltf, type GltfOptions } from './read-gltf.js';
export { readGltfLevel, type GltfLevel } from './read-level.js';
