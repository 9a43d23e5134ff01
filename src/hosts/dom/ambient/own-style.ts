import type { OwnStyle } from './tracks.js';

/** What an element's own style sets. Read it while none of its ambient animations is running. */
export function readOwnStyle(element: Element): OwnStyle {
  const style = getComputedStyle(element);
  const own: OwnStyle = { opacity: style.opacity !== '1' };
  for (const name of ['transform', 'translate', 'rotate', 'scale', 'filter'] as const) {
    // In SVG, not every browser shows an attribute in the computed style.
    own[name] = style[name] !== 'none' || element.hasAttribute(name);
  }
  return own;
}

/**
 * The styles that give an element its anchor, if it needs any. One that says nothing of its own
 * hangs from its top if it turns. In SVG the default would be the corner of the whole picture.
 */
export function anchorOf(
  element: Element,
  own: OwnStyle,
  turns: boolean,
  origin: string | undefined,
): Keyframe | undefined {
  const isShape = !!(element as SVGElement).ownerSVGElement;
  const [x, y] = getComputedStyle(element).transformOrigin.split(' ').map(parseFloat);
  // The initial origin is the corner in SVG, and elsewhere the centre. Sizes are rounded.
  const { offsetWidth = element.clientWidth, offsetHeight = element.clientHeight } =
    element as Partial<HTMLElement>;
  const isInitial = Math.abs(2 * x - offsetWidth) + Math.abs(2 * y - offsetHeight) <= 1;
  const isFree = isInitial && !own.transform && !own.rotate && !own.scale;
  if (!origin && !(isFree && (turns || isShape))) return undefined;
  const transformOrigin = origin ?? (turns ? 'top' : 'center');
  return isShape ? { transformOrigin, transformBox: 'fill-box' } : { transformOrigin };
}
