/** Where the shapes of an SVG lie, with no renderer, so that a scene is the same in Node and on a page. */
import { isTag, type Element } from 'domhandler';
import svgpath from 'svgpath';
import { lerp } from '../../core/math/scalar.js';
import { DEFINITIONS, hrefOf, type Svg } from './svg.js';

/** In the picture's user units. */
export type Spot = readonly [x: number, y: number];

/** Points along each curve. */
const SAMPLES = 8;
/** How deep `use` may go, which also ends a cycle. */
const MAX_USES = 8;

/** A path that covers a shape. Text is covered by its first point alone. */
function pathOf({ name, attribs }: Element): string {
  const read = (key: string): number => parseFloat(attribs[key]) || 0;
  const [x, y] = [read('x'), read('y')];
  if (name === 'path') return attribs.d ?? '';
  if (name === 'polygon' || name === 'polyline') return `M${attribs.points ?? ''}`;
  if (name === 'line') return `M${read('x1')} ${read('y1')}L${read('x2')} ${read('y2')}`;
  if (name === 'text' || name === 'tspan') return `M${x} ${y}`;
  if (name === 'rect' || name === 'image')
    return `M${x} ${y}h${read('width')}v${read('height')}H${x}z`;
  if (name !== 'circle' && name !== 'ellipse') return '';
  const [across, down] = [read('r') || read('rx'), read('r') || read('ry')];
  const half = (way: number): string => `a${across} ${down} 0 0 0 ${way} 0`;
  return `M${read('cx') - across} ${read('cy')}${half(2 * across)}${half(-2 * across)}`;
}

/** De Casteljau's algorithm. */
function pointOn(controls: readonly Spot[], share: number): Spot {
  if (controls.length === 1) return controls[0];
  const between = controls
    .slice(1)
    .map(([x, y], at): Spot => [lerp(controls[at][0], x, share), lerp(controls[at][1], y, share)]);
  return pointOn(between, share);
}

export function spotsOn(path: string, transform: string): Spot[] {
  const spots: Spot[] = [];
  const plain = svgpath(path).unshort().unarc().transform(transform).abs();
  plain.iterate(([command, ...numbers], _, x, y) => {
    const given = numbers as number[];
    const flat = command === 'H' ? [given[0], y] : command === 'V' ? [x, given[0]] : given;
    const ends = flat.flatMap((value, at): Spot[] => (at % 2 ? [[flat[at - 1], value]] : []));
    if (ends.length < 2) return void spots.push(...ends);
    for (let sample = 1; sample <= SAMPLES; sample++)
      spots.push(pointOn([[x, y], ...ends], sample / SAMPLES));
  });
  return spots;
}

/** A style's transform takes the place of the attribute's. */
function ownTransform({ attribs }: Element): string {
  const styled = /(?:^|;)\s*transform\s*:([^;]*)/.exec(attribs.style ?? '')?.[1];
  return styled?.replace(/px|deg/g, '') ?? attribs.transform ?? '';
}

/** From the coordinates that an element is placed in to the picture's. */
export function transformAbove({ parent }: Element): string {
  return parent && isTag(parent) ? `${transformAbove(parent)} ${ownTransform(parent)}` : '';
}

/** Calls `visit` with each shape that an element draws, and its whole transform. */
export function eachShape(
  svg: Svg,
  element: Element,
  visit: (shape: Element, transform: string) => void,
  above = transformAbove(element),
  uses = 0,
): void {
  const transform = `${above} ${ownTransform(element)}`;
  visit(element, transform);
  const used = element.name === 'use' && uses < MAX_USES && svg.byId.get(hrefOf(element));
  if (used) {
    const [x, y] = [element.attribs.x, element.attribs.y].map((text) => parseFloat(text) || 0);
    eachShape(svg, used, visit, `${transform} translate(${x} ${y})`, uses + 1);
  }
  for (const child of element.children.filter(isTag))
    if (!DEFINITIONS.test(child.name)) eachShape(svg, child, visit, transform, uses);
}

/** Points on the edges of all that an element draws. */
export function outlineOf(svg: Svg, element: Element): Spot[] {
  const spots: Spot[][] = [];
  eachShape(svg, element, (shape, transform) => spots.push(spotsOn(pathOf(shape), transform)));
  return spots.flat();
}

/** Left, top, right and bottom. */
export function boxOf(spots: readonly Spot[]): [number, number, number, number] {
  const most = (axis: number, sign: number): number =>
    sign * spots.reduce((best, spot) => Math.max(best, sign * spot[axis]), -Infinity);
  return [most(0, -1), most(1, -1), most(0, 1), most(1, 1)];
}
