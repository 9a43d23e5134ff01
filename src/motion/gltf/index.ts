export { readGltf, type GltfOptions } from './read-gltf.js';
