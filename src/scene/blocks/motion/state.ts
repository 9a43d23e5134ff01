import type { Point } from '../../../core/options/schema.js';
import type { AnimatorState } from '../../../motion/animator.js';
import type { SaveHeader } from '../../../motion/save/refit.js';
import type { Orders } from './inputs.js';

export interface MotionState extends SaveHeader {
  readonly copies: readonly (readonly [AnimatorState, Orders])[];
  readonly pointer: Point | null;
}
