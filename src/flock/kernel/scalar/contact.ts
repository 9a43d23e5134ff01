import { Edge, Plan, Solid } from '../layout.js';
import { Contact } from '../shared/contact.js';
import { Leg } from '../shared/leg.js';
import { hasEdge } from '../shared/space.js';
import { Sweep } from '../shared/sweep.js';
import type { Body } from './body.js';

/** Hands the body to `Contact` when it walks, or a solid could matter to it. */
export class Settler {
  readonly #body: Body;
  readonly #contact: Contact;

  constructor(body: Body) {
    this.#body = body;
    this.#contact = new Contact(new Sweep(new Leg(body.solids)));
  }

  /** After a step from `record`. */
  settle(record: number): void {
    const { heap, solids } = this.#body;
    const { floats, ints } = heap;
    let concerned = ints[Plan.Ground] !== 0;
    if (!concerned && !ints[Plan.SolidCount]) return;
    for (let number = 0; number < ints[Plan.SolidCount] && !concerned; number++) {
      const solid = ints[Plan.Solids] + number * Solid.Words;
      concerned = solids.isNear(solid, floats[record], floats[record + 1], floats[record + 2]);
    }
    this.#load();
    if (!concerned && !(hasEdge(heap, Edge.Wrap) && this.#contact.reachedSeam(record))) return;
    this.#contact.settle(record);
    this.#store();
  }

  place(): void {
    this.#load();
    this.#contact.place();
    this.#store();
  }

  #load(): void {
    const { position, velocity } = this.#body;
    this.#contact.load(position.x, position.y, position.z, velocity.x, velocity.y, velocity.z);
  }

  #store(): void {
    const { x, y, z, vx, vy, vz } = this.#contact;
    this.#body.position.set(x, y, z);
    this.#body.velocity.set(vx, vy, vz);
  }
}
