export { loadSpriteSheet, readSpriteSheet } from './read.js';
export { createGridSheet, type GridLayout } from './grid.js';
export type { SheetOptions } from './options.js';
export type { SheetFrame, SpriteClip, SpriteSheet } from './sheet.js';
