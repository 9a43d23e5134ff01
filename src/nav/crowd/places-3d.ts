import type { Columns } from './bodies.js';

/** A crowd's columns as users of a mesh read them: x, y and z for each id. */
export class Places3d {
  positions: Float64Array = new Float64Array(0);
  previous: Float64Array = new Float64Array(0);
  velocities: Float64Array = new Float64Array(0);

  /** Copies the ids from `first` up to `end`, or all of them if the columns have another size. */
  update(columns: Columns, stepsPerSecond: number, first: number, end: number): void {
    const { position, previous, velocity, height, previousHeight } = columns;
    if (this.positions.length !== 3 * height.length) {
      this.positions = new Float64Array(3 * height.length);
      this.previous = new Float64Array(3 * height.length);
      this.velocities = new Float64Array(3 * height.length);
      return this.update(columns, stepsPerSecond, 0, height.length);
    }
    const copy = (to: Float64Array, id: number, plan: Float64Array, y: number): void => {
      to[3 * id] = plan[2 * id];
      to[3 * id + 1] = y;
      to[3 * id + 2] = plan[2 * id + 1];
    };
    for (let id = first; id < end; id++) {
      copy(this.positions, id, position, height[id]);
      copy(this.previous, id, previous, previousHeight[id]);
      copy(this.velocities, id, velocity, (height[id] - previousHeight[id]) * stepsPerSecond);
    }
  }
}
