import { clamp } from '../../../core/maths.js';
import type { Heap } from '../heap.js';
import { Edge, Plan, Solid } from '../layout.js';
import type { Body } from './body.js';
import type { Solids } from './solids.js';

/** The last word on where a boid ends a step: on the ground if it walks, and inside no solid. */
export class Contact {
  #x = 0;
  #y = 0;
  #z = 0;
  #vx = 0;
  #vy = 0;
  #vz = 0;
  readonly #body: Body;
  readonly #heap: Heap;
  readonly #solids: Solids;

  constructor(body: Body) {
    this.#body = body;
    this.#heap = body.heap;
    this.#solids = body.solids;
  }

  /** After a step. */
  settle(): void {
    const { ints } = this.#heap;
    const { x, y, z } = this.#body.position;
    let concerned = ints[Plan.Ground] !== 0;
    for (let number = 0; number < ints[Plan.SolidCount] && !concerned; number++) {
      concerned = this.#solids.isNear(ints[Plan.Solids] + number * Solid.Words, x, y, z);
    }
    if (concerned) this.place(true);
  }

  /** Brings the boid within a wrapping box, down to the ground and out of solids. */
  place(hasMoved: boolean): void {
    const { ints } = this.#heap;
    const { position, velocity } = this.#body;
    this.#vx = velocity.x;
    this.#vy = velocity.y;
    this.#vz = velocity.z;
    this.#moveTo(position.x, position.y, position.z);
    for (let number = 0; hasMoved && number < ints[Plan.SolidCount]; number++) {
      const solid = ints[Plan.Solids] + number * Solid.Words;
      if (this.#solids.isNear(solid, this.#x, this.#y, this.#z)) this.#sweep(solid);
    }
    this.#leaveSolids();
    position.set(this.#x, this.#y, this.#z);
    velocity.set(this.#vx, this.#vy, this.#vz);
  }

  #wrapped(value: number, axis: number): number {
    const { floats, ints } = this.#heap;
    const low = floats[Plan.Low + axis];
    const high = floats[Plan.High + axis];
    if (ints[Plan.Edge] !== (Edge.Wrap as number) || (value >= low && value <= high)) return value;
    const laps = Math.floor((value - low) * floats[Plan.Frequency + axis]);
    return clamp(value - laps * (high - low), low, high);
  }

  #moveTo(x: number, y: number, z: number): void {
    const { floats, ints } = this.#heap;
    const solids = this.#solids;
    const ground = ints[Plan.Ground];
    this.#x = this.#wrapped(x, 0);
    this.#y = this.#wrapped(y, 1);
    this.#z = this.#wrapped(z, 2);
    if (!ground) return;
    const across = this.#x - floats[ground + Solid.At];
    this.#y = solids.terrainHeight(ground, across, this.#z - floats[ground + Solid.At + 2]);
    this.#vy = -(this.#vx * solids.x + this.#vz * solids.z) / solids.y;
  }

  /** The gap to leave, which must outlast rounding to 32 bits. */
  #skin(): number {
    const remoteness = Math.abs(this.#x) + Math.abs(this.#y) + Math.abs(this.#z);
    return this.#heap.floats[Plan.Clearance] * 0.01 + remoteness * 0.000001;
  }

  #outwardSpeed(): number {
    return this.#vx * this.#solids.x + this.#vy * this.#solids.y + this.#vz * this.#solids.z;
  }

  #bounce(): void {
    const solids = this.#solids;
    solids.setNormal(solids.x, solids.y * this.#heap.floats[Plan.Free + 1], solids.z);
    const inward = 2 * Math.min(0, this.#outwardSpeed());
    this.#vx -= solids.x * inward;
    this.#vy -= solids.y * inward;
    this.#vz -= solids.z * inward;
  }

  /** Stops a boid that passed into or through a solid during the step where it first met it. */
  #sweep(solid: number): void {
    const speed = Math.sqrt(this.#vx * this.#vx + this.#vy * this.#vy + this.#vz * this.#vz);
    const gap = this.#skin();
    let back = this.#heap.floats[Plan.Seconds];
    for (let tries = 0; tries < 24 && back > 0 && speed > 0; tries++) {
      const x = this.#x - this.#vx * back;
      const y = this.#y - this.#vy * back;
      const z = this.#z - this.#vz * back;
      const distance = this.#solids.distanceTo(solid, x, y, z);
      if (distance < 0) return;
      if (distance < gap && this.#outwardSpeed() < 0) {
        this.#bounce();
        this.#moveTo(x, y, z);
        return;
      }
      back -= Math.max(distance - gap / 2, gap / 2) / speed;
    }
  }

  /** How far the boid must move to be clear of the first solid that it is in; 0 if it is in none. */
  #depthInside(): number {
    const { ints } = this.#heap;
    const gap = this.#skin();
    for (let number = 0; number < ints[Plan.SolidCount]; number++) {
      const solid = ints[Plan.Solids] + number * Solid.Words;
      if (!this.#solids.isNear(solid, this.#x, this.#y, this.#z)) continue;
      const distance = this.#solids.distanceTo(solid, this.#x, this.#y, this.#z);
      if (distance < gap / 4) return gap - distance;
    }
    return 0;
  }

  #leaveSolids(): void {
    for (let tries = 0; tries < 8; tries++) {
      const depth = this.#depthInside();
      if (depth === 0) return;
      this.#bounce();
      const { x, y, z } = this.#solids;
      this.#moveTo(this.#x + x * depth, this.#y + y * depth, this.#z + z * depth);
    }
    if (this.#depthInside() > 0) this.#searchOutward(this.#x, this.#y, this.#z);
  }

  /** Where solids overlap, each may push a boid into the next: search outward along the axes. */
  #searchOutward(x: number, y: number, z: number): void {
    let distance = this.#skin();
    for (let tries = 0; tries < 600; tries++, distance *= 1.05) {
      const axis = (tries >> 1) % 3;
      const shift = (tries & 1 ? -distance : distance) * this.#heap.floats[Plan.Aim + axis];
      this.#moveTo(axis ? x : x + shift, axis === 1 ? y + shift : y, axis === 2 ? z + shift : z);
      if (this.#depthInside() === 0) return;
    }
    this.#moveTo(x, y, z);
  }
}
