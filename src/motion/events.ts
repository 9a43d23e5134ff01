import type { SystemEvent } from '../core/sim/system.js';

/** `start` and `end` name a move; `mark`, one of the `events` in a clip. */
export interface MotionEvent extends SystemEvent {
  readonly type: 'start' | 'end' | 'mark';
}
