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

/** Turns a state into JSON data, and back into a fresh copy. `canonical` orders it for hashing. */
export type Codec = readonly [
  pack: (state: unknown) => unknown,
  unpack: (data: unknown) => unknown,
  canonical?: (key: string, value: unknown) => unknown,
];

function hashOf(codec: Codec, { kind, steps, stepsPerSecond, state }: Partial<Snapshot>): string {
  return digest(JSON.stringify([[kind, steps, stepsPerSecond, state]], codec[2]));
}

export function sealSnapshot(
  codec: Codec,
  kind: string,
  steps: number,
  stepsPerSecond: number,
  state: unknown,
): Snapshot {
  const content = { kind, steps, stepsPerSecond, state: codec[0](state) };
  return { format: 'astir', version: SNAPSHOT_VERSION, hash: hashOf(codec, content), ...content };
}

export function invalidSave(reason: string): AstirError {
  return new AstirError('invalid-save', reason);
}

/** Checks that a snapshot is whole, of this kind and at this rate, and returns its state. */
export function openSnapshot(
  codec: Codec,
  kind: string,
  snapshot: unknown,
  stepsPerSecond: number,
): unknown {
  const save = snapshot as Partial<Snapshot> | undefined;
  if (save?.format !== 'astir') throw invalidSave(`found ${quote(save)}, expected an Astir save`);
  if (save.version !== SNAPSHOT_VERSION) {
    throw invalidSave(
      `the save has format version ${quote(save.version)}, not ${SNAPSHOT_VERSION}. Use a newer Astir`,
    );
  }
  if (save.kind !== kind)
    throw invalidSave(`the save is of ${quote(save.kind)}, not ${quote(kind)}`);
  if (save.stepsPerSecond !== stepsPerSecond) {
    throw invalidSave(
      `the save has ${quote(save.stepsPerSecond)} steps a second, not ${stepsPerSecond}`,
    );
  }
  try {
    if (save.hash === hashOf(codec, save)) return codec[1](save.state);
  } catch {
    // Nested too deeply to hash, or not packed by us: damaged either way.
  }
  throw invalidSave('the save is damaged or was edited');
}
