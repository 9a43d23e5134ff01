export { AstirError } from './core/error.js';
