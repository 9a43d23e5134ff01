import {
  loadKernel,
  WASM_PAGE_BYTES,
  type KernelChoice,
  type KernelName,
} from '../../core/kernel.js';
import { allocate, lengthened } from '../memory.js';
import { planesOf, type Rule } from '../rule.js';
import { IS_CONWAY, LAST_DYING, PLANES, TERM_COUNT, TERMS } from './layout.js';
import { binary } from './life.wasm.js';
import { PlainRoutines } from './scalar/life.js';
import type { Routines } from './routines.js';

/** The coefficients that `TERMS` describes, from the rule's truth table by the Möbius transform. */
function termsOf({ birth, survival }: Rule): number[] {
  const terms = Array.from({ length: TERM_COUNT }, (_, inputs) => {
    const count = inputs >> 1;
    return (inputs & 1 ? (survival << 1) >> count : birth >> count) & 1;
  });
  for (let input = 1; input < TERM_COUNT; input <<= 1) {
    for (let term = 0; term < TERM_COUNT; term++) {
      if (term & input) terms[term] ^= terms[term ^ input];
    }
  }
  return terms;
}

/** Browsers allow only about a hundred of these at once. Past that, `auto` takes the scalar one. */
function createMemory(choice: KernelChoice): WebAssembly.Memory | undefined {
  try {
    return allocate(() => new WebAssembly.Memory({ initial: 1 }));
  } catch (error) {
    if (choice === 'auto') return undefined;
    throw error;
  }
}

/** The routines for one rule, with the memory in which they work. */
export class Kernel {
  readonly name: KernelName;
  readonly planes: number;
  readonly routines: Routines;
  /** Two views of the memory, replaced when it grows. */
  words: Int32Array;
  flags: Uint8Array;
  readonly #memory: WebAssembly.Memory | undefined;

  constructor(rule: Rule, choice: KernelChoice) {
    const module = loadKernel(binary, choice);
    const memory = module && createMemory(choice);
    this.#memory = memory;
    this.name = memory ? 'simd' : 'plain';
    this.planes = planesOf(rule.states);
    this.words = new Int32Array(memory?.buffer ?? new ArrayBuffer(WASM_PAGE_BYTES));
    this.flags = new Uint8Array(this.words.buffer);
    this.routines = memory
      ? (new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Routines)
      : new PlainRoutines(this);
    termsOf(rule).forEach((bit, at) => this.words.fill(-bit, TERMS + at * 4, TERMS + at * 4 + 4));
    this.words[PLANES] = this.planes;
    this.words[LAST_DYING] = rule.states - 2;
    this.words[IS_CONWAY] = Number(rule.birth === 8 && rule.survival === 12 && rule.states === 2);
  }

  /** Grows the memory to at least this many bytes, keeping what it holds. */
  reserve(bytes: number): void {
    const pages = Math.ceil((bytes - this.flags.length) / WASM_PAGE_BYTES);
    if (pages <= 0) return;
    const memory = this.#memory;
    if (memory) allocate(() => memory.grow(pages));
    this.words = memory
      ? new Int32Array(memory.buffer)
      : lengthened(this.words, this.words.length + (pages * WASM_PAGE_BYTES) / 4);
    this.flags = new Uint8Array(this.words.buffer);
  }
}
