import { fromBase64 } from './io/base64.js';
import { AstirError, messageOf } from './error.js';

/** `simd` is WebAssembly; `plain` is its TypeScript twin, which gives the same results. */
export type KernelName = 'simd' | 'plain';
/** `auto` takes `simd` wherever WebAssembly is allowed. */
export type KernelChoice = KernelName | 'auto';
export const KERNEL_CHOICES = ['auto', 'simd', 'plain'] as const;

export const WASM_PAGE_BYTES = 65_536;

const compiled = new Map<string, WebAssembly.Module | string>();

function compile(binary: string): WebAssembly.Module | string {
  try {
    return new WebAssembly.Module(fromBase64(binary));
  } catch (error) {
    return messageOf(error);
  }
}

/**
 * Compiles an inlined kernel, once. Gives nothing when the twin should run instead: by choice, or
 * because WebAssembly or its SIMD is missing or blocked by a content security policy.
 */
export function loadKernel(binary: string, choice: KernelChoice): WebAssembly.Module | undefined {
  if (choice === 'plain') return undefined;
  const module = compiled.get(binary) ?? compile(binary);
  compiled.set(binary, module);
  if (typeof module !== 'string') return module;
  if (choice === 'auto') return undefined;
  const reason = `the SIMD kernel cannot run here (${module}). Use "auto" or "plain"`;
  throw new AstirError('unsupported', reason, { path: ['kernel'] });
}
