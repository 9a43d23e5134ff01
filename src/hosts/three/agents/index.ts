export type { AgentBinding } from '../../agents/binding.js';
export { bindAgents, type ModelBinding, type ModelBindingOptions } from './bind-agents.js';
