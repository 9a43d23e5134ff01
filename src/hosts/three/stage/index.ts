export { threeSolids } from './solids.js';
