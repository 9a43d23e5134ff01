/** Design tools flip and turn what they export, so an element's foot need not be its own bottom. */
import type { Lean } from './tracks.js';

/** From the element's own axes to the screen's. */
function screenMatrix(element: Element | null): DOMMatrix {
  if (!element) return new DOMMatrix();
  if ((element as SVGElement).ownerSVGElement)
    return DOMMatrix.fromMatrix((element as SVGGElement).getScreenCTM?.() ?? {});
  const { transform, scale } = getComputedStyle(element);
  const [x = 1, y = x] = scale.split(' ').map(Number).filter(Boolean);
  return screenMatrix(element.parentElement).scale(x, y).multiply(new DOMMatrix(transform));
}

/** The side of an element that is lowest on screen, or highest if it `hangs`, and how it leans right. */
export function stanceOf(element: Element, hangs: boolean): [origin: string, lean: Lean] {
  const { a, b, c, d } = screenMatrix(element);
  const isOnSide = Math.abs(b) > 2 * Math.abs(d);
  const [down, right] = isOnSide ? [b, c] : [d, a];
  const origin = (isOnSide ? ['left', 'right'] : ['top', 'bottom'])[Number(down > 0 !== hangs)];
  if (hangs) return [origin, ['rotate', a * d < b * c ? 1 : -1]];
  return [origin, [isOnSide ? 'skewY' : 'skewX', down * right < 0 ? 1 : -1]];
}
