import type { Footing } from './polygons.js';

/** One direction of a link, between two places on the mesh. */
export interface Leap {
  readonly name: string;
  readonly from: Footing;
  readonly to: Footing;
}
