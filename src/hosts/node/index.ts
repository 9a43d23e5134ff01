export { loadScene } from './load-scene.js';
export { diskFiles } from './read.js';
