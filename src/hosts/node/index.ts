export { diskFiles } from './read.js';
