/** Turns Tiled's XML (maps, tilesets and templates) into the shapes of its JSON. */
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { AstirError, messageOf, quote } from '../../../core/error.js';

interface Element {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly Element[];
  readonly text: string;
}

type Data = Record<string, unknown>;

const NUMERIC = `x y width height tilewidth tileheight offsetx offsety rotation gid firstgid id
  opacity columns margin spacing hexsidelength tileid duration`.split(/\s+/);
const FLAGS = ['infinite', 'visible', 'repeatx', 'repeaty'];
const LAYER_TAGS = ['layer', 'objectgroup', 'imagelayer', 'group'];

function toElement(tag: string, content: readonly Data[], attributes: unknown): Element {
  const children = content.flatMap((node) => {
    const name = Object.keys(node).find((key) => key !== ':@') ?? '';
    return Array.isArray(node[name]) ? [toElement(name, node[name] as Data[], node[':@'])] : [];
  });
  const text = content.map((node) => (node['#text'] as string | undefined) ?? '').join('');
  return { tag, attributes: { ...(attributes as Element['attributes']) }, children, text };
}

function all(parent: Element | undefined, tag: string): Element[] {
  return parent?.children.filter((child) => child.tag === tag) ?? [];
}

function first(parent: Element, tag: string): Element | undefined {
  return parent.children.find((child) => child.tag === tag);
}

/** Text that is no number stays text, so that an error can show it. */
function toNumber(text = ''): number | string {
  return text.trim() && !isNaN(Number(text)) ? Number(text) : text;
}

function propertiesOf(parent: Element): { name: string; value: unknown }[] {
  return all(first(parent, 'properties'), 'property').map((property) => ({
    name: property.attributes.name,
    value: valueOf(property),
  }));
}

function valueOf(property: Element): unknown {
  const { type, value = property.text } = property.attributes;
  if (type === 'bool') return value === 'true' || value === '1';
  if (['int', 'float', 'object'].includes(type)) return toNumber(value);
  if (type === 'list')
    return all(property, 'item').map((item) => ({
      type: item.attributes.type ?? 'string',
      value: valueOf(item),
    }));
  if (type !== 'class') return value;
  return Object.fromEntries(propertiesOf(property).map((member) => [member.name, member.value]));
}

function fieldsOf(element: Element): Data {
  const fields: Data = { ...element.attributes, properties: propertiesOf(element) };
  for (const key of NUMERIC) if (key in fields) fields[key] = toNumber(element.attributes[key]);
  for (const key of FLAGS)
    if (key in fields) fields[key] = ['1', 'true'].includes(element.attributes[key]);
  const image = first(element, 'image');
  if (!image) return fields;
  const { source, width, height, trans } = fieldsOf(image);
  return {
    ...fields,
    image: source,
    imagewidth: width,
    imageheight: height,
    transparentcolor: trans,
  };
}

function objectOf(element: Element): Data {
  const fields = fieldsOf(element);
  if (first(element, 'ellipse')) fields.ellipse = true;
  for (const shape of ['polygon', 'polyline']) {
    const pairs = first(element, shape)?.attributes.points?.trim().split(/\s+/);
    const corners = pairs?.map((pair) => pair.split(',').map(toNumber));
    if (corners) fields[shape] = corners.map(([x, y]) => ({ x, y }));
  }
  return fields;
}

function tilesOf(holder: Element, encoding: string | undefined): unknown {
  return encoding
    ? holder.text
    : all(holder, 'tile').map((tile) => toNumber(tile.attributes.gid ?? '0'));
}

function layersOf(parent: Element): Data[] {
  const layers = parent.children.filter((child) => LAYER_TAGS.includes(child.tag));
  return layers.map((layer) => {
    const fields = fieldsOf(layer);
    if (layer.tag === 'group') return { ...fields, layers: layersOf(layer) };
    if (layer.tag === 'objectgroup')
      return { ...fields, objects: all(layer, 'object').map(objectOf) };
    const data = first(layer, 'data');
    if (!data) return fields;
    const { encoding, compression } = data.attributes;
    const chunks = all(data, 'chunk').map((chunk) => ({
      ...fieldsOf(chunk),
      data: tilesOf(chunk, encoding),
    }));
    const tiles = chunks.length ? { chunks } : { data: tilesOf(data, encoding) };
    return { ...fields, encoding, compression, ...tiles };
  });
}

function tileOf(element: Element): Data {
  const objects = all(element, 'objectgroup').flatMap((group) => all(group, 'object'));
  return {
    ...fieldsOf(element),
    animation: all(first(element, 'animation'), 'frame').map(fieldsOf),
    objectgroup: { objects: objects.map(objectOf) },
  };
}

function tilesetOf(element: Element): Data {
  const [tileoffset] = all(element, 'tileoffset').map(fieldsOf);
  return { ...fieldsOf(element), tileoffset, tiles: all(element, 'tile').map(tileOf) };
}

function parseRoot(text: string, file?: string): Element | undefined {
  const blanks = text.length - text.trimStart().length;
  try {
    const verdict = XMLValidator.validate(text.slice(blanks));
    if (verdict !== true) {
      const line = verdict.err.line + text.slice(0, blanks).split('\n').length - 1;
      const cutOff = /^(Unclosed|Invalid '\[)/.test(verdict.err.msg);
      const reason = cutOff ? 'a tag is never closed. The file may be cut off' : verdict.err.msg;
      throw new AstirError('invalid-file', `not valid XML: ${reason}`, { file, line });
    }
    const parser = new XMLParser({
      preserveOrder: true,
      ignoreAttributes: false,
      attributeNamePrefix: '',
      parseTagValue: false,
      ignorePiTags: true,
      ignoreDeclaration: true,
      htmlEntities: true,
    });
    return toElement('', parser.parse(text) as Data[], {}).children[0];
  } catch (error) {
    if (error instanceof AstirError) throw error;
    throw new AstirError('invalid-file', `not valid XML: ${messageOf(error)}`, { file });
  }
}

export function parseTiledXml(
  text: string,
  kind: 'map' | 'tileset' | 'template',
  file?: string,
): unknown {
  const root = parseRoot(text, file);
  if (root?.tag !== kind) {
    const reason = `found the XML element ${quote(root?.tag)}, expected a Tiled ${kind}`;
    throw new AstirError('invalid-file', reason, { file });
  }
  if (kind === 'tileset') return tilesetOf(root);
  if (kind === 'template') {
    const [tileset] = all(root, 'tileset').map(tilesetOf);
    return { object: all(root, 'object').map(objectOf)[0], tileset };
  }
  return {
    ...fieldsOf(root),
    tilesets: all(root, 'tileset').map(tilesetOf),
    layers: layersOf(root),
  };
}
