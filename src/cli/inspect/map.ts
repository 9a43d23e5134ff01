import type { Inspector } from './inspector.js';

export const inspect: Inspector = () => undefined;
