import type { Heap } from '../heap.js';
import { Boid, Plan, Request } from '../layout.js';
import { Feeler } from '../shared/feeler.js';
import { Flow } from '../shared/flow.js';
import { Solids } from '../shared/solids.js';
import { Runs } from './grid.js';
import { Vector } from './vector.js';

const f = Math.fround;

/** The shortest way along one axis of a box that wraps. */
export function across(floats: Float32Array, offset: number, axis: number): number {
  const laps = Math.floor(f(f(offset * floats[Plan.Frequency + axis]) + 0.5));
  return f(offset - f(laps * floats[Plan.Period + axis]));
}

/** The boid being steered, and room for the sums: one lane of the kernel's `Group`. */
export class Body {
  readonly heap: Heap;
  readonly runs: Runs;
  readonly solids: Solids;
  readonly feeler: Feeler;
  readonly flow: Flow;
  readonly position: Vector = new Vector();
  readonly velocity: Vector = new Vector();
  readonly heading: Vector = new Vector();
  /** For any one calculation to use. */
  readonly spares: readonly Vector[] = [new Vector(), new Vector(), new Vector()];
  readonly requests: readonly Vector[] = Array.from({ length: Request.Count }, () => new Vector());
  speed = 0;
  bank = 0;
  index = 0;
  id = 0;

  constructor(heap: Heap) {
    this.heap = heap;
    this.flow = new Flow(heap);
    this.runs = new Runs(heap);
    this.solids = new Solids(heap);
    this.feeler = new Feeler(this.solids);
  }

  load(record: number): void {
    const { floats, ints } = this.heap;
    this.position.read(floats, record + Boid.Position);
    this.velocity.read(floats, record + Boid.Velocity).stretch(floats, Plan.Free);
    this.speed = this.heading.copy(this.velocity).normalise();
    this.bank = floats[record + Boid.Bank];
    this.index = ints[record + Boid.Index];
    this.id = ints[ints[Plan.Ids] + this.index];
  }

  /** Adding zero turns −0 into 0, so that the sign of a zero never reaches the state. */
  store(record: number): void {
    const { heap, position, velocity } = this;
    heap.setVector(record + Boid.Position, position.x + 0, position.y + 0, position.z + 0);
    heap.setVector(record + Boid.Velocity, velocity.x + 0, velocity.y + 0, velocity.z + 0);
    heap.floats[record + Boid.Bank] = this.bank + 0;
    heap.ints[record + Boid.Index] = this.index;
  }

  /** Asks to turn the boid's velocity into `wanted`, which this uses up. */
  steerToward(request: Request, wanted: Vector, weight: number): void {
    const gain = f(weight * this.heap.floats[Plan.Response]);
    this.requests[request].addScaled(wanted.subtract(this.velocity), gain);
  }
}
