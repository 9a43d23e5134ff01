/** The objects of `shared/`, laid over this thread's working space. */
import { Contact } from '../shared/contact';
import { Feeler } from '../shared/feeler';
import { Flow } from '../shared/flow';
import { Leg } from '../shared/leg';
import { Solids } from '../shared/solids';
import { Sweep } from '../shared/sweep';
import { Scratch, Thread } from './memory';

const OBJECT_BYTES: usize = 168;

function objectAt<T>(place: usize): T {
  if (offsetof<T>() > OBJECT_BYTES) ERROR('A shared class has outgrown its place');
  return changetype<T>(Thread.scratch + Scratch.Objects + place * OBJECT_BYTES);
}

export class Scalar {
  @inline static get contact(): Contact {
    return objectAt<Contact>(0);
  }

  @inline static get feeler(): Feeler {
    return objectAt<Feeler>(1);
  }

  @inline static get flow(): Flow {
    return objectAt<Flow>(5);
  }
}

/** Does the work of their constructors. `Words` has no fields, so a `heap` needs no value. */
export function linkScalars(): void {
  const solids = objectAt<Solids>(2);
  const leg = objectAt<Leg>(3);
  const sweep = objectAt<Sweep>(4);
  leg.solids = solids;
  sweep.leg = leg;
  Scalar.contact.solids = solids;
  Scalar.contact.sweep = sweep;
  Scalar.feeler.solids = solids;
}
