export type { AgentBinding } from '../agents/binding.js';
export type { SpriteBindingOptions } from '../agents/sprite-puppet.js';
export { bindAgents } from './bind-agents.js';
