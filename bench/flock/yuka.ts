import * as YUKA from 'yuka';
import type { Flock } from '../../src/flock/index.js';

/** The speed scene's numbers. */
export const RADIUS = 1;
export const SPEED = [2, 4] as const;
export const ACCELERATION = 12;

/** Yuka's own query tests every cell. This goes straight to those that the radius touches. */
class DirectGrid extends YUKA.CellSpacePartitioning {
  override query(at: YUKA.Vector3, radius: number, result: YUKA.GameEntity[]): YUKA.GameEntity[] {
    const { cellsX: cells, width } = this;
    const cellOf = (value: number): number =>
      Math.max(0, Math.min(cells - 1, Math.floor((value / width + 0.5) * cells)));
    result.length = 0;
    for (let x = cellOf(at.x - radius); x <= cellOf(at.x + radius); x++) {
      for (let y = cellOf(at.y - radius); y <= cellOf(at.y + radius); y++) {
        for (let z = cellOf(at.z - radius); z <= cellOf(at.z + radius); z++) {
          for (const entity of this.cells[(x * cells + y) * cells + z].entries) result.push(entity);
        }
      }
    }
    return result;
  }
}

/**
 * A function that steps Yuka's copy of a flock. Yuka gets the lighter job: the three rules, with no
 * angle of sight, no walls and no least speed.
 */
export function yukaCopy(flock: Flock, side: number, cells: number, direct: boolean): () => void {
  const Grid = direct ? DirectGrid : YUKA.CellSpacePartitioning;
  const manager = new YUKA.EntityManager();
  manager.spatialIndex = new Grid(side, side, side, cells, cells, cells);
  const rules = [
    new YUKA.SeparationBehavior(),
    new YUKA.AlignmentBehavior(),
    new YUKA.CohesionBehavior(),
  ];
  for (const { x, y, z, vx, vy, vz } of [...flock.ids()].flatMap((id) => flock.boid(id) ?? [])) {
    const vehicle = new YUKA.Vehicle();
    vehicle.position.set(x, y, z);
    vehicle.velocity.set(vx, vy, vz);
    vehicle.maxSpeed = SPEED[1];
    vehicle.maxForce = ACCELERATION;
    vehicle.updateNeighborhood = true;
    vehicle.neighborhoodRadius = RADIUS;
    for (const rule of rules) vehicle.steering.add(rule);
    manager.add(vehicle);
  }
  // The first update only fills the grid.
  manager.update(1e-9);
  return () => void manager.update(1 / 60);
}
