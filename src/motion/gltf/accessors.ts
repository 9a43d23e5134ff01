import { Accessor, Logger, WebIO, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { AstirError, messageOf } from '../../core/error.js';
import { checkLimit, type Limits } from '../../core/options/limits.js';
import type { Container } from './container.js';
import { entryOf, type Layout } from './layout.js';

type AccessorLayout = Layout['accessors'][number];

/** Reads the bytes of buffer views, loading each buffer once and undoing meshopt compression. */
function viewReader(
  layout: Layout,
  container: Container,
  spend: (bytes: number) => void,
): (index: number) => Promise<Uint8Array<ArrayBuffer>> {
  const { file } = layout;
  const buffers = new Map<number, Uint8Array>();
  return async (index) => {
    const view = entryOf(layout.bufferViews, index, ['bufferViews'], file);
    const packed =
      view.extensions?.EXT_meshopt_compression ?? view.extensions?.KHR_meshopt_compression;
    const { buffer, byteOffset, byteLength } = packed ?? view;
    const { uri } = entryOf(layout.buffers, buffer, ['buffers'], file);
    const whole = buffers.get(buffer) ?? (await container.load(uri));
    buffers.set(buffer, whole);
    if (byteOffset + byteLength > whole.length) {
      const reason = `the data is cut off: found ${whole.length} bytes, expected ${byteOffset + byteLength}`;
      throw new AstirError('invalid-file', reason, { file, path: ['buffers', buffer] });
    }
    spend(packed ? packed.count * packed.byteStride : byteLength);
    const bytes = new Uint8Array(whole.subarray(byteOffset, byteOffset + byteLength));
    if (!packed) return bytes;
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    const unpacked = new Uint8Array(packed.count * packed.byteStride);
    MeshoptDecoder.decodeGltfBuffer(
      unpacked,
      packed.count,
      packed.byteStride,
      bytes,
      packed.mode,
      packed.filter,
    );
    return unpacked;
  };
}

/** A document of nothing but some accessors, each view in a buffer of its own. */
async function isolate(
  layout: Layout,
  accessors: readonly AccessorLayout[],
  readView: (index: number) => Promise<Uint8Array<ArrayBuffer>>,
): Promise<JSONDocument> {
  const places = new Map<number, number>();
  const buffers: GLTF.IBuffer[] = [];
  const bufferViews: GLTF.IBufferView[] = [];
  const resources: JSONDocument['resources'] = {};
  const moved = async <T extends { bufferView?: number | undefined }>(user: T): Promise<T> => {
    const index = user.bufferView;
    if (index === undefined) return user;
    if (!places.has(index)) {
      const uri = `view${index}`;
      const { byteLength } = (resources[uri] = await readView(index));
      const byteStride = layout.bufferViews[index].byteStride || undefined;
      places.set(index, bufferViews.push({ buffer: buffers.length, byteLength, byteStride }) - 1);
      buffers.push({ uri, byteLength });
    }
    return { ...user, bufferView: places.get(index) };
  };
  const kept: AccessorLayout[] = [];
  for (const { sparse, ...accessor } of accessors) {
    kept.push({
      ...(await moved(accessor)),
      sparse: sparse && {
        ...sparse,
        indices: await moved(sparse.indices),
        values: await moved(sparse.values),
      },
    });
  }
  return { json: { asset: { version: '2.0' }, accessors: kept, bufferViews, buffers }, resources };
}

function numbersOf(accessor: Accessor, expected: number): ArrayLike<number> {
  const array = accessor.getArray() ?? [];
  if (array.length !== expected) throw new Error('an accessor runs past the end of its data');
  if (!accessor.getNormalized()) return array;
  const values = new Float64Array(expected);
  const element: number[] = [];
  for (let at = 0; at < accessor.getCount(); at++) {
    values.set(accessor.getElement(at, element), at * accessor.getElementSize());
  }
  return values;
}

/** A sparse accessor's indices and values, each as an accessor of its own. */
function sparseParts({ sparse, componentType, type }: AccessorLayout): AccessorLayout[] {
  if (!sparse) return [];
  const { count, indices, values } = sparse;
  return [
    { ...indices, count, type: 'SCALAR' },
    { ...values, count, type, componentType },
  ];
}

/** The library passes over sparse entries that are missing, or that have no place to go. */
function checkSparse(accessors: readonly AccessorLayout[], parts: readonly Accessor[]): void {
  let at = 0;
  for (const { sparse, count, type } of accessors) {
    if (!sparse) continue;
    const indices = Array.from(numbersOf(parts[at++], sparse.count));
    numbersOf(parts[at++], sparse.count * Accessor.getElementSize(type));
    const stray = indices.find((index) => !(index >= 0 && index < count));
    if (stray !== undefined) throw new Error(`a sparse accessor sets entry ${stray} of ${count}`);
  }
}

export function quietIo(): WebIO {
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
}

/** The numbers in some accessors, which hold the data of `what`. No other data is read. */
export async function readAccessors(
  layout: Layout,
  container: Container,
  spend: (bytes: number) => void,
  wanted: readonly number[],
  what: string,
): Promise<Map<number, ArrayLike<number>>> {
  const { file } = layout;
  const used = [...new Set(wanted)];
  const accessors = used.map((index) => entryOf(layout.accessors, index, ['accessors'], file));
  const sizes = accessors.map(({ count, type }) => count * Accessor.getElementSize(type));
  accessors.forEach(({ sparse }, at) => spend((sizes[at] + (sparse?.count ?? 0) * 16) * 4));
  try {
    const isolated = await isolate(
      layout,
      [...accessors, ...accessors.flatMap(sparseParts)],
      viewReader(layout, container, spend),
    );
    const decoded = (await quietIo().readJSON(isolated)).getRoot().listAccessors();
    checkSparse(accessors, decoded.slice(accessors.length));
    return new Map(used.map((index, at) => [index, numbersOf(decoded[at], sizes[at])]));
  } catch (error) {
    if (error instanceof AstirError) throw error;
    throw new AstirError('invalid-file', `the ${what} data is damaged: ${messageOf(error)}`, {
      file,
    });
  }
}

/** Counts the bytes that a file unpacks to, and refuses it as soon as they pass the limit. */
export function budgetFor(
  file: string | undefined,
  limits?: Partial<Limits>,
  what = 'animation',
): (bytes: number) => void {
  let spent = 0;
  return (bytes) => checkLimit('fileBytes', (spent += bytes), `bytes of ${what}`, limits, { file });
}
