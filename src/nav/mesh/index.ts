export { createNavMesh, type MeshPath, type NavMesh } from './mesh.js';
export type { Point3 } from './geometry.js';
export type { DoorOptions, DoorState, LinkOptions, MeshSizes, NavMeshOptions } from './options.js';
