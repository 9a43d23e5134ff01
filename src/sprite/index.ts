export { readSpriteSheet } from './read.js';
export { loadSpriteSheet, type LoadOptions } from './load.js';
export type { SpriteSource } from './source.js';
export type { Picture, PicturePlatform } from './composer.js';
export { createGridSheet, type GridLayout } from './grid.js';
export type { SheetOptions } from './options.js';
export type { SheetFrame, SpriteClip, SpriteSheet } from './sheet.js';
