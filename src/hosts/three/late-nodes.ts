import type * as Nodes from './nodes.js';

export type NodeShaders = typeof Nodes;

/** Loads the TSL shaders when a WebGPURenderer is first seen, so that other pages never load `three/tsl`. */
export function lateNodes(
  apply: (nodes: NodeShaders) => void,
): (renderer: object) => Promise<void> {
  let loading: Promise<void> | undefined;
  const none = Promise.resolve();
  return (renderer) =>
    'isWebGPURenderer' in renderer ? (loading ??= import('./nodes.js').then(apply)) : none;
}
