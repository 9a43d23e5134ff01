/** Where a pet can stand. Lengths are CSS pixels, from the top left of the window. */
import type { PetOptions } from './types.js';

export type Spot = readonly [x: number, y: number];

export interface Ledge {
  readonly element: Element;
  /** The ends between which its feet stay. They are equal where it has no room to walk. */
  readonly left: number;
  readonly right: number;
  readonly y: number;
}

export interface Terrain {
  /** Nothing while the element is not displayed. */
  ledgeOf(element: Element): Ledge | undefined;
  /** Every ledge that there is now. */
  ledges(): Ledge[];
}

export function windowSize(): Spot {
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  return [clientWidth, clientHeight];
}

function isWindow(element: Element): boolean {
  return element === document.body || element === document.documentElement;
}

/** An element, and those that it is in, short of the page itself. */
function ancestry(element: Element | null): Element[] {
  return element && !isWindow(element) ? [element, ...ancestry(element.parentElement)] : [];
}

/** How an element moves when the page scrolls, and what can hide it. */
export function surroundingsOf(element: Element): { isPinned: boolean; scrollers: Element[] } {
  const within = ancestry(element);
  const isPinned = within.some((each) => /fixed|sticky/.test(getComputedStyle(each).position));
  return {
    isPinned: isPinned || isWindow(element),
    scrollers: within.slice(1).filter((each) => getComputedStyle(each).overflow !== 'visible'),
  };
}

export function isInView({ left, right, y }: Ledge): boolean {
  const [width, height] = windowSize();
  return y > 0 && y <= height && right > 0 && left < width;
}

/** `size` is the pet's own. */
export function createTerrain(
  elements: () => Element[],
  edge: PetOptions['edge'],
  [width, height]: Spot,
): Terrain {
  const ledgeOf = (element: Element): Ledge | undefined => {
    const page = new DOMRect(0, 0, ...windowSize());
    const box = isWindow(element) ? page : element.getBoundingClientRect();
    if (!box.width) return undefined;
    // It keeps within the window's sides, unless the element is wholly beyond them.
    const isBeyond = box.right < 0 || box.left > page.right;
    const [from, to] = isBeyond
      ? [box.left, box.right]
      : [Math.max(box.left, 0), Math.min(box.right, page.right)];
    const inset = Math.min(width, to - from) / 2;
    const isOnTop = edge ? edge === 'top' : box !== page;
    const top = box === page ? height : box.top;
    return { element, left: from + inset, right: to - inset, y: isOnTop ? top : box.bottom };
  };
  return { ledgeOf, ledges: () => elements().flatMap((element) => ledgeOf(element) ?? []) };
}
