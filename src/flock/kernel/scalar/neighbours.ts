import { mix } from '../../../core/math/hash.js';
import { Edge, JITTER, MAX_NEAREST, Plan, Request, Sight } from '../layout.js';
import { across, type Body } from './body.js';
import { dot } from './vector.js';

const f = Math.fround;
/** For each boid in reach: its offset, the square of its distance, and how far ahead it is. */
const STRIDE = 5;

/** Separation, alignment and cohesion for one boid, which counts itself among its neighbours. */
export class Neighbours {
  /** The first word of each boid in reach. */
  records: Int32Array = new Int32Array(64);
  count = 0;
  #offsets = new Float32Array(64 * STRIDE);
  readonly #closest = new Float32Array(MAX_NEAREST + 1);
  readonly #radii = new Float32Array(3);
  readonly #body: Body;

  constructor(body: Body) {
    this.#body = body;
  }

  flockTogether(): void {
    this.#gather();
    for (let rule = 0; rule < 3; rule++) this.#chooseRadius(rule);
    this.#separate();
    this.#align();
    this.#cohere();
  }

  /** Whether one rule sees the boid at this place in `records`. */
  sees(rule: Request, place: number): boolean {
    const squared = this.#offsets[place * STRIDE + 3];
    const cone = this.#body.heap.floats[Plan.Sights + rule * Sight.Words + Sight.Cone];
    return squared <= this.#radii[rule] && this.#offsets[place * STRIDE + 4] >= f(cone * squared);
  }

  #gather(): void {
    const { heap, runs, position, heading } = this.#body;
    const { floats, ints } = heap;
    const { x, y, z } = position;
    const wraps = ints[Plan.Edge] === (Edge.Wrap as number);
    const reach = floats[Plan.ReachSquared];
    let count = 0;
    runs.find(Plan.Grid, position);
    for (let run = 0; run < runs.end; run += 2) {
      const last = runs.bounds[run + 1];
      this.#makeRoom(count + ((last - runs.bounds[run]) >> 3));
      const offsets = this.#offsets;
      for (let record = runs.bounds[run]; record < last; record += 8) {
        let dx = f(floats[record] - x);
        let dy = f(floats[record + 1] - y);
        let dz = f(floats[record + 2] - z);
        if (wraps) {
          dx = across(floats, dx, 0);
          dy = across(floats, dy, 1);
          dz = across(floats, dz, 2);
        }
        const squared = dot(dx, dy, dz, dx, dy, dz);
        if (squared > reach) continue;
        const ahead = dot(dx, dy, dz, heading.x, heading.y, heading.z);
        const at = count * STRIDE;
        offsets[at] = dx;
        offsets[at + 1] = dy;
        offsets[at + 2] = dz;
        offsets[at + 3] = squared;
        offsets[at + 4] = ahead * Math.abs(ahead);
        this.records[count++] = record;
      }
    }
    this.count = count;
  }

  #makeRoom(count: number): void {
    if (count <= this.records.length) return;
    const [records, offsets] = [this.records, this.#offsets];
    (this.records = new Int32Array(count * 2)).set(records);
    (this.#offsets = new Float32Array(count * 2 * STRIDE)).set(offsets);
  }

  /** Sets a rule's radius: as given, or drawn in to the k-th nearest neighbour. */
  #chooseRadius(rule: Request): void {
    const { floats, ints } = this.#body.heap;
    const nearest = ints[Plan.Nearest];
    this.#radii[rule] = floats[Plan.Sights + rule * Sight.Words + Sight.RadiusSquared];
    if (!nearest) return;
    const closest = this.#closest.fill(this.#radii[rule]);
    for (let place = 0; place < this.count; place++) {
      const squared = this.#offsets[place * STRIDE + 3];
      if (squared >= closest[nearest] || !this.sees(rule, place)) continue;
      let rank = nearest;
      for (; rank > 0 && closest[rank - 1] > squared; rank--) closest[rank] = closest[rank - 1];
      closest[rank] = squared;
    }
    this.#radii[rule] = closest[nearest];
  }

  #gainOf(rule: Request): number {
    return this.#body.heap.floats[Plan.Sights + rule * Sight.Words + Sight.Gain];
  }

  /** Sums three floats of each boid that a rule sees into its request, and counts those boids. */
  #sum(rule: Request): number {
    const { heap, requests } = this.#body;
    const softening = heap.floats[Plan.Softening];
    const source = rule === Request.Alignment ? heap.floats : this.#offsets;
    let x = 0;
    let y = 0;
    let z = 0;
    let seen = 0;
    for (let place = 0; place < this.count; place++) {
      if (!this.sees(rule, place)) continue;
      const at = rule === Request.Alignment ? this.records[place] + 4 : place * STRIDE;
      const by = rule === Request.Separation ? -f(1 / f(source[at + 3] + softening)) : 1;
      x = f(x + f(source[at] * by));
      y = f(y + f(source[at + 1] * by));
      z = f(z + f(source[at + 2] * by));
      seen++;
    }
    requests[rule].set(x, y, z);
    return seen;
  }

  #separate(): void {
    const { requests, spares, id } = this.#body;
    const gain = this.#gainOf(Request.Separation);
    const parts = this.#sum(Request.Separation) > 1 && gain > 0;
    const jitter = spares[0].noise(mix(id));
    requests[Request.Separation].scale(gain).addScaled(jitter, parts ? JITTER : 0);
  }

  #align(): void {
    const { requests, velocity } = this.#body;
    const seen = this.#sum(Request.Alignment);
    const gain = f(this.#gainOf(Request.Alignment) / Math.max(seen - 1, 1));
    requests[Request.Alignment].addScaled(velocity, -seen).scale(gain);
  }

  #cohere(): void {
    const seen = this.#sum(Request.Cohesion);
    const gain = f(this.#gainOf(Request.Cohesion) / Math.max(seen - 1, 1));
    this.#body.requests[Request.Cohesion].scale(gain);
  }
}
