import type { OwnStyle } from './tracks.js';

/**
 * What an element's own style sets. Read it while none of its ambient animations is running.
 *
 * One that says nothing of its anchor hangs from its top if it turns. In SVG the default would be
 * the corner of the whole picture.
 */
export function readOwnStyle(
  element: Element,
  turns: boolean,
  origin: string | undefined,
): OwnStyle {
  // A map, which Firefox lacks, is also right for what is hidden or has no size yet.
  const map = (element as Partial<Element>).computedStyleMap?.();
  const read = (name: string): string =>
    String(map?.get(name) ?? getComputedStyle(element)[name as 'filter']);
  const own: OwnStyle = { alpha: +read('opacity'), hasUrl: read('filter').includes('url') };
  for (const name of ['transform', 'translate', 'rotate', 'scale', 'filter'] as const) {
    own[name] = read(name) !== 'none';
  }
  // Safari keeps an SVG attribute out of the style, so there an animation takes its place.
  own.transform ||= !!(own.placing = [...((element as SVGGElement).transform?.baseVal ?? [])]
    .map(({ matrix }) => DOMMatrix.fromMatrix(matrix))
    .join(''));

  const isShape = (element as SVGElement).ownerSVGElement;
  const given = read('transform-origin');
  const [x, y] = given.split(' ').map(parseFloat);
  const { offsetWidth = element.clientWidth, offsetHeight = element.clientHeight } =
    element as Partial<HTMLElement>;
  // Without a map the origin is in pixels, and sizes are rounded.
  const isInitial =
    given === (isShape ? '0px 0px' : '50% 50%') ||
    (!map && Math.hypot(2 * x - offsetWidth, 2 * y - offsetHeight) < 1);
  const isFree = isInitial && !own.transform && !own.rotate && !own.scale;
  if (origin || (isFree && (turns || isShape))) {
    own.anchor = { transformOrigin: origin ?? (turns ? 'top' : 'center') };
    if (isShape) own.anchor.transformBox = 'fill-box';
  }
  return own;
}
