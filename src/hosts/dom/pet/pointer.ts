/**
 * The pointer is heard on the document, as the pet itself lets it through. Over one of the page's
 * own controls, the pet is deaf to it.
 */
import type { Spot } from './ledges.js';

/** CSS pixels that a press must move to be a drag. */
const DRAG = 5;
const CONTROLS = `a[href], button, input, select, textarea, label, summary, video, audio, iframe,
  [contenteditable], [draggable=true], [onclick], [tabindex]:not([tabindex^="-"]), [role=button], [role=link]`;

export interface PointerHandlers {
  /** `isOver` says whether it is on the pet. Nothing means that it has left the window. */
  move(spot: Spot | undefined, isOver: boolean): void;
  tap(): void;
  /** Where its feet are now held. Without this it cannot be picked up. */
  carry?: ((feet: Spot) => void) | undefined;
  drop(): void;
}

export function isControl(element: Element): boolean {
  return element.closest(CONTROLS) !== null || getComputedStyle(element).cursor === 'pointer';
}

export function followPointer(box: Element, handlers: PointerHandlers, signal: AbortSignal): void {
  let press: { id: number; start: Spot; feet: Spot; isDrag: boolean } | undefined;
  let hasDropped = false;
  const on = <Type extends keyof DocumentEventMap>(
    type: Type,
    listener: (event: DocumentEventMap[Type]) => void,
  ): void => document.addEventListener(type, listener, { capture: true, passive: false, signal });
  const isOver = (event: PointerEvent): boolean => {
    const { left, top, right, bottom } = box.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const [target] = event.composedPath();
    const isWithin = x > left && x < right && y > top && y < bottom;
    return isWithin && target instanceof Element && !isControl(target);
  };
  const release = (event: PointerEvent): void => {
    if (event.pointerId !== press?.id) return;
    hasDropped = press.isDrag;
    press = undefined;
    if (hasDropped) handlers.drop();
    else if (event.type === 'pointerup') handlers.tap();
  };

  on('pointerdown', (event) => {
    hasDropped = false;
    if (press?.isDrag || event.button || !isOver(event)) return;
    const { x, width, bottom } = box.getBoundingClientRect();
    const start = [event.clientX, event.clientY] as const;
    press = { id: event.pointerId, start, feet: [x + width / 2, bottom], isDrag: false };
  });
  on('pointermove', (event) => {
    const { clientX: x, clientY: y } = event;
    handlers.move([x, y], isOver(event));
    if (event.pointerId !== press?.id) return;
    const [across, down] = [x - press.start[0], y - press.start[1]];
    if (!press.isDrag && across * across + down * down < DRAG * DRAG) return;
    press.isDrag = true;
    if (handlers.carry) handlers.carry([press.feet[0] + across, press.feet[1] + down]);
    else press = undefined;
  });
  on('pointerup', release);
  on('pointercancel', release);
  on('pointerout', ({ relatedTarget, pointerType }) => {
    if (!relatedTarget && pointerType === 'mouse') handlers.move(undefined, false);
  });
  if (!handlers.carry) return;
  // A drag of the pet neither scrolls nor selects, and its end is no click on whatever is there.
  for (const type of ['touchmove', 'selectstart', 'dragstart'] as const) {
    on(type, (event) => press && event.cancelable && event.preventDefault());
  }
  on('click', (event) => {
    // A click made with the keyboard has no count.
    if (!hasDropped || !event.detail) return;
    hasDropped = false;
    event.preventDefault();
    event.stopPropagation();
  });
}
