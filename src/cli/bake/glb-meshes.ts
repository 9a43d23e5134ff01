import {
  ExtensionProperty,
  ImageUtils,
  PropertyType,
  type Accessor,
  type Document,
  type Extension,
  type GLTF,
  type JSONDocument,
  type Mesh,
  type Node,
  type Property,
  type Texture,
  type WebIO,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { AstirError, messageOf } from '../../core/error.js';
import type { Files } from '../../core/io/files.js';
import { quietIo } from '../../motion/gltf/accessors.js';
import { openContainer } from '../../motion/gltf/container.js';
import { readLayout } from '../../motion/gltf/layout.js';
import { orderNodes } from '../../motion/gltf/nodes.js';
import { warn } from '../output.js';

/** Puts a model's meshes and skins on a fresh set of nodes, one for each joint. */
export type Dresser = (nodes: readonly Node[]) => void;

/** Extensions that say how a mesh is stored or how its surface looks, and so go with it. */
const KEPT = ALL_EXTENSIONS.filter(({ EXTENSION_NAME }) =>
  /_(materials_(?!variants)|texture_|mesh_quantization)/.test(EXTENSION_NAME),
);
/** Is undone as a file is read. */
const MESHOPT = 'EXT_meshopt_compression';
/** Extensions that the meshes can be read without. */
const INESSENTIAL = /_(materials|texture|lights|animation)_/;

/** Reads and writes the extensions that a baked file keeps. */
export function meshIo(): WebIO {
  return quietIo().registerExtensions(KEPT);
}

function dropUnknown(json: GLTF.IGLTF, file: string): void {
  const dropped = (json.extensionsUsed ?? []).filter(
    (name) => INESSENTIAL.test(name) && !KEPT.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name),
  );
  const missed = dropped.filter((name) => !name.includes('_animation_'));
  if (missed.length) warn(`${file}: the meshes are baked without ${missed.join(', ')}`);
  json.extensionsRequired = (json.extensionsRequired ?? []).filter(
    (name) => !dropped.includes(name),
  );
  // A texture that only a dropped extension supplies gets an empty image, and is left out as a missing one is.
  for (const texture of json.textures ?? [])
    texture.source ??= (json.images ??= []).push({ uri: 'data:,' }) - 1;
}

/** A GLB must state each image's type, which a file's name may not tell: `SKIN.JPG`, or none. */
function labelOrDrop(texture: Texture): void {
  const image = texture.getImage();
  const type = image?.length ? ImageUtils.getMimeType(image) : null;
  if (type) texture.setMimeType(type);
  else texture.dispose();
}

/** Loads a file's buffers and images. A missing image leaves its texture empty. */
async function readDocument(
  file: string,
  files: Files,
): Promise<{ source: Document; order: number[] }> {
  const container = openContainer(await files.read(file), file, files);
  const order = orderNodes(readLayout(container.json, file)).map(({ node }) => node);
  const json = { ...(container.json as GLTF.IGLTF), animations: [] };
  dropUnknown(json, file);
  const resources: JSONDocument['resources'] = {};
  for (const [index, buffer] of (json.buffers ?? []).entries()) {
    // A compressed file's stand-in for its unpacked data has no bytes.
    const isStandIn = buffer.uri === undefined && buffer.extensions?.[MESHOPT] !== undefined;
    resources[`buffer${index}`] = new Uint8Array(isStandIn ? [] : await container.load(buffer.uri));
    buffer.uri = `buffer${index}`;
  }
  for (const { uri } of json.images ?? []) {
    if (uri === undefined) continue;
    const image = await container
      .load(uri)
      .catch((error) => warn(`${messageOf(error)}, so that texture is left out`));
    resources[uri] = new Uint8Array(image ?? []);
  }
  await MeshoptDecoder.ready;
  const source = await meshIo()
    .registerExtensions(ALL_EXTENSIONS.filter(({ EXTENSION_NAME }) => EXTENSION_NAME === MESHOPT))
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder })
    .readJSON({ json, resources });
  source.getRoot().listTextures().forEach(labelOrDrop);
  return { source, order };
}

/** Copies properties, and all that they refer to, into another document: each only once. */
function copierInto(document: Document): <P extends Property>(original: P) => P {
  const copies = new Map<Property, Property>();
  const makers: Record<string, (() => Property) | undefined> = {
    [PropertyType.ACCESSOR]: () => document.createAccessor(),
    [PropertyType.BUFFER]: () => document.getRoot().listBuffers().at(0) ?? document.createBuffer(),
    [PropertyType.MATERIAL]: () => document.createMaterial(),
    [PropertyType.MESH]: () => document.createMesh(),
    [PropertyType.PRIMITIVE]: () => document.createPrimitive(),
    [PropertyType.PRIMITIVE_TARGET]: () => document.createPrimitiveTarget(),
    [PropertyType.TEXTURE]: () => document.createTexture(),
  };
  const copy = <P extends Property>(original: P): P => {
    const Kind = original.constructor as new (graph: unknown) => Property;
    const make =
      original instanceof ExtensionProperty
        ? (): Property => new Kind(document.getGraph())
        : makers[original.propertyType];
    if (make && !copies.has(original)) copies.set(original, make().copy(original, copy));
    return (copies.get(original) ?? original) as P;
  };
  return copy;
}

/** Many exporters leave weights that do not add up to 1, which glTF forbids. */
function balance(weights: Accessor): void {
  const balanced = new Float32Array(weights.getCount() * 4);
  for (let vertex = 0; vertex < weights.getCount(); vertex++) {
    const shares = weights.getElement(vertex, [] as number[]);
    const total = shares.reduce((sum, share) => sum + share, 0);
    balanced.set(total > 0 ? shares.map((share) => share / total) : [1, 0, 0, 0], vertex * 4);
  }
  weights.setNormalized(false).setArray(balanced);
}

function mend(mesh: Mesh): void {
  for (const primitive of mesh.listPrimitives()) {
    const weights = primitive.getAttribute('WEIGHTS_0');
    if (weights && !primitive.getAttribute('WEIGHTS_1')) balance(weights);
  }
}

/** Where the meshes cannot be read, as when Draco has compressed them, only the skeleton is baked. */
export async function loadDresser(
  document: Document,
  file: string,
  files: Files,
): Promise<Dresser> {
  try {
    const { source, order } = await readDocument(file, files);
    const originals = source.getRoot().listNodes();
    const jointOf = new Map(order.map((node, joint) => [originals[node], joint]));
    const copy = copierInto(document);
    for (const used of source.getRoot().listExtensionsUsed()) {
      if (used.extensionName === MESHOPT) continue;
      // An image in a newer format comes without its fallback, so a reader must know the format.
      const isFormat = /_texture_(?!transform)/.test(used.extensionName);
      const own = document.createExtension(used.constructor as new (into: Document) => Extension);
      own.setRequired(own.isRequired() || used.isRequired() || isFormat);
    }
    source.getRoot().listMeshes().forEach(mend);
    return (nodes) => {
      for (const [original, joint] of jointOf) {
        const [mesh, skin] = [original.getMesh(), original.getSkin()];
        if (mesh) nodes[joint].setMesh(copy(mesh)).setWeights(original.getWeights());
        if (!mesh || !skin) continue;
        const binds = skin.getInverseBindMatrices();
        const own = document
          .createSkin(skin.getName())
          .setInverseBindMatrices(binds && copy(binds));
        for (const bone of skin.listJoints()) own.addJoint(nodes[jointOf.get(bone) ?? 0]);
        nodes[joint].setSkin(own);
      }
    };
  } catch (error) {
    const reason = error instanceof AstirError ? error.reason : messageOf(error);
    warn(`${file}: only the skeleton is baked, as the meshes cannot be read: ${reason}`);
    return () => undefined;
  }
}
