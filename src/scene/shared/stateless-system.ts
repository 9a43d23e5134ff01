import { Simulation } from '../../core/sim/simulation.js';

/** A system with no state of its own: all that it shows is kept by the shared world. */
export abstract class StatelessSystem extends Simulation<null> {
  protected update(): void {}

  protected capture(): null {
    return null;
  }

  protected apply(): void {}
}
