import { isTag, type Element } from 'domhandler';
import { hypot } from '../../core/math/scalar.js';
import type { PartOrigin } from '../description.js';
import { boxOf, eachShape, outlineOf, spotsOn, type Spot } from './outline.js';
import type { Svg, ViewBox } from './svg.js';

/** The share of a part's height, at its end, whose middle is its anchor. */
const END = 0.02;
/** Stroke widths that a mitred corner may stick out by. */
const MITRE = 2;
/** The share of the picture's width that is left for a filter or a marker to spread over. */
const EFFECTS = 0.15;
const BULGE = 0.02;

/** The middle of its lowest or highest edge, so that a leaning stem is held at its own end. */
function anchorOf(spots: readonly Spot[], origin: PartOrigin): Spot {
  const [left, top, right, bottom] = boxOf(spots);
  if (origin === 'center') return [(left + right) / 2, (top + bottom) / 2];
  const edge = origin === 'top' ? top : bottom;
  const [from, , to] = boxOf(spots.filter(([, y]) => Math.abs(y - edge) <= END * (bottom - top)));
  return [(from + to) / 2, edge];
}

function ancestry(element: Element): Element[] {
  const { parent } = element;
  return parent && isTag(parent) ? [element, ...ancestry(parent)] : [element];
}

/** The attributes and rules that may bear on a shape, as one list of declarations. */
function stylesOn(shape: Element, rules: readonly string[]): string {
  const styles = ancestry(shape).flatMap(({ attribs }) => {
    const names = (attribs.class ?? '').split(/\s+/).filter(Boolean);
    const mayApply = (rule: string): boolean =>
      !/\.\w/.test(rule.split('{')[0]) || names.some((name) => rule.includes(`.${name}`));
    return [...Object.entries(attribs).map((entry) => entry.join(':')), ...rules.filter(mayApply)];
  });
  return styles.join(';');
}

/** User units past its outline that an element may paint, or Infinity if only a renderer could tell. */
function spillOf(svg: Svg, element: Element): number {
  let spill = 0;
  eachShape(svg, element, (shape, transform) => {
    const style = stylesOn(shape, svg.rules);
    const widths = [...style.matchAll(/stroke-width\s*:\s*([\d.]+)/g)].map(([, width]) => +width);
    const [[x, y], ...axes] = spotsOn('M0 0L1 0L0 1', transform);
    const scale = Math.max(...axes.map(([toX, toY]) => hypot(toX - x, toY - y)));
    const isUnbounded =
      /^(text|symbol|svg|foreignObject)$/.test(shape.name) ||
      style.includes('transform-origin') ||
      Object.values(shape.attribs).some((value) => /^[\d.-]+(%|em|mm|cm|in|pt)$/.test(value));
    const effects = /(filter|marker[-\w]*)\s*:(?!\s*none)/.test(style) ? EFFECTS * svg.view[2] : 0;
    spill = Math.max(
      spill,
      isUnbounded ? Infinity : effects + MITRE * scale * Math.max(1, ...widths),
    );
  });
  return spill;
}

/** To the picture's own pixels, so that at rest a piece is drawn as it was. */
function snapped({ view, density }: Svg, spot: Spot): Spot {
  const [x, y] = spot.map(
    (value, axis) => view[axis] + Math.round((value - view[axis]) * density) / density,
  );
  return [x, y];
}

function viewAround(svg: Svg, spots: readonly Spot[], spill: number): ViewBox {
  const [left, top, right, bottom] = boxOf(spots);
  // A curve can bulge a little between the points that measure it.
  const margin = spill + 1 / svg.density + BULGE * Math.max(right - left, bottom - top);
  const [x, y] = snapped(svg, [left - margin, top - margin]);
  const [toX, toY] = snapped(svg, [right + margin, bottom + margin]);
  return [x, y, toX - x, toY - y];
}

/** Where a part is held, and what of the picture it covers. Nothing if it draws nothing. */
export function measurePart(
  svg: Svg,
  part: Element,
  origin: PartOrigin,
): { anchor: Spot; view: ViewBox } | undefined {
  const spots = outlineOf(svg, part);
  if (!spots.length) return undefined;
  const spill = spillOf(svg, part);
  return {
    // Rounding also hides the last bits, in which the engines' sines differ.
    anchor: snapped(svg, anchorOf(spots, origin)),
    view: spill < Infinity ? viewAround(svg, spots, spill) : svg.view,
  };
}

/** What a still layer covers, so that a few shapes between two parts do not cost a whole picture. */
export function measureLayer(svg: Svg, leaves: readonly Element[]): ViewBox {
  const isMeasurable =
    leaves[0] !== svg.leaves[0] &&
    !svg.rules.some((rule) => rule.includes('transform')) &&
    leaves.every((leaf) => ancestry(leaf).filter(({ name }) => name === 'svg').length === 1);
  const spill = isMeasurable
    ? leaves.reduce((most, leaf) => Math.max(most, spillOf(svg, leaf)), 0)
    : Infinity;
  const spots = spill < Infinity ? leaves.flatMap((leaf) => outlineOf(svg, leaf)) : [];
  if (!spots.length) return svg.view;
  const [x, y, width, height] = viewAround(svg, spots, spill);
  const [left, top, across, down] = svg.view;
  const [fromX, fromY] = [Math.max(x, left), Math.max(y, top)];
  const size = [
    Math.min(x + width, left + across) - fromX,
    Math.min(y + height, top + down) - fromY,
  ];
  return size.every((side) => side > 0) ? [fromX, fromY, size[0], size[1]] : svg.view;
}
