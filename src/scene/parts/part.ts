import { isTag, type Element } from 'domhandler';
import { hypot } from '../../core/math/scalar.js';
import type { PartOrigin } from '../description.js';
import { boxOf, eachShape, outlineOf, spotsOn, type Spot } from './outline.js';
import type { Svg, ViewBox } from './svg.js';

/** The share of a part's height, at its end, whose middle is its anchor. */
const END = 0.02;
/** Stroke widths that a mitred corner may stick out by. */
const MITRE = 2;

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

/** User units past its outline that a part may paint, or Infinity if only a renderer could tell. */
function spillOf(svg: Svg, part: Element): number {
  const sheet = svg.text.match(/<style[^]*?<\/style/g)?.join() ?? '';
  let spill = 0;
  eachShape(svg, part, (shape, transform) => {
    const styles = ancestry(shape).flatMap(({ attribs }) => {
      const names = (attribs.class ?? '').split(/\s+/).filter(Boolean);
      const rules = sheet
        .split('}')
        .filter(
          (rule) =>
            !/\.\w/.test(rule.split('{')[0]) || names.some((name) => rule.includes(`.${name}`)),
        );
      return [...Object.entries(attribs).map((entry) => entry.join(':')), ...rules];
    });
    const style = styles.join(';');
    const widths = [...style.matchAll(/stroke-width\s*:\s*([\d.]+)/g)].map(([, width]) => +width);
    const [[x, y], ...axes] = spotsOn('M0 0L1 0L0 1', transform);
    const scale = Math.max(...axes.map(([toX, toY]) => hypot(toX - x, toY - y)));
    const isUnbounded =
      /^(text|symbol|svg|foreignObject)$/.test(shape.name) ||
      /(filter|marker[-\w]*)\s*:(?!\s*none)|transform\s*:[^;]*%/.test(style);
    spill = Math.max(spill, isUnbounded ? Infinity : MITRE * scale * Math.max(1, ...widths));
  });
  return spill;
}

/** Where a part is held, and what of the picture it covers. Nothing if it draws nothing. */
export function measurePart(
  svg: Svg,
  part: Element,
  origin: PartOrigin,
): { anchor: Spot; view: ViewBox } | undefined {
  const spots = outlineOf(svg, part);
  if (!spots.length) return undefined;
  const [left, top, right, bottom] = boxOf(spots);
  const known = spillOf(svg, part);
  const spill =
    1 + (known < Infinity ? known : Math.max(right - left, bottom - top, svg.view[2] / 4) / 2);
  // On the picture's own pixels, so that at rest the part is drawn as it was.
  const snap = (value: number, axis: number): number =>
    svg.view[axis] + Math.round((value - svg.view[axis]) * svg.density) / svg.density;
  const [x, y] = [snap(left - spill, 0), snap(top - spill, 1)];
  const [anchorX, anchorY] = anchorOf(spots, origin);
  return {
    // Rounding also hides the last bits, in which the engines' sines differ.
    anchor: [snap(anchorX, 0), snap(anchorY, 1)],
    view: [x, y, snap(right + spill, 0) - x, snap(bottom + spill, 1) - y],
  };
}
