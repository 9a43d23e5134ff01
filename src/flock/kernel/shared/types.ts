/**
 * The files in this folder are compiled twice: into the SIMD kernel, and as part of its twin. They
 * work on one boid at a time in 64 bits, and keep to what both AssemblyScript and TypeScript take.
 * The kernel's build drops `import type`, and finds these names among its own globals.
 *
 * The kernel has no allocator. It lays each class over a thread's working space and calls no
 * constructor, so a method must not count on a field's first value.
 */

export type i32 = number;
export type f64 = number;

/** Reads the words that `layout.ts` names. */
export interface Words {
  int(word: i32): i32;
  float(word: i32): f64;
}
