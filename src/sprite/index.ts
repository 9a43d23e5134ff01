export { loadSpriteSheet, readSpriteSheet } from './atlas.js';
export { createGridSheet, type GridLayout } from './grid.js';
export type { SheetOptions } from './options.js';
export type { SheetFrame, SpriteClip, SpriteSheet } from './sheet.js';
