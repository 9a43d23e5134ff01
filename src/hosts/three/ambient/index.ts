export { ambient, type MeshAmbient, type MeshAmbientOptions } from './ambient.js';
