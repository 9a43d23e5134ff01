/** Reads an SVG's structure, and writes pictures that show some of it, from its own source text. */
import { selectAll } from 'css-select';
import { isTag, type Element } from 'domhandler';
import { DomUtils, parseDocument } from 'htmlparser2';
import { AstirError } from '../../core/error.js';

/** Elements that draw nothing where they stand, and that any piece may need. */
export const DEFINITIONS =
  /^(defs|style|symbol|marker|mask|clipPath|pattern|filter|\w+Gradient|title|desc|metadata|script|.*:.*)$/;
const PIXELS_PER: Readonly<Record<string, number>> = {
  ...{ '': 1, px: 1, pt: 96 / 72, pc: 16 },
  ...{ in: 96, cm: 96 / 2.54, mm: 96 / 25.4 },
};

/** Left, top, width and height, in user units. */
export type ViewBox = readonly [number, number, number, number];

export interface Svg {
  readonly text: string;
  readonly root: Element;
  readonly byId: ReadonlyMap<string, Element>;
  /** The rules of its style sheets, as text. */
  readonly rules: readonly string[];
  /** Every element that draws and holds no other that does, in the order in which they are painted. */
  readonly leaves: readonly Element[];
  /** What the whole picture shows, and its pixels for each user unit. */
  readonly view: ViewBox;
  readonly density: number;
}

export function hrefOf({ attribs }: Element): string {
  return (attribs.href ?? attribs['xlink:href'] ?? '').replace(/^#/, '');
}

const isGroup = ({ name }: Element): boolean => /^(svg|g|a)$/.test(name);
const drawnIn = ({ children }: Element): Element[] =>
  children.filter(isTag).filter(({ name }) => !DEFINITIONS.test(name));

export function leavesOf(element: Element): Element[] {
  return isGroup(element) ? drawnIn(element).flatMap(leavesOf) : [element];
}

function pixelsOf(length = ''): number {
  const [, amount, unit] = /^\s*([\d.e+]+)([a-z]*)\s*$/.exec(length) ?? [];
  return Number(amount) * PIXELS_PER[unit];
}

/** A picture of another shape than its `viewBox` shows that in its middle. */
function viewOf({ attribs }: Element): Pick<Svg, 'view' | 'density'> {
  const [width, height] = [attribs.width, attribs.height].map(pixelsOf);
  const box = attribs.viewBox?.match(/[^\s,]+/g)?.map(Number) ?? [0, 0, width, height];
  const [left, top, across, down] = box;
  const fits = [width / across, height / down].filter((ratio) => ratio > 0);
  const density = fits.length ? Math.min(...fits) : 1;
  const [wide, tall] = [width / density || across, height / density || down];
  return { view: [left - (wide - across) / 2, top - (tall - down) / 2, wide, tall], density };
}

export function readSvg(text: string, file: string): Svg {
  const options = {
    xmlMode: true,
    decodeEntities: false,
    withStartIndices: true,
    withEndIndices: true,
  };
  const root = parseDocument(text, options).children.find(isTag);
  if (root?.name !== 'svg')
    throw new AstirError('invalid-file', 'expected an SVG picture', { file });
  const shown = viewOf(root);
  if (!(shown.view[2] > 0 && shown.view[3] > 0))
    throw new AstirError('invalid-file', 'expected a viewBox, or a width and height', { file });
  const byId = new Map(select(root, '[id]').map((each) => [each.attribs.id, each]));
  const rules = select(root, 'style').flatMap((sheet) => DomUtils.textContent(sheet).split('}'));
  return { text, root, byId, rules, leaves: leavesOf(root), ...shown };
}

export function select(root: Element, selector: string): Element[] {
  return selectAll<Element, Element>(selector, root, { xmlMode: true });
}

function openTag(name: string, attributes: Readonly<Record<string, string | number>>): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${String(value).replaceAll('"', '&quot;')}"`,
  );
  return `<${name}${pairs.join('')}>`;
}

/**
 * A picture of some leaves within `view`. They keep the groups above them, so that every transform,
 * clip and inherited style still applies.
 */
export function writePiece(svg: Svg, leaves: readonly Element[], view: ViewBox): string {
  const { text, root, density } = svg;
  const kept = new Set(leaves);
  const sourceOf = ({ startIndex, endIndex }: Element): string =>
    text.slice(startIndex ?? 0, (endIndex ?? 0) + 1);
  const contentOf = (group: Element): string =>
    group.children
      .filter(isTag)
      .map((child) => {
        if (kept.has(child) || DEFINITIONS.test(child.name)) return sourceOf(child);
        const content = isGroup(child) && contentOf(child);
        return content ? `${openTag(child.name, child.attribs)}${content}</${child.name}>` : '';
      })
      .join('');
  const content = contentOf(root);
  // What a `use` points to may stand anywhere in the picture, and so may have been left out.
  const needed = new Set<Element>();
  const need = (source: string): void => {
    for (const [, id] of source.matchAll(/href\s*=\s*["']#([^"']+)/g)) {
      const used = svg.byId.get(id);
      if (!used || needed.has(used)) continue;
      needed.add(used);
      need(sourceOf(used));
    }
  };
  need(content);
  const size = { width: view[2] * density, height: view[3] * density, viewBox: view.join(' ') };
  // Each piece would paint the root's background over those behind it.
  const style = (root.attribs.style ?? '').replace(
    /(^|;)\s*background[^;]*/g,
    (all, end: string) => (leaves[0] === svg.leaves[0] ? all : end),
  );
  // Even an empty style attribute breaks a strict content security policy.
  const open = openTag('svg', { ...root.attribs, ...(root.attribs.style && { style }), ...size });
  const definitions = `<defs>${[...needed].map(sourceOf).join('')}</defs>`;
  return `${text.slice(0, root.startIndex ?? 0)}${open}${definitions}${content}</svg>`;
}
