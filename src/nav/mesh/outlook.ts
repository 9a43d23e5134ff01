/**
 * What can be walked to in a straight line from one place on a mesh, by triangular expansion
 * (Bungiu and others, 2014): a cone of directions narrows at each edge that it passes through.
 */
import type { Footing, Polygons } from './polygons.js';
import type { Visits } from './visits.js';

/** Radians. Whatever only a thinner cone would show is also seen from the corner that it grazes. */
const THINNEST = 1e-12;

/** A polygon, and unit vectors along the first and last directions in which it is seen. */
type Cone = readonly [
  polygon: number,
  firstX: number,
  firstZ: number,
  lastX: number,
  lastZ: number,
];

/** Whether a place in the polygon is in view. */
type InView = (x: number, z: number) => boolean;

/** Calls `see` for each polygon in view, once for each gap through which it shows. */
export function lookFrom(
  mesh: Polygons,
  { polygon: home, position: [x, , z] }: Footing,
  visits: Visits,
  see: (polygon: number, inView: InView) => void,
): void {
  const { firstEdge, neighbour, touch } = mesh;
  const cones: Cone[] = [];
  const coneThrough = (edge: number): Cone | undefined => {
    if (neighbour[edge] < 0 || mesh.depthOf(edge, x, z) <= touch) return undefined;
    const [ax, az] = [mesh.x[edge] - x, mesh.z[edge] - z];
    const [bx, bz] = [mesh.x[mesh.next[edge]] - x, mesh.z[mesh.next[edge]] - z];
    const [a, b] = [Math.sqrt(ax * ax + az * az), Math.sqrt(bx * bx + bz * bz)];
    return [neighbour[edge], ax / a, az / a, bx / b, bz / b];
  };

  // All of each polygon that the place touches is in view.
  visits.start(home);
  for (let next = 0; next < visits.count; next++) {
    const polygon = visits.polygons[next];
    see(polygon, () => true);
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      const cone = coneThrough(edge);
      if (cone) cones.push(cone);
      else if (neighbour[edge] >= 0 && mesh.isBeside(edge, x, z, 2 * touch))
        visits.add(neighbour[edge]);
    }
  }

  for (let cone = cones.pop(); cone; cone = cones.pop()) {
    const [polygon, firstX, firstZ, lastX, lastZ] = cone;
    see(
      polygon,
      (atX, atZ) =>
        firstX * (atZ - z) - firstZ * (atX - x) >= -touch / 16 &&
        (atX - x) * lastZ - (atZ - z) * lastX >= -touch / 16,
    );
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      const gap = coneThrough(edge);
      if (!gap) continue;
      const first = firstX * gap[2] - firstZ * gap[1] > 0 ? gap : cone;
      const last = gap[3] * lastZ - gap[4] * lastX > 0 ? gap : cone;
      if (first[1] * last[4] - first[2] * last[3] > THINNEST)
        cones.push([gap[0], first[1], first[2], last[3], last[4]]);
    }
  }
}
