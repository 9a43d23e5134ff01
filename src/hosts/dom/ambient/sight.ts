/** Pixels outside the view at which an element already moves, so that none is seen to start. */
const MARGIN = 200;

/** Knows which elements are on screen. */
export interface Sight {
  sees(element: Element): boolean;
  /**
   * Watches these elements and no others. Those that travel may leave a clipped box and come
   * back, or start outside it, so they also count as seen while their parent is.
   */
  watch(elements: readonly Element[], travel: boolean): void;
}

export function createSight(onChange: () => void): Sight {
  const seen = new Map<Element, boolean>();
  let withParents = false;
  const standIn = (element: Element): Element => (withParents && element.parentElement) || element;
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (seen.has(target)) seen.set(target, isIntersecting);
      }
      onChange();
    },
    { rootMargin: `${MARGIN}px`, scrollMargin: `${MARGIN}px` },
  );
  return {
    sees: (element) => !!(seen.get(element) || seen.get(standIn(element))),
    watch(elements, travel): void {
      withParents = travel;
      const wanted = new Set([...elements, ...elements.map(standIn)]);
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
