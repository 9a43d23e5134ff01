import { Thread } from './memory';
import { boidCount, homeOf, stepSlots } from './step';

export { sort } from './grid';

/** `scratch` is the first word of this thread's working space. */
export function step(scratch: usize): void {
  Thread.scratch = scratch << 2;
  stepSlots(0, boidCount(), homeOf(0));
}
