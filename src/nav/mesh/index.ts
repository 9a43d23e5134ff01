export { createNavMesh, type NavMesh } from './mesh.js';
export type { Point3 } from './geometry.js';
export type { NavMeshOptions } from './options.js';
