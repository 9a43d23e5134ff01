/** All that reads and draws sheets. It is loaded on demand, as a pet that has a player needs none of it. */
export { loadArtwork } from './artwork.js';
export { drawInside } from './sheet-adapter.js';
