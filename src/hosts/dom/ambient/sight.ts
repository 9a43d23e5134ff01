import { boxOf } from '../elements.js';
import type { Mover } from './mover.js';

/** Pixels outside the view at which an element already moves, so that none is seen to start. */
const MARGIN = '200px';

/** Knows which elements are on screen. */
export interface Sight {
  sees(mover: Mover): boolean;
  /**
   * Watches these and no others. Those that travel may leave a clipped box and come
   * back, or start outside it, so they also count as seen while their parent is.
   */
  watch(movers: readonly Mover[], travel: boolean): void;
}

export function createSight(onChange: () => void): Sight {
  const seen = new Map<Element, boolean>();
  let withParents = false;
  const boxesOf = ({ element }: Mover): Element[] =>
    [element, (withParents && element.parentElement) || element].map(boxOf);
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (seen.has(target)) seen.set(target, isIntersecting);
      }
      onChange();
    },
    { rootMargin: MARGIN, scrollMargin: MARGIN },
  );
  return {
    sees: (mover) => boxesOf(mover).some((box) => seen.get(box)),
    watch(movers, travel): void {
      withParents = travel;
      const wanted = new Set(movers.flatMap(boxesOf));
      for (const element of seen.keys()) {
        if (!wanted.has(element) && seen.delete(element)) observer.unobserve(element);
      }
      for (const element of wanted) {
        if (seen.has(element)) continue;
        // The observer first reports after a frame, which would show the element at rest.
        const { top, bottom } = element.getBoundingClientRect();
        seen.set(element, bottom > 0 && top < innerHeight);
        observer.observe(element);
      }
    },
  };
}
