import { AstirError } from '../../src/core/error.js';

function ours(error: unknown) {
  if (error instanceof AstirError) return error;
  throw error;
}

/** The AstirError that an action throws. Any other outcome fails the test. */
export function errorOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return ours(error);
  }
  throw new Error('expected an AstirError, but nothing was thrown');
}

export function rejectionOf(promise: Promise<unknown>) {
  return promise.then(() => Promise.reject(new Error('expected an AstirError')), ours);
}
