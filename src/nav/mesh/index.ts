export { createNavMesh, type NavMesh } from './mesh.js';
export type { Point3 } from './surface.js';
export type { NavMeshOptions } from './options.js';
