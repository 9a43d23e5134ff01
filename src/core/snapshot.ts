import { fromBase64, toBase64 } from './base64.js';
import { AstirError, quote } from './error.js';
import { digest } from './hash.js';

/** A system's whole state as plain JSON: store it anywhere, and give it to `restore`. */
export interface Snapshot {
  readonly format: 'astir';
  readonly version: number;
  /** The kind of system that it belongs to. */
  readonly kind: string;
  readonly steps: number;
  readonly stepsPerSecond: number;
  /** Of everything else here. Equal hashes mean equal states. */
  readonly hash: string;
  readonly state: unknown;
}

export const SNAPSHOT_VERSION = 1;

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

/** Stands for what JSON cannot hold. A real object with this key is itself wrapped. */
interface Packed {
  readonly $: string;
  readonly data: unknown;
}

function mapValues(source: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(source).map(([key, value]) => [key, change(value)]));
}

/** A deep copy that survives JSON, with typed arrays, BigInt, infinities and −0 exact. */
function pack(value: unknown): unknown {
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
  const fields = mapValues(value, pack);
  return '$' in value ? { $: 'object', data: fields } : fields;
}

function unpack(value: unknown): unknown {
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return value.map(unpack);
  if (!('$' in value)) return mapValues(value, unpack);
  const { $, data } = value as Packed;
  if ($ === 'object') return mapValues(data as object, unpack);
  if ($ === 'bigint') return BigInt(data as string);
  if ($ === 'number') return Number(data);
  return new ARRAYS[$ as keyof typeof ARRAYS](fromBase64(data as string).buffer);
}

/** A hash of JSON data that ignores the order of keys, which some stores do not keep. */
export function hashData(data: unknown): string {
  const sortKeys = (_: string, value: unknown): unknown =>
    typeof value === 'object' && value && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return digest(JSON.stringify([data], sortKeys));
}

function hashOf({ kind, steps, stepsPerSecond, state }: Partial<Snapshot>): string {
  return hashData([kind, steps, stepsPerSecond, state]);
}

export function sealSnapshot(
  kind: string,
  steps: number,
  stepsPerSecond: number,
  state: unknown,
): Snapshot {
  const content = { kind, steps, stepsPerSecond, state: pack(state) };
  return { format: 'astir', version: SNAPSHOT_VERSION, hash: hashOf(content), ...content };
}

export function invalidSave(reason: string): AstirError {
  return new AstirError('invalid-save', reason);
}

/** Checks that a snapshot is whole and of this kind, and returns it with a fresh copy of its state. */
export function openSnapshot(snapshot: unknown, kind: string): Snapshot {
  const save = Object(snapshot) as Partial<Snapshot>;
  if (save.format !== 'astir')
    throw invalidSave(`found ${quote(snapshot)}, expected an Astir save`);
  if (save.version !== SNAPSHOT_VERSION) {
    const found = `the save has format version ${quote(save.version)}`;
    throw invalidSave(`${found}, and this Astir reads ${SNAPSHOT_VERSION}. Use a newer Astir`);
  }
  if (save.kind !== kind) throw invalidSave(`the save is of ${quote(save.kind)}, not "${kind}"`);
  try {
    if (save.hash === hashOf(save)) return { ...(save as Snapshot), state: unpack(save.state) };
  } catch {
    // Nested too deeply to hash, or not packed by us: damaged either way.
  }
  throw invalidSave('the save is damaged or was edited: its content does not match its hash');
}
