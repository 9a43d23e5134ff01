export type { FigureSource, InstancedOptions, Stroke } from '../../core/draw/stroke.js';
export { instanced } from './instanced.js';
export type { AgentBinding } from '../agents/binding.js';
export type { SpriteBindingOptions } from '../agents/sprite-puppet.js';
export { bindAgents } from './bind-agents.js';
export { ambientMesh, type AmbientMesh, type AmbientMeshOptions } from './ambient/mesh.js';
export { ambient, type PixiAmbientOptions } from './ambient/objects.js';
