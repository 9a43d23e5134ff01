/** Scrambles 32 bits so that each input bit affects every output bit. Reversible. */
export function mix(bits: number): number {
  let x = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

/** 32 bits from text. Different salts give unrelated results. Not for security. */
export function hashText(text: string, salt = 0): number {
  let hash = mix(salt + 0x9e3779b9);
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x5bd1e995);
    hash ^= hash >>> 13;
  }
  return mix(hash ^ text.length);
}

/** A number from 0 up to 1 that depends only on a 32-bit key and a whole index. */
export function hashUnit(key: number, index: number): number {
  return mix(key + mix(index + 0x9e3779b9)) / 0x100000000;
}

/** 64 bits from text, as 16 hexadecimal digits. */
export function digest(text: string): string {
  return [1, 2].map((salt) => hashText(text, salt).toString(16).padStart(8, '0')).join('');
}
