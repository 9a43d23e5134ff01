import { AstirError } from '../error.js';
import type { InputHandler } from './system.js';

/** For an input that changes all the copies of an actor at once. `what` is for the message. */
export function wholeActor(what: string, handler: InputHandler): InputHandler {
  return (value, index) => {
    if (index === undefined) return handler(value);
    throw new AstirError('unsupported', `${what} is set for a whole actor, not for one copy`);
  };
}
