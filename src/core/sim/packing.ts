import { fromBase64, toBase64 } from '../io/base64.js';
import { AstirError } from '../error.js';
import { digest } from '../math/hash.js';
import { mapValues } from '../records.js';

const ARRAYS = {
  f64: Float64Array,
  f32: Float32Array,
  i32: Int32Array,
  u32: Uint32Array,
  i16: Int16Array,
  u16: Uint16Array,
  i8: Int8Array,
  u8: Uint8Array,
};

type Fields = Record<string, unknown>;

/** Stands for what JSON cannot hold. A real object with this key is itself wrapped. */
interface Packed {
  readonly $: string;
  readonly data: unknown;
}

/** A deep copy that survives JSON, with typed arrays, BigInt, infinities and −0 exact. */
export function pack(value: unknown): unknown {
  if (typeof value === 'bigint') return { $: 'bigint', data: String(value) };
  if (Object.is(value, -0)) return { $: 'number', data: '-0' };
  if (typeof value === 'number' && !isFinite(value)) return { $: 'number', data: String(value) };
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return Array.from(value, (item) => pack(item ?? null));
  for (const [$, type] of Object.entries(ARRAYS)) {
    if (!(value instanceof type)) continue;
    return { $, data: toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) };
  }
  if (Symbol.iterator in value) {
    throw new AstirError('invalid-call', 'a Map or Set cannot be saved; give a list instead');
  }
  const fields = mapValues(value as Fields, pack);
  return '$' in value ? { $: 'object', data: fields } : fields;
}

export function unpack(value: unknown): unknown {
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return value.map(unpack);
  if (!('$' in value)) return mapValues(value as Fields, unpack);
  const { $, data } = value as Packed;
  if ($ === 'object') return mapValues(data as Fields, unpack);
  if ($ === 'bigint') return BigInt(data as string);
  if ($ === 'number') return Number(data);
  return new ARRAYS[$ as keyof typeof ARRAYS](fromBase64(data as string).buffer);
}

/** Some stores do not keep the order of keys. */
function sortKeys(_: string, value: unknown): unknown {
  return typeof value === 'object' && value && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

/** A hash of JSON data that ignores the order of keys. */
export function hashData(data: unknown): string {
  return digest(JSON.stringify([data], sortKeys));
}

/** A hash of any value that a save can hold. */
export function hashValue(value: unknown): string {
  return hashData(pack(value));
}
