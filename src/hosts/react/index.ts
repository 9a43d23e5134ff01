'use client';

export { useAmbient } from './use-ambient.js';
export type { Attached } from './use-attached.js';
export { useIdle, useSprite } from './use-idle.js';
export { usePet } from './use-pet.js';
export { useScene } from './use-scene.js';
