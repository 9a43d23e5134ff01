import type { Point, Range } from '../../core/options/schema.js';
import type { Corners } from '../../core/space/place.js';
import type { Triangles } from '../../core/space/triangle-tree.js';
import type { MeshObject } from '../mesh.js';

/** Somewhere to land. Give one shape. A perch is not solid unless it is an obstacle too. */
export interface Perch {
  /** Room for one. */
  readonly point?: Point | undefined;
  /** Such as a wire or a ridge. */
  readonly line?: readonly Point[] | undefined;
  /** Its top. */
  readonly box?: Corners | undefined;
  /** Anywhere within a flat outline. */
  readonly polygon?: readonly Point[] | undefined;
  /** 3D. Its faces that look up, to a slope of 50°. */
  readonly mesh?: Triangles | MeshObject | undefined;
  /** The same, of the flock's `level`; of a grid, the tops of its walls. */
  readonly level?: true | undefined;
  /** What events and `why` call it. Default: its place in the list, such as `perches.0`. */
  readonly name?: string | undefined;
}

export interface RestOptions {
  /** How long a rest lasts, if nothing startles the boid. Default 10 to 40. */
  readonly seconds?: number | Range | undefined;
  /** Seconds on the move before it looks to rest again. Default 8 to 24. */
  readonly after?: number | Range | undefined;
  /** World units between places on a perch. Default: half the sight radius. */
  readonly spacing?: number | undefined;
  /** World units from a perch up to the boid's origin. Default: a tenth of its look's size. */
  readonly lift?: number | undefined;
  /** World units within which a startled boid alarms others; 0 for none. Default 1.5 sight radii. */
  readonly alarm?: number | undefined;
}
